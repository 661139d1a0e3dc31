"""One line of a score sheet, cut into colours, faces and other words."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from tablee.core.text import excerpt
from tablee.games.lost_cities.score_sheet.words import (
    COLOUR_WORDS,
    FILLERS,
    NOTHING,
    NUMBER_WORDS,
    WAGER_LETTERS,
    WAGER_PLURALS,
    WAGER_WORDS,
    InvalidSheet,
    fold,
)

_LIST_NUMBER = re.compile(r"^\s*\d{1,2}[.)]\s+(?=[a-z]{3})")
_DATE = re.compile(
    r"\b(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4})"  # A date,
    r"(\W{1,3}\d\d?[:h]\d\d\S*)?"  # and perhaps its time.
)
_RESULT = re.compile(r"(?<=[\dx])[ )]{0,9}(=>?|->|→) {0,9}[-+]?\d+ ?(pts|points?)?\W{0,20}$")
_WHOLE_DECIMAL = re.compile(r"(?<=\d)[.,]0+\b")
_WAGER_COUNT = re.compile(rf"\b(\d) ({'|'.join(sorted(WAGER_PLURALS))})\b")
_WORD = re.compile(r"([^\W_]+)(\s*[:=])?")

_DOUBTS = (
    (
        rf"\b1 (?:{'|'.join(sorted(WAGER_WORDS))})\b",
        "one card or two: write x or x 1",
    ),
    (r"\b(?:x[2-4]|[2-3]x)\b", "wagers, or a wager and a number: write an x for each wager"),
    (r"(?<![\d.])\d{1,9}\.\d+(?![\d.])", "one number or two: put a space between cards"),
    (r"\b\d{1,2} ?(?:\.\.+|…) ?\d+", "two cards or a run: list every card"),
)


class Token(NamedTuple):
    kind: Literal["colour", "face", "word"]
    value: str
    """A colour's letter; `x` or digits; or a word that means neither."""


def tokens(line: str, number: int) -> list[Token]:
    text = " ".join(fold(line).split())
    for noise in (_LIST_NUMBER, _DATE, _RESULT, _WHOLE_DECIMAL):
        text = noise.sub(" ", text)
    text = re.sub(r"[a-z]+", lambda word: NUMBER_WORDS.get(word[0], word[0]), text)
    text = _WAGER_COUNT.sub(lambda count: " x " * int(count[1]), text)
    found: list[Token] = []
    for word, colon in _WORD.findall(text):
        found += _read_word(word, bool(colon), found)
    if found and found[0].kind != "word":
        _refuse_unclear_letters(text, number)
        _refuse_doubts(text, number)
    return found


def _read_word(word: str, labels: bool, earlier: list[Token]) -> Iterator[Token]:
    in_column = any(token.kind == "colour" for token in earlier[:2])
    if word in WAGER_LETTERS and (word not in COLOUR_WORDS or (in_column and not labels)):
        yield Token("face", "x")
    elif word in COLOUR_WORDS:
        yield Token("colour", COLOUR_WORDS[word])
    elif word in WAGER_WORDS:
        yield Token("face", "x")
    elif re.fullmatch(r"x+|w+", word):
        yield from [Token("face", "x")] * len(word)
    elif word.isascii() and word.isdigit():
        yield Token("face", word.lstrip("0") or "0")
    elif glued := _glued(word):
        yield Token("colour", COLOUR_WORDS[glued[0]])
        yield from (Token("face", face.lstrip("0") or "0") for face in glued[1:])
    elif word not in FILLERS and word not in NOTHING:
        yield Token("word", word)


def _glued(word: str) -> list[str] | None:
    """A colour and its faces in one word: `r5`, `rxx`, `red10`, `5r`."""
    first = re.fullmatch(r"([a-wyz]+)(x+|[0-9]+)", word)
    last = re.fullmatch(r"([0-9]+)([a-wyz]+)", word)
    colour, faces = first.groups() if first else last.groups()[::-1] if last else ("", "")
    return [colour, *re.findall(r"x|[0-9]+", faces)] if colour in COLOUR_WORDS else None


def _refuse_doubts(text: str, number: int) -> None:
    """A wrong total in silence would be worse than a question."""
    for pattern, readings in _DOUBTS:
        if doubt := re.search(pattern, text):
            raise InvalidSheet(f"“{excerpt(doubt[0])}” could mean {readings}", number)
    if negative := re.search(r"[\s:;,(](-\d+)", text):
        raise InvalidSheet(f"there is no {excerpt(negative[1])}", number)
    for run in re.finditer(r"(?<![\w-])(?<!- )(\d\d?) ?- ?(\d\d?)(?! ?-|\w)", text):
        if int(run[2]) - int(run[1]) > 1:
            raise InvalidSheet(f"“{run[0]}” could mean two cards or a run: list every card", number)


def _refuse_unclear_letters(text: str, number: int) -> None:
    """With letters for colours, a `w` or `p` after a number could begin another column."""
    if re.match(r"\W*[ybwgrpjv]\b", text) and (
        letter := re.search(r"\d\W+([wp])\b(?!\s*[:=])\W+\w", text)
    ):
        raise InvalidSheet(
            f"“{letter[1]}” could mean a wager or a colour: write x, or the colour’s name", number
        )
