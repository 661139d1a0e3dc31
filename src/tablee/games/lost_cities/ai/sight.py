"""What a seat can see of one colour. Bots read a state's cards through this alone."""

from typing import NamedTuple

from tablee.ai.compiler import helper, inline
from tablee.ai.rng import Words
from tablee.games.lost_cities.ai.cardsets import single, whole
from tablee.games.lost_cities.ai.kernel import (
    DISCARD,
    DISCARDED,
    HANDS,
    KNOWN,
    LOWEST,
    MAX_COLOURS,
    PILED,
    PILES,
    RECENT,
    REMEMBERED,
    SHED,
    column,
    held_in,
    top_rank,
)


class Sight(NamedTuple):
    mine: int
    theirs: int
    held: int
    known: int
    """Cards that the other player is known to hold."""
    unseen: int
    pile: int
    piled: int
    """The pile as a set."""
    shed: int
    """How many the other player has discarded."""
    idle: int
    """How many turns ago the other player last added to their column, up to `REMEMBERED`."""


@helper
def look(state: Words, seat: int, colour: int) -> Sight:
    held = held_in(state[HANDS + seat], colour)
    mine, theirs = column(state, seat, colour), column(state, 1 - seat, colour)
    other = MAX_COLOURS * (1 - seat) + colour
    known, pile, piled = state[KNOWN + other], state[PILES + colour], state[PILED + colour]
    unseen = whole(state[LOWEST]) - mine - theirs - held - known - piled
    idle = REMEMBERED
    for ago in range(REMEMBERED - 1, -1, -1):
        put = state[RECENT + 1 - seat] >> 8 * ago & 0xFF
        idle = ago if (put & 7 == colour) & (put >> 3 > DISCARDED) else idle
    return Sight(mine, theirs, held, known, unseen, pile, piled, state[SHED + other], idle)


@inline
def after_put(sight: Sight, put: int) -> Sight:
    mine, theirs, held, known, unseen, pile, piled, shed, idle = sight
    rank = put & 15
    if put & DISCARD:
        pile, piled = pile << 4 | rank + 1, piled + single(rank)
    else:
        mine += single(rank)
    return Sight(mine, theirs, held - single(rank), known, unseen, pile, piled, shed, idle)


@inline
def after_taking(sight: Sight) -> Sight:
    mine, theirs, held, known, unseen, pile, piled, shed, idle = sight
    taken = single(top_rank(pile))
    return Sight(mine, theirs, held + taken, known, unseen, pile >> 4, piled - taken, shed, idle)
