"""What a seat can see of one colour. Bots read a state's cards through this alone."""

from typing import NamedTuple

from tablee.ai.chance import Words
from tablee.ai.compiler import helper, inline
from tablee.games.lost_cities.ai.cardsets import single, whole
from tablee.games.lost_cities.ai.kernel import (
    DISCARD,
    HAND_SIZE,
    HANDS,
    KNOWN,
    LOWEST,
    MAX_COLOURS,
    PILED,
    PILES,
    SHED,
    card_in,
    column,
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
    shed: int
    """How many the other player has discarded."""


@helper
def look(state: Words, seat: int, colour: int) -> Sight:
    held = 0
    for slot in range(HAND_SIZE):
        card = card_in(state[HANDS + seat], slot)
        held += single(card & 15) * (card >> 4 == colour)
    mine, theirs = column(state, seat, colour), column(state, 1 - seat, colour)
    other = MAX_COLOURS * (1 - seat) + colour
    known = state[KNOWN + other]
    unseen = whole(state[LOWEST]) - mine - theirs - held - known - state[PILED + colour]
    return Sight(mine, theirs, held, known, unseen, state[PILES + colour], state[SHED + other])


@inline
def after_put(sight: Sight, put: int) -> Sight:
    mine, theirs, held, known, unseen, pile, shed = sight
    rank = put & 15
    if put & DISCARD:
        pile = pile << 4 | rank + 1
    else:
        mine += single(rank)
    return Sight(mine, theirs, held - single(rank), known, unseen, pile, shed)


@inline
def after_taking(sight: Sight) -> Sight:
    mine, theirs, held, known, unseen, pile, shed = sight
    return Sight(mine, theirs, held + single(top_rank(pile)), known, unseen, pile >> 4, shed)
