"""The cards, and the columns that they form. A card is its name: `R5`, or `Rx` for a wager."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from tablee.core.text import Text, _

COLOURS = "YBWGRP"
CONTINENTS = {
    "Y": _("Africa"),
    "B": _("Oceania"),
    "W": _("Europe"),
    "G": _("Americas"),
    "R": _("Asia"),
    "P": _("Antarctica"),
}
WAGERS_PER_COLOUR = 3
HIGHEST_NUMBER = 10
HAND_SIZE = 8
EXPEDITION_COST = 20
BONUS = 20

WAGER = 0
"""A wager's place among the numbers: below them all, and worth nothing."""
NUMBER = {
    f"{colour}{number or 'x'}": number for colour in COLOURS for number in range(HIGHEST_NUMBER + 1)
}
"""The number on each card that any rule set has."""
COLOUR_INDEX = {name: COLOURS.index(name[0]) for name in (*NUMBER, *COLOURS)}
"""Where a card, or a colour's letter, belongs among the columns and the piles."""
_ORDER = {card: index for index, card in enumerate(NUMBER)}


def in_order(cards: Iterable[str]) -> tuple[str, ...]:
    """By colour, then rising, wagers first."""
    return tuple(sorted(cards, key=_ORDER.__getitem__))


def card_name(card: str) -> Text:
    continent = CONTINENTS[card[0]]
    if NUMBER[card] == WAGER:
        return _("{continent} wager", continent=continent)
    return _("{continent} {number}", continent=continent, number=NUMBER[card])


class Column(tuple[str, ...]):
    """One player's expedition to one continent, in the order that it was laid."""

    __slots__ = ()

    @property
    def wagers(self) -> int:
        return [NUMBER[card] for card in self].count(WAGER)

    @property
    def total(self) -> int:
        return sum([NUMBER[card] for card in self])

    def accepts(self, card: str) -> bool:
        """A number must be higher than every number here; a wager must come before them all."""
        highest = NUMBER[self[-1]] if self else WAGER
        return highest == WAGER or NUMBER[card] > highest

    def plus(self, *cards: str) -> "Column":
        return Column((*self, *cards))


@dataclass(frozen=True)
class RuleSet:
    """What the option `rules` changes."""

    lowest_number: int
    bonus_length: int

    @cached_property
    def faces(self) -> tuple[str, ...]:
        """The cards of one colour, without its letter."""
        numbers = range(self.lowest_number, HIGHEST_NUMBER + 1)
        return ("x",) * WAGERS_PER_COLOUR + tuple(map(str, numbers))

    def bonus(self, column: Column) -> int:
        return BONUS if len(column) >= self.bonus_length else 0

    def score(self, column: Column) -> int:
        if not column:
            return 0
        return (column.total - EXPEDITION_COST) * (1 + column.wagers) + self.bonus(column)


RULE_SETS = {
    "one-to-ten": RuleSet(lowest_number=1, bonus_length=9),
    "two-to-ten": RuleSet(lowest_number=2, bonus_length=8),
}
