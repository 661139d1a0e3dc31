"""A spreadsheet's rows, turned into the lines that someone would have typed."""

import csv
import re

from tablee.games.lost_cities.score_sheet.tokens import tokens
from tablee.games.lost_cities.score_sheet.words import (
    COLOUR_WORDS,
    NOTE_WORDS,
    RESULT_WORDS,
    ROUND_WORDS,
    WAGER_PLURALS,
    InvalidSheet,
    fold,
)

_DELIMITERS = "\t;|,"
_COLOUR_HEADINGS = {"colour", "color", "couleur", "continent", "expedition"}
_IGNORED_HEADINGS = NOTE_WORDS | {"comment", "comments", "commentaire", "remarque", "id", "index"}

Line = tuple[int, str]


def as_typed(lines: list[Line]) -> list[Line]:
    """The lines under a heading row take their meaning from it. Other lines stay as they are."""
    typed: list[Line] = []
    headings: list[str] = []
    delimiter = ""
    for number, line in lines:
        if found := _heading_row(line):
            delimiter, headings = found
        elif headings and delimiter in line:
            typed.append((number, _typed_row(headings, _cells(line, delimiter), number)))
        elif headings and headings[0] in COLOUR_WORDS:
            typed.append((number, _typed_row(headings, [line], number)))
        else:
            typed.append((number, line))
    return typed


def _heading_row(line: str) -> tuple[str, list[str]] | None:
    for delimiter in filter(line.__contains__, _DELIMITERS):
        names = [fold(cell).strip(" *_:") for cell in _cells(line, delimiter)]
        colours_across = sum(len(name) > 1 and name in COLOUR_WORDS for name in names) > 1
        colours_down = _COLOUR_HEADINGS & {name.removesuffix("s") for name in names}
        # "Yellow,5,Red,8" is no heading. Under "Colour,2,3" an x is a tick, so that is refused.
        has_faces = any(re.search(r"^(\d+|x)$", name) for name in names)
        if (colours_across or colours_down) and not has_faces:
            return delimiter, names
    return None


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))


def _typed_row(headings: list[str], cells: list[str], number: int) -> str:
    if any(fold(cell).strip(" :") in RESULT_WORDS for cell in cells[:2]):
        return ""
    first: list[str] = []
    rest: list[str] = []
    for place, cell in enumerate(cells):
        heading = headings[place] if place < len(headings) else ""
        is_row_number = place == 0 and not heading and bool(headings[1])
        if not cell.strip(" -:") or is_row_number or heading in _IGNORED_HEADINGS:
            continue
        if heading in ROUND_WORDS:
            first.insert(0, cell if re.match(r"\s*[a-zA-Z]", cell) else f"round {cell}")
        elif heading.removesuffix("s") in _COLOUR_HEADINGS:
            first.append(f"{cell}:")
        elif heading in WAGER_PLURALS:
            rest.append(_wagers(cell, number))
        elif heading in COLOUR_WORDS:
            rest.append(f"{heading}: {cell}")
        elif not _is_side_note(heading, cell, number):
            rest.append(cell)
    return " ; ".join(first + rest)


def _is_side_note(heading: str, cell: str, number: int) -> bool:
    """Mere words, in a column that is headed as something other than cards."""
    if not heading or heading.startswith(("card", "carte")):
        return False
    return all(token.kind == "word" for token in tokens(cell, number))


def _wagers(cell: str, number: int) -> str:
    """Under the heading "Wagers", a number is a count."""
    count = re.fullmatch(r"([0-9]{1,9})([.,]0+)?", fold(cell).strip())
    if count and int(count[1]) > 3:
        raise InvalidSheet("a colour has only three wagers", number)
    return "x " * int(count[1]) if count else cell
