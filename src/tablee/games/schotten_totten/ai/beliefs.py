"""What the table says of the other hand: the odds that each unseen card is in it.

A player finishes a good side soon if they can, so a card that one has long awaited is seldom in
their hand. They also hold back a card that their rival awaits. Each such *clue* adds a weight to
the card's log-odds. `scripts/stones_beliefs.py` fits the weights to games between bots.
"""

import math

import numpy as np

from tablee.ai.compiled.afterstates import Floats, Level, Workspace
from tablee.ai.compiled.vectors import Blocks, count_bits, lowest_bit, nth_bit
from tablee.ai.compiler import helper, inline
from tablee.ai.rng import Words, bits, deal_by_odds
from tablee.games.schotten_totten.ai import kernel as at
from tablee.games.schotten_totten.ai.cardsets import COLOUR_RUN, THREE_OF_A_KIND, strength
from tablee.games.schotten_totten.ai.codec import stack_unseen
from tablee.games.schotten_totten.cards import STONES

_NONE, _ONE_APART, _NEXT, _THIRD, _ENDS_RUN, _BETTER_SECOND, _BETTER_THIRD = range(-1, 6)
AGES = 4
"""A side was added to at its owner's last move, 1 move before that, 2 or 3, or longer ago."""
_MINE, NUMBERS = 6 * AGES, 12 * AGES

WEIGHTS = np.concatenate(
    [
        # By age, at a side of the rival's, for a card that:
        [0.14, 0.21, 0.19, 0.24],  # has the colour of its one card, with one number between
        [0.32, 0.02, -0.07, -0.24],  # is next to its one card, in the same colour
        [0.00, -0.33, -0.54, -0.80],  # would make three of a kind of it
        [-0.03, -0.66, -0.87, -1.16],  # would make a colour run of it
        [-0.17, -0.21, -0.19, -0.07],  # would have made a better pair than its two cards
        [-0.78, -0.71, -0.28, -0.07],  # would have made a better formation than its three
        # The same at a side of the mover's own.
        [0.02, 0.02, 0.05, 0.10],
        [0.06, 0.12, 0.16, 0.23],
        [0.13, 0.14, 0.23, 0.28],
        [0.22, 0.31, 0.30, 0.37],
        [0.02, 0.10, 0.12, 0.08],
        [0.24, 0.14, 0.09, 0.13],
        # By the card's number.
        [0.13, 0.22, 0.01, 0.00, -0.12, -0.21, -0.21, -0.05, 0.02],
    ]
)


@helper
def prepare(_net: Blocks, seen: Words, workspace: Workspace) -> None:
    """Write the odds of the unseen cards, from the lowest card up."""
    unseen, own = at.unseen_by_mover(seen), workspace.own
    for place in range(count_bits(unseen)):
        count_clues(seen, nth_bit(unseen, place), own.clues)
        total = 0.0
        for clue in range(len(WEIGHTS)):
            total += WEIGHTS[clue] * own.clues[clue]
        own.odds[place] = math.exp(total)


@inline
def determinize(seen: Words, world: Words, workspace: Workspace, level: Level, rng: Words) -> Level:
    count, rival = stack_unseen(seen, world), 1 - seen[at.TURN]
    world[at.RNG], held = bits(rng), seen[at.HAND_SIZES + rival]
    deal_by_odds(
        rng, world[at.DECK : at.DECK + count], workspace.own.odds, workspace.own.keys, held
    )
    for _card in range(held):
        at.draw(world, rival)
    return level


@helper
def count_clues(seen: Words, card: int, counts: Floats) -> None:
    """Write how many times each of the `WEIGHTS` applies to an unseen card."""
    counts[:] = 0
    counts[NUMBERS + card % 10] = 1
    for stone in range(STONES):
        is_won = ((seen[at.OWNED] | seen[at.OWNED + 1]) >> stone) & 1
        for is_mine in range(2):
            clue = _clue(seen[at.SIDES + 2 * stone + (seen[at.TURN] ^ is_mine ^ 1)], card)
            # Nobody awaits a card at a stone that is won, but what was passed over still tells.
            if clue >= (_BETTER_SECOND if is_won else 0):
                ago = at.moves_since(seen, stone, is_mine)
                counts[_MINE * is_mine + AGES * clue + min(ago, 2) + (ago > 3)] += 1


@inline
def _clue(side: int, card: int) -> int:
    size, bit = count_bits(side), 1 << card
    if size == 0:
        return _NONE
    if size == 3:
        is_better = strength(0, side | bit) >> 5 > max(strength(side, 0) >> 5, THREE_OF_A_KIND - 1)
        return _BETTER_THIRD if is_better else _NONE
    first = lowest_bit(side)
    if size == 1:
        apart = abs(card - first) * (card // 10 == first // 10)
        return _NEXT if apart == 1 else _ONE_APART if apart == 2 else _NONE
    second = lowest_bit(side & (side - 1))
    if not _is_pair(first, second):
        return _BETTER_SECOND if _is_pair(first, card) or _is_pair(second, card) else _NONE
    kind = strength(side | bit, 0) >> 5
    return _ENDS_RUN if kind == COLOUR_RUN else _THIRD if kind == THREE_OF_A_KIND else _NONE


@inline
def _is_pair(one: int, other: int) -> bool:
    """Whether two cards could be part of a colour run, or of three of a kind."""
    return one % 10 == other % 10 or (one // 10 == other // 10 and abs(one - other) <= 2)
