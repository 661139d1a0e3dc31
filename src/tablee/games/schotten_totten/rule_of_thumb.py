"""A rule of thumb: build on cards that go together, and put the rest where they do least harm."""

from functools import lru_cache
from itertools import combinations

from tablee.games.schotten_totten.cards import NUMBER, PLACES, Cards
from tablee.games.schotten_totten.formations import formation
from tablee.games.schotten_totten.moves import Move
from tablee.games.schotten_totten.view import SchottenTottenView

_WORTH = (0.0, 1.5, 3.0, 5.0, 6.0)
"""Of each kind of formation."""


def rule_of_thumb(view: SchottenTottenView, move: Move) -> float:
    if not move.card:
        return 0.0
    side, rest = view.sides[view.turn][move.stone], tuple(c for c in view.hand if c != move.card)
    gain = _promise((*side, move.card), rest) - _promise(side, ())
    facing = view.sides[1 - view.turn][move.stone]
    if len(facing) == PLACES and len(side) == PLACES - 1:
        gain += 2 if formation((*side, move.card)) > formation(facing) else -2
    return gain + NUMBER[move.card] / 20 - abs(move.stone - 4) / 50


@lru_cache(maxsize=4096)
def _promise(side: Cards, hand: Cards) -> float:
    """A side's worth: the mean of what it hopes for and, if better, what the hand makes of it."""
    if len(side) == PLACES:
        return _WORTH[formation(side).kind]
    hope = 2.5
    if len(side) == 2:
        gap, is_suited = abs(NUMBER[side[0]] - NUMBER[side[1]]), side[0][0] == side[1][0]
        hope = (4.2 if gap < 3 else 2.6) if is_suited else {0: 3.8, 1: 1.2, 2: 0.9}.get(gap, 0.0)
    ways = combinations(hand, PLACES - len(side))
    sure = max((_WORTH[formation(side + way).kind] for way in ways), default=0.0)
    return (hope + max(hope, sure)) / 2
