"""Games between two `random` bots, as fast as they can go.

Mispredicted branches are the main cost of random play, so a move is picked by table from two bit
masks that are kept up to date: the cards that can be played, and the sources that have a card.
"""

import numpy as np
from numpy.typing import NDArray

from tablee.ai.chance import Words, bits, stream
from tablee.ai.compiler import inline, kernel
from tablee.ai.vectors import count_bits
from tablee.games.lost_cities.ai.cardsets import accepts
from tablee.games.lost_cities.ai.kernel import (
    DECK_SIZE,
    DISCARD,
    EACH_BYTE,
    HAND_SIZE,
    HANDS,
    PILES,
    RNG,
    STALL,
    STALL_LIMIT,
    TAKE_BACK,
    TURN,
    begin,
    card_in,
    column,
    goes_on,
    move_cards,
    points,
    slot_of,
)

_BITS_SET = [[bit for bit in range(8) if mask >> bit & 1] for mask in range(256)]
_NTH_SOURCE = np.array([(found + [0] * 8)[:8] for found in _BITS_SET], np.int16).ravel()
_DISCARDS = [slot | DISCARD for slot in range(HAND_SIZE)]
_NTH_PUT = np.array([(_DISCARDS + found + [0] * 8)[:16] for found in _BITS_SET], np.int16).ravel()


@kernel
def play_random_games(state: Words, seed: int, first: int, scores: NDArray[np.int32]) -> int:
    moves = 0
    for row in range(len(scores)):
        state[RNG] = stream(seed, first + row)
        begin(state)
        while goes_on(state):
            moves += _play_round(state)
        scores[row, 0], scores[row, 1] = points(state, 0), points(state, 1)
    return moves


@inline
def _play_round(state: Words) -> int:
    playable, waiting, sources, moves = 0xFF, 0xFF, 1, 0
    while state[DECK_SIZE]:
        seat = state[TURN]
        hand = state[np.uint64(HANDS + seat)]
        slot, move = _pick(state, hand, playable, sources)
        move_cards(state, move)
        moves += 1

        card, source, discarded = move & 0x7F, move >> 8, move >> 7 & 1
        drawn = card_in(state[np.uint64(HANDS + seat)], slot)
        playable &= ~(_shut_out(hand, card) & discarded - 1 | 1 << slot)
        playable |= accepts(column(state, seat, drawn >> 4), drawn & 15) << slot
        playable, waiting = waiting, playable
        sources |= discarded << (card >> 4) + 1
        sources &= ~((state[np.uint64(PILES + source - 1)] == 0) << source) | 1
    return moves


@inline
def _pick(state: Words, hand: int, playable: int, sources: int) -> tuple[int, int]:
    """A slot of the hand and a move, uniform over the legal moves. Few picks are rejected."""
    take_back = state[TAKE_BACK] != 0
    offered = 1 if state[STALL] >= STALL_LIMIT else sources
    # With `take_back`, even an empty pile can give a card: the one just discarded.
    tried = 0x7F if take_back and state[STALL] < STALL_LIMIT else offered
    while True:
        word = bits(state)
        nth = (word & 0xFFFFFFFF) * (HAND_SIZE + count_bits(playable)) >> 32
        put = _NTH_PUT[np.uint64(16 * playable + nth)]
        nth = (word >> 32 & 0xFFFFFFFF) * count_bits(tried) >> 32
        source = _NTH_SOURCE[np.uint64(8 * tried + nth)]
        card = card_in(hand, put & 7)
        move = card | put & DISCARD
        own_pile = move >> 4 == (DISCARD >> 4) + source - 1
        may_draw = (own_pile & take_back) | ((not own_pile) & (offered >> source & 1 != 0))
        if may_draw & (slot_of(hand, card) == put & 7):
            return put & 7, move | source << 8


@inline
def _shut_out(hand: int, card: int) -> int:
    """A bit for each slot with a lower card of the same colour, comparing all eight at once."""
    raised = np.uint64(hand | EACH_BYTE << 7)
    from_wager = np.int64(raised - np.uint64((card & 0x70) * EACH_BYTE))
    from_card = np.int64(raised - np.uint64(card * EACH_BYTE))
    between = int(from_wager & ~from_card) >> 7 & EACH_BYTE
    return between * 0x0102040810204080 >> 56 & 0xFF
