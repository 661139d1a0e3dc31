"""From a sheet's lines to the cards of each round, refusing what cannot have been played."""

import re
from itertools import pairwise

from tablee.core.decoding import decode_text
from tablee.core.text import excerpt
from tablee.games.lost_cities.cards import COLOURS, WAGERS_PER_COLOUR, Column, RuleSet, in_order
from tablee.games.lost_cities.score_sheet.spreadsheets import as_typed
from tablee.games.lost_cities.score_sheet.tokens import Token, tokens
from tablee.games.lost_cities.score_sheet.words import (
    COLOUR_NAMES,
    NOTE_WORDS,
    InvalidSheet,
    fold,
)

MAX_SHEET_BYTES = 100_000

_DAMAGED = "This is not text, or its encoding is damaged: save it as UTF-8"
_ROUND = re.compile(
    r"[\W_]{0,20}(?:(?:round|manche)\W{0,3}(?:n[o°º]\W{0,2})?([0-9]{1,2})\b"
    r"(?: ?(?:/|of|sur) ?3\b)?"
    r"|([0-9])(?:st|nd|rd|[eè]re|re|[eè]me|e) (?:round|manche)\b)",
    re.IGNORECASE,
)
_UNCLEAR_ROUND = re.compile(r"[1-3]\S{1,6} (?:round|manche)\b", re.IGNORECASE)
_COMMENT = re.compile(r"(?:^#|\s#\s|(?:^|\s)//).*")
_FORMULA_ERROR = re.compile(r"#(?:N/A|[A-Z/0]{3,7}[!?])")
_ASCII_CARDS = re.compile(rb"[A-Za-z][ :,;\t]+[0-9x]|[0-9x]\r?\n(?!\0)")

Sheet = dict[int, dict[str, Column]]
"""By round, then by colour."""


def read_sheet(data: bytes, rule_set: RuleSet) -> Sheet:
    if len(data) > MAX_SHEET_BYTES:
        raise InvalidSheet(f"A score sheet cannot be larger than {MAX_SHEET_BYTES // 1000} kB")
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")):
        raise InvalidSheet("This is not plain text: save it as a text or CSV file")
    # ASCII appended to UTF-16 decodes as Chinese, which would be skipped as a remark.
    if b"\0" in data.rstrip(b"\0\x1a") and _ASCII_CARDS.search(data):
        raise InvalidSheet(_DAMAGED)
    try:
        lines = decode_text(data).split("\n")
    except UnicodeError:
        raise InvalidSheet(_DAMAGED) from None
    reader = _Reader(rule_set)
    for number, line in as_typed(list(enumerate(lines, 1))):
        reader.read(line, number)
    if not reader.rounds:
        raise InvalidSheet("There is no column here. Write a line a colour, such as “Red: x 3 5 7”")
    return {
        round_: {colour: Column(in_order(cards[colour])) for colour in COLOURS if colour in cards}
        for round_, cards in sorted(reader.rounds.items())
    }


class _Reader:
    def __init__(self, rule_set: RuleSet) -> None:
        self.rounds: dict[int, dict[str, list[str]]] = {}
        self._rule_set = rule_set
        self._round = 1
        self._awaiting: str | None = None
        """A colour alone on its line: its cards may be on the lines below."""

    def read(self, line: str, number: int) -> None:
        if heading := _ROUND.match(line.lstrip("# ")):
            self._round, self._awaiting = int(heading[1] or heading[2]), None
            line = heading.string[heading.end() :]
        elif unclear := _UNCLEAR_ROUND.match(line):
            raise InvalidSheet(
                f"“{excerpt(unclear[0])}” is not clear: write a heading such as “Round 2”", number
            )
        if error := _FORMULA_ERROR.search(line):
            raise InvalidSheet(f"{error[0]} is a spreadsheet’s error, not a card", number)
        line = _COMMENT.sub("", line)
        found = tokens(line, number)
        if _is_remark(found, line):
            self._awaiting = None
        else:
            self._read_cards(found, line, number)

    def _read_cards(self, found: list[Token], line: str, number: int) -> None:
        for place, (kind, value) in enumerate(found):
            if kind == "word":
                what = "a card" if place else "a colour of this game"
                raise InvalidSheet(f"{_as_written(value, line)} is not {what}", number)
        names_colour = any(token.kind == "colour" for token in found)
        colour = None if names_colour else self._awaiting
        for kind, value in found:
            if kind == "colour":
                colour = value
                self.rounds.setdefault(self._round, {}).setdefault(colour, [])
            elif colour is None:
                raise InvalidSheet(f"{excerpt(value)} has no colour: put the colour first", number)
            elif not (value == "0" and len(found) == 2):  # "Blue: 0" is an empty column.
                self._add(colour, value, number)
        if names_colour:
            # A typed list may wrap after a comma; a spreadsheet’s row only ends in padding.
            wraps = ", " in line and line.rstrip().endswith(",")
            goes_on = found[-1].kind == "colour" or wraps
            self._awaiting = colour if goes_on else None

    def _add(self, colour: str, face: str, number: int) -> None:
        cards = self.rounds[self._round][colour]
        if face not in self._rule_set.faces:
            advice = " under two-to-ten" if face == "1" else ""
            raise InvalidSheet(f"there is no {excerpt(face)}{advice}", number)
        if face == "x" and cards.count(colour + face) == WAGERS_PER_COLOUR:
            raise InvalidSheet("a colour has only three wagers", number)
        if face != "x" and colour + face in cards:
            raise InvalidSheet(f"there is only one {COLOUR_NAMES[colour]} {face}", number)
        cards.append(colour + face)


def _is_remark(found: list[Token], line: str) -> bool:
    """A title or a note. What looks like cards under a misspelt colour is not one."""
    if not found or found[0].kind != "word":
        return not found
    kinds = [token.kind for token in found]
    if ("colour", "face") in pairwise(kinds):
        return False
    if found[0].value in NOTE_WORDS:
        return True
    cards = [token for token in found if token.kind == "face" and len(token.value) < 3]
    ends_in_card = bool(cards) and found[-1] is cards[-1]
    return not (len(cards) > 1 or ends_in_card or (cards and ":" in line))


def _as_written(word: str, line: str) -> str:
    written = (each for each in re.findall(r"[^\W_]+", line) if fold(each) == word)
    return f"“{excerpt(next(written, word))}”"
