"""The cards. A card is its name: `G7`, `vortex` or `freeze`."""

from collections.abc import Iterable

COLOURS = "BGRY"
SINGULARITY = 13
NUMBERS = range(1, SINGULARITY + 1)
VORTEX = "vortex"
FREEZE = "freeze"

NUMBER = {f"{colour}{number}": number for colour in COLOURS for number in NUMBERS}
"""The number on each numbered card."""

_RANK = {card: rank for rank, card in enumerate((*NUMBER, VORTEX, FREEZE))}


def full_deck(vortexes: int, freezes: int) -> tuple[str, ...]:
    return (*NUMBER, *[VORTEX] * vortexes, *[FREEZE] * freezes)


def colour_of(card: str) -> str:
    return card[0]


def in_order(cards: Iterable[str]) -> tuple[str, ...]:
    """By colour, then by number, with the special cards last."""
    return tuple(sorted(cards, key=_RANK.__getitem__))
