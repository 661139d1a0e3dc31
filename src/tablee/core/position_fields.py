"""A position's text, and its fields: `lost-cities_hand.Y2Y3…_mine.R4R6_totals.45.-12`.

Underscores part the fields, and dots the name of a field and its items. See docs/analysis.md.
"""

import re
from collections.abc import Iterable, Mapping, Sequence

from tablee.core.errors import InvalidPosition
from tablee.core.text import _, excerpt

MAX_POSITION_LENGTH = 2000

Written = Mapping[str, Iterable[object]]
"""The items of each field. A field whose items are all empty is left out of the text."""


def join_fields(game: str, fields: Written) -> str:
    joined = (".".join([name, *map(str, items)]).rstrip(".") for name, items in fields.items())
    return "_".join([game, *(field for field in joined if "." in field)])


def unless(usual: Sequence[object], items: Sequence[object]) -> Sequence[object]:
    """A field's items, or none if they are those that a reader assumes."""
    return () if list(items) == list(usual) else items


class Fields:
    """Reads a position's text in any letter case. Each field can be taken once."""

    def __init__(self, text: str) -> None:
        if not isinstance(text, str):
            raise InvalidPosition(_("A position must be given as text."))
        if len(text) > MAX_POSITION_LENGTH:
            raise InvalidPosition(
                _("A position cannot be longer than {n} characters.", n=MAX_POSITION_LENGTH)
            )
        # A link that is copied out of a sentence may bring the sentence's punctuation with it.
        self.game, *fields = "".join(text.lower().split()).rstrip(".)]>!?;:'\"").split("_")
        self._items: dict[str, list[str]] = {}
        for field in filter(None, fields):
            name, *items = field.rstrip(".").split(".")
            if name in self._items:
                raise InvalidPosition(_("The position gives “{name}” twice.", name=excerpt(name)))
            self._items[name] = items

    def items(self, name: str, most: int) -> list[str]:
        items = self._items.pop(name, [])
        if len(items) > most:
            raise InvalidPosition(
                _("“{name}” has too many values: the most is {n}.", name=name, n=most)
            )
        return items

    def row(self, name: str, count: int) -> list[str]:
        """Exactly so many items. Those that the text leaves out are empty."""
        items = self.items(name, count)
        return items + [""] * (count - len(items))

    def word(self, name: str) -> str:
        return self.row(name, 1)[0]

    def numbers(self, name: str, usual: Sequence[int], allowed: range) -> list[int]:
        items = zip(self.row(name, len(usual)), usual, strict=True)
        return [number_in(name, item, allowed) if item else default for item, default in items]

    def number(self, name: str, usual: int, allowed: range) -> int:
        return self.numbers(name, [usual], allowed)[0]

    def digits(self, name: str, allowed: range, most: int) -> list[int]:
        """A field of one item, in which each digit is a number."""
        if len(word := self.word(name)) > most:
            raise wrong_value(name, word)
        return [number_in(name, digit, allowed) for digit in word]

    def check_all_taken(self) -> None:
        for name in self._items:
            raise InvalidPosition(
                _("A position of this game has no field “{name}”.", name=excerpt(name))
            )


def number_in(name: str, item: str, allowed: range) -> int:
    if re.fullmatch("-?[0-9]{1,6}", item) and int(item) in allowed:
        return int(item)
    raise InvalidPosition(
        _(
            "“{name}” cannot be “{value}”: give a number from {least} to {most}.",
            name=name,
            value=excerpt(item),
            least=allowed[0],
            most=allowed[-1],
        )
    )


def wrong_value(name: str, item: str) -> InvalidPosition:
    return InvalidPosition(_("“{name}” cannot be “{value}”.", name=name, value=excerpt(item)))
