"""The cards. A card is its name: a colour's letter and a number, as in `G7`."""

from collections.abc import Iterable

from tablee.core.text import Text, _

Cards = tuple[str, ...]

COLOURS = {
    "B": _("blue"),
    "G": _("green"),
    "O": _("orange"),
    "P": _("purple"),
    "R": _("red"),
    "Y": _("yellow"),
}
NUMBER = {f"{colour}{number}": number for colour in COLOURS for number in range(1, 10)}
DECK = tuple(NUMBER)
HAND_SIZE = 6
STONES = 9
PLACES = 3
"""On each side of a stone."""


def in_order(cards: Iterable[str]) -> Cards:
    """By colour, then rising."""
    return tuple(sorted(cards))


def card_name(card: str) -> Text:
    return _("{colour} {number}", colour=COLOURS[card[0]], number=NUMBER[card])
