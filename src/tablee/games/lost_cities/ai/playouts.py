"""Shortcuts for random play. The kernel's contract holds them to the rules, move by move.

Mispredicted branches are the main cost, so the loop picks a move by table from two bit masks that
it keeps up to date: the cards that can be played, and the sources that have a card.
"""

import numpy as np

from tablee.ai.compiled.vectors import count_bits
from tablee.ai.compiler import inline
from tablee.ai.rng import Words, bits
from tablee.games.lost_cities.ai import kernel as rules
from tablee.games.lost_cities.ai import layout as at
from tablee.games.lost_cities.ai.cardsets import accepts
from tablee.games.lost_cities.ai.kernel import (
    EACH_BYTE,
    card_in,
    column,
    may_draw,
    may_put,
    slot_of,
)
from tablee.games.lost_cities.cards import HAND_SIZE
from tablee.games.lost_cities.rules import STALL_LIMIT

_BITS_SET = [[bit for bit in range(8) if (mask >> bit) & 1] for mask in range(256)]
_NTH_SOURCE = np.array([(found + [0] * 8)[:8] for found in _BITS_SET], np.int16).ravel()
_DISCARDS = [slot | at.DISCARD for slot in range(HAND_SIZE)]
_NTH_PUT = np.array([(_DISCARDS + found + [0] * 8)[:16] for found in _BITS_SET], np.int16).ravel()


@inline
def random_move(state: Words, rng: Words) -> int:
    """Uniform over the legal moves: draw among all conceivable ones until one is legal."""
    hand = state[np.uint64(at.HANDS + state[at.TURN])]
    while True:
        word = bits(rng)
        slot = (word >> 32) & 7
        card = card_in(hand, slot)
        put = card | ((word >> 32) & at.DISCARD)
        source = ((word & 0xFFFFFFFF) * (state[at.COLOURS] + 1)) >> 32
        if may_put(state, put) & may_draw(state, put, source) & (slot_of(hand, card) == slot):
            return int(put | (source << 8))


@inline
def play_randomly(state: Words, rng: Words, log: Words | None) -> int:
    """Finish the game. Afterwards, only the state's scores mean anything."""
    moves = 0
    while rules.goes_on(state):
        moves = _play_round(state, rng, log, moves)
    return moves


@inline
def _playable(state: Words, seat: int) -> int:
    slots = 0
    for slot in range(HAND_SIZE):
        card = card_in(state[at.HANDS + seat], slot)
        slots |= accepts(column(state, seat, card >> 4), card & 15) << slot
    return slots


@inline
def _play_round(state: Words, rng: Words, log: Words | None, moves: int) -> int:
    """Only the columns and piles are kept in the state. The rest is quicker in registers."""
    seat, deck_size, take_back = state[at.TURN], state[at.DECK_SIZE], 0x7F * state[at.TAKE_BACK]
    hand, other_hand = state[at.HANDS + seat], state[at.HANDS + 1 - seat]
    playable, other_playable = _playable(state, seat), _playable(state, 1 - seat)
    sources, stall = 1, state[at.STALL]
    own_end, bottom = state[at.OWN_END], 0
    for colour in range(at.MAX_COLOURS):
        sources |= (state[at.PILES + colour] != 0) << (colour + 1)
    # A random word is made one pick ahead, so that a rejected pick does not wait for it.
    next_word = bits(rng)
    while deck_size:
        word, next_word = next_word, bits(rng)
        # With `take_back`, even an empty pile can give a card: the one just discarded.
        put, source = _pick(word, playable, 1 if stall >= STALL_LIMIT else sources | take_back)
        slot = put & 7
        card = card_in(hand, slot)
        own_pile = (put >> 6) << (card >> 4)
        is_open = (((sources & ~own_pile) | (own_pile & take_back)) >> source) & 1
        if not is_open & (slot_of(hand, card) == slot):
            continue

        if log is not None:
            log[moves] = card | (put & at.DISCARD) | (source << 8)
        rules.put_down(state, seat, card | (put & at.DISCARD))
        from_pile, from_bottom = (source + 7) >> 3, own_end & seat
        # The deck's cards stay in their cells, so its bottom card is the top of a deck of one.
        drawn = rules.take(state, source, bottom + deck_size - ((deck_size - 1) & -from_bottom))
        bottom += from_bottom & ~from_pile
        deck_size, stall, moves = deck_size - 1 + from_pile, (stall + 1) & -from_pile, moves + 1
        sources |= own_pile
        sources &= ~((state[np.uint64(at.PILES + source - 1)] == 0) << source) | 1
        playable &= ~((_shut_out(hand, card) & ((put >> 7) - 1)) | (1 << slot))
        playable |= accepts(column(state, seat, drawn >> 4), drawn & 15) << slot
        playable, other_playable = other_playable, playable
        seat, hand, other_hand = seat ^ 1, other_hand, hand ^ ((card ^ drawn) << (8 * slot))
    state[at.DECK_SIZE] = 0
    return moves


@inline
def _pick(word: int, playable: int, sources: int) -> tuple[int, int]:
    """A slot of the hand, with or without `DISCARD`, and a source. Few picks are illegal."""
    nth_put = ((word & 0xFFFFFFFF) * (HAND_SIZE + count_bits(playable))) >> 32
    nth_source = (((word >> 32) & 0xFFFFFFFF) * count_bits(sources)) >> 32
    put = _NTH_PUT[np.uint64(16 * playable + nth_put)]
    return put, _NTH_SOURCE[np.uint64(8 * sources + nth_source)]


@inline
def _shut_out(hand: int, card: int) -> int:
    """A bit for each slot with a lower card of the same colour, comparing all eight at once."""
    raised = np.uint64(hand | (EACH_BYTE << 7))
    from_wager = np.int64(raised - np.uint64((card & 0x70) * EACH_BYTE))
    from_card = np.int64(raised - np.uint64(card * EACH_BYTE))
    between = (int(from_wager & ~from_card) >> 7) & EACH_BYTE
    return ((between * 0x0102040810204080) >> 56) & 0xFF
