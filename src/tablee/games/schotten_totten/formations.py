"""What three cards make, and what a side with fewer may still make."""

from collections import Counter
from collections.abc import Iterator, Set
from enum import IntEnum
from functools import cache
from itertools import combinations, takewhile
from typing import NamedTuple

from tablee.games.schotten_totten.cards import DECK, NUMBER, PLACES, Cards, in_order


class FormationKind(IntEnum):
    SUM = 0
    RUN = 1
    COLOUR = 2
    THREE_OF_A_KIND = 3
    COLOUR_RUN = 4


class Formation(NamedTuple):
    """The greater one wins."""

    kind: FormationKind
    total: int


def formation(cards: Cards) -> Formation:
    """Of three cards, in any order.

    >>> formation(("G6", "G4", "G5"))
    Formation(kind=<FormationKind.COLOUR_RUN: 4>, total=15)
    """
    low, middle, high = sorted([NUMBER[card] for card in cards])
    in_a_row = low + 1 == middle == high - 1
    if cards[0][0] == cards[1][0] == cards[2][0]:
        kind = FormationKind.COLOUR_RUN if in_a_row else FormationKind.COLOUR
    elif low == high:
        kind = FormationKind.THREE_OF_A_KIND
    else:
        kind = FormationKind.RUN if in_a_row else FormationKind.SUM
    return Formation(kind, low + middle + high)


def fillings(side: Cards, gone: Set[str] = frozenset()) -> Iterator[Cards]:
    """Each way to fill a side without the cards that are `gone`, the best first."""
    return filter(gone.isdisjoint, _all_fillings(in_order(side)))


def proof(side: Cards, gone: Set[str], winner: Formation) -> Cards:
    """A few of the cards that are gone, one of which every way to beat the winner would need."""
    better = takewhile(lambda way: formation(side + way) > winner, fillings(side))
    ways, cards = [gone & {*way} for way in better], []
    while ways:
        counts = Counter(card for way in ways for card in sorted(way))
        cards.append(max(counts, key=counts.__getitem__))
        ways = [way for way in ways if cards[-1] not in way]
    return in_order(cards)


@cache
def _all_fillings(side: Cards) -> list[Cards]:
    others = [card for card in DECK if card not in side]
    ways = combinations(others, PLACES - len(side))
    return sorted(ways, key=lambda way: formation(side + way), reverse=True)
