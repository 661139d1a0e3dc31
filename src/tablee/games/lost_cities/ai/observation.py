"""A seat's observation and its mask of legal actions. docs/research.md has the layout."""

import numpy as np
from numpy.typing import NDArray

from tablee.ai.compiled.interfaces import Observations
from tablee.ai.compiled.vectors import write_bits
from tablee.ai.compiler import helper, inline
from tablee.ai.rng import Words
from tablee.games.lost_cities.ai import layout as at
from tablee.games.lost_cities.ai.cardsets import RANKS, accepts, wagers
from tablee.games.lost_cities.ai.kernel import card_in, column, may_draw, top_rank
from tablee.games.lost_cities.cards import HAND_SIZE
from tablee.games.lost_cities.rules import STALL_LIMIT
from tablee.games.lost_cities.variant import LostCitiesVariant

_HAND, _MINE, _THEIRS, _KNOWN, _PILED, _DEPTH = range(6)
_PLANES, _FIGURES, _ORDERED = 6, 6, 4
_SHARES = np.array([1 / 3] + [1] * 10, np.float32)


def size(game: LostCitiesVariant) -> int:
    return _PLANES * RANKS * len(game.colours) + _FIGURES


@helper
def observe(state: Words, seat: int, out: Observations) -> None:
    for index in range(len(out)):
        out[index] = 0
    plane = RANKS * state[at.COLOURS]
    for slot in range(HAND_SIZE):
        card = card_in(state[at.HANDS + seat], slot)
        out[np.uint64(_HAND * plane + RANKS * (card >> 4) + (card & 15))] += _SHARES[card & 15]
    for colour in range(state[at.COLOURS]):
        start = RANKS * colour
        _write_set(out, _MINE * plane + start, column(state, seat, colour))
        _write_set(out, _THEIRS * plane + start, column(state, 1 - seat, colour))
        known = state[at.KNOWN + at.MAX_COLOURS * (1 - seat) + colour]
        _write_set(out, _KNOWN * plane + start, known)
        _write_set(out, _PILED * plane + start, state[at.PILED + colour])
        pile = state[at.PILES + colour]
        for depth in range(_ORDERED, 0, -1):
            rank = top_rank(pile >> (4 * (depth - 1)))
            out[np.uint64(_DEPTH * plane + start + max(rank, 0))] = (rank >= 0) * (1 / depth)
    figures = out[_PLANES * plane :]
    figures[0] = state[at.DECK_SIZE] / 64
    figures[1] = state[at.STALL] * (1 / STALL_LIMIT)
    figures[2] = (state[at.ROUNDS] - 1 - state[at.ROUND]) / 2
    figures[3] = max(-1.0, min(1.0, state[at.TOTALS + seat] * 0.001))
    figures[4] = max(-1.0, min(1.0, state[at.TOTALS + 1 - seat] * 0.001))
    figures[5] = state[at.TURN] == seat


@inline
def _write_set(out: Observations, start: int, cards: int) -> None:
    out[np.uint64(start)] = wagers(cards) * _SHARES[0]
    write_bits(out, start + 1, cards >> 2, RANKS - 1)


@inline
def write_mask(state: Words, actions: Words, _legal: Words, mask: NDArray[np.int8]) -> None:
    """Quicker than listing the moves: a card's actions stand together, so they are one word."""
    for index in range(len(mask)):
        mask[index] = 0
    seat, sources = state[at.TURN], state[at.COLOURS] + 1
    open_sources = 0
    for source in range(sources):
        open_sources |= may_draw(state, 0, source) << source
    for slot in range(HAND_SIZE):
        card = card_in(state[at.HANDS + seat], slot)
        own_pile = (card >> 4) + 1
        after_play = open_sources * accepts(column(state, seat, card >> 4), card & 15)
        after_discard = open_sources & ~(1 << own_pile)
        after_discard |= may_draw(state, card | at.DISCARD, own_pile) << own_pile
        write_bits(mask, actions[card], after_play | (after_discard << sources), 2 * sources)
