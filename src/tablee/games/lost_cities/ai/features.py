"""The network's inputs. Most are row numbers: each picks one row of weights to add."""

import numpy as np
from numpy.typing import NDArray

from tablee.ai.compiler import helper, inline
from tablee.ai.rng import Words
from tablee.games.lost_cities.ai.cardsets import (
    RANKS,
    accepts,
    fitting,
    highest,
    lower,
    score,
    size,
    total,
    wagers,
)
from tablee.games.lost_cities.ai.kernel import (
    COLOURS,
    DECK_SIZE,
    LOWEST,
    MANNERS,
    MAX_COLOURS,
    PASSES,
    RECENT,
    REMEMBERED,
    SHED,
    SKIPS,
    STALL,
    TAKE_BACK,
    TAKES,
    TURN,
    column,
)
from tablee.games.lost_cities.ai.sight import Sight

Inputs = NDArray[np.int16]

# A colour's inputs are FACTS row numbers, then AMOUNTS plain numbers.
FACTS, AMOUNTS = 20, 11
INPUTS = FACTS + AMOUNTS
_SIZES = (10 * 20, 16, 32, 44, 44, 70, 20, 48, 48, 40, 24)
(
    _NUMBER,
    _HELD_WAGERS,
    _HIDDEN_WAGERS,
    _MINE,
    _THEIRS,
    _MY_BONUS,
    _THEIR_BONUS,
    _TOP,
    _NEXT,
    _SHED,
    _STEP,
) = (sum(_SIZES[:index]) for index in range(len(_SIZES)))
FACT_ROWS = sum(_SIZES)

# The context is what all colours share.
CONTEXT = 11 + REMEMBERED
_CONTEXT_SIZES = (63, 16, 2, 2, 2, 8, 32, 96, 8, 96, 84, REMEMBERED * MANNERS)
(
    _DECK,
    _STAGE,
    _LOWEST,
    _COLOURS,
    _TAKE_BACK,
    _STALL,
    _TAKES,
    _DISCARDS,
    _PASSES,
    _SKIPS,
    _OPENED,
    _RECENT,
) = (sum(_CONTEXT_SIZES[:index]) for index in range(len(_CONTEXT_SIZES)))
CONTEXT_ROWS = sum(_CONTEXT_SIZES)


@helper
def describe_colour(sight: Sight, bonus_length: int, inputs: Inputs) -> None:
    mine, theirs, held, known, unseen, pile, piled, shed, idle = sight
    for number in range(1, RANKS):
        bit = number + 1
        place = (unseen >> bit & 1) + 2 * (held >> bit & 1) + 3 * (known >> bit & 1)
        place += 4 * (piled >> bit & 1)
        inputs[number - 1] = _NUMBER + 20 * (number - 1) + 4 * place + _takers(sight, number)
    playable = fitting(mine, held)
    my_hopes, their_hopes = fitting(mine, unseen), fitting(theirs, unseen)
    theirs_soon = theirs + fitting(theirs, known)

    inputs[10] = _HELD_WAGERS + 4 * wagers(held) + _takers(sight, 0)
    inputs[11] = _HIDDEN_WAGERS + 8 * wagers(unseen) + 4 * (wagers(known) > 0) + _takers(sight, 0)
    inputs[12] = _MINE + 4 * highest(mine) + wagers(mine)
    inputs[13] = _THEIRS + 4 * highest(theirs) + wagers(theirs)
    inputs[14] = _MY_BONUS + 7 * max(0, bonus_length - size(mine)) + min(6, size(playable))
    inputs[15] = _THEIR_BONUS + 2 * max(0, bonus_length - size(theirs)) + (theirs_soon != theirs)
    inputs[16] = _TOP + 4 * (pile & 15) + _takers(sight, max(0, (pile & 15) - 1))
    inputs[17] = _NEXT + 4 * (pile >> 4 & 15) + _takers(sight, max(0, (pile >> 4 & 15) - 1))
    inputs[18] = _SHED + 10 * min(3, shed) + 2 * idle + (theirs != 0)
    numbers = playable & ~3
    step = 1 + min(4, size(my_hopes & (numbers & -numbers) - 1 & ~3)) if numbers else 0
    inputs[19] = _STEP + 4 * step + wagers(mine + playable)

    inputs[FACTS] = score(mine, bonus_length)
    inputs[FACTS + 1] = score(mine + playable, bonus_length)
    inputs[FACTS + 2] = total(my_hopes) * (1 + wagers(mine + playable)) // 2
    inputs[FACTS + 3] = 5 * size(my_hopes)
    inputs[FACTS + 4] = 10 * size(playable)
    inputs[FACTS + 5] = score(theirs, bonus_length)
    inputs[FACTS + 6] = score(theirs_soon, bonus_length)
    inputs[FACTS + 7] = total(their_hopes) * (1 + wagers(theirs)) // 2
    inputs[FACTS + 8] = 5 * size(their_hopes)
    inputs[FACTS + 9] = total(fitting(theirs, held)) * (1 + wagers(theirs))
    awaited = lower(my_hopes, highest(playable))
    inputs[FACTS + 10] = total(awaited) * (1 + wagers(mine + playable))


@inline
def _takers(sight: Sight, rank: int) -> int:
    """Whose columns accept this rank, as two bits."""
    return 2 * accepts(sight.mine, rank) + accepts(sight.theirs, rank)


@helper
def describe_context(state: Words, inputs: Inputs) -> None:
    """The deck, the options, and how the other player has behaved in this round."""
    other, deck = 1 - state[TURN], state[DECK_SIZE]
    discards, played, opened = 0, 0, 0
    for colour in range(MAX_COLOURS):
        discards += state[SHED + MAX_COLOURS * other + colour]
        played += size(column(state, other, colour))
        opened += column(state, other, colour) != 0
    # The first few turns tell the most about a player, so they are counted one by one.
    turns = min(discards + played, 3 + (discards + played) // 2, 11)
    inputs[0] = _DECK + deck
    inputs[1] = _STAGE + (deck >> 2)
    inputs[2] = _LOWEST + state[LOWEST] - 1
    inputs[3] = _COLOURS + state[COLOURS] - 5
    inputs[4] = _TAKE_BACK + state[TAKE_BACK]
    inputs[5] = _STALL + min(7, state[STALL])
    inputs[6] = _TAKES + 4 * (deck >> 3) + min(3, state[TAKES + other])
    inputs[7] = _DISCARDS + 8 * turns + min(7, discards)
    inputs[8] = _PASSES + min(7, state[PASSES + other])
    inputs[9] = _SKIPS + 8 * turns + min(7, state[SKIPS + other] // (1 + turns // 4))
    inputs[10] = _OPENED + 7 * turns + opened
    for ago in range(REMEMBERED):
        inputs[11 + ago] = _RECENT + MANNERS * ago + (state[RECENT + other] >> 8 * ago + 3 & 7)
