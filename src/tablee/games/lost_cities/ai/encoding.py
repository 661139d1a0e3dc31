"""Lost Cities as arrays, for batches and for the reinforcement learning adapters."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from tablee.ai.chance import Words, stream
from tablee.ai.compiler import inline, kernel
from tablee.games.lost_cities.ai.bits import write_bits
from tablee.games.lost_cities.ai.cardsets import RANKS, accepts, wagers
from tablee.games.lost_cities.ai.kernel import (
    COLOURS,
    DECK_SIZE,
    DISCARD,
    HAND_SIZE,
    HANDS,
    KNOWN,
    MAX_COLOURS,
    PILED,
    PILES,
    RNG,
    ROUND,
    ROUNDS,
    STALL,
    STALL_LIMIT,
    TOTALS,
    TURN,
    begin,
    card_in,
    column,
    goes_on,
    may_draw,
    play_cards,
    points,
    top_rank,
)
from tablee.games.lost_cities.ai.position import MOVE_CODES, blank_state, state_of
from tablee.games.lost_cities.view import LostCitiesView

if TYPE_CHECKING:
    from tablee.games.lost_cities.game import LostCities

Observations = NDArray[np.float32]

_HAND, _MINE, _THEIRS, _KNOWN, _PILED, _DEPTH = range(6)
_PLANES = 6
_FIGURES = 6
_ORDERED = 4
_SHARES = np.array([1 / 3] + [1] * 10, np.float32)


class LostCitiesEncoding:
    """An observation is six planes, then six figures, all from the observing seat's side.

    A plane has 11 numbers for each colour in play: the wagers, then 1 to 10. A number card counts
    1, and each wager 1/3.

    0. my hand
    1. my columns
    2. the other player's columns
    3. the cards known to be in the other hand
    4. the discard piles
    5. each pile's top four cards, as 1, 1/2, 1/3 and 1/4 (for wagers, the one nearest the top)

    The figures: the deck's size / 64; the stall count / 30; the rounds after this one / 2; my total
    and the other's from earlier rounds, / 1000 and kept within ±1; and 1 if it is my turn.
    """

    def __init__(self, game: "LostCities") -> None:
        self._game = game
        self.observation_size = _PLANES * RANKS * len(game.colours) + _FIGURES
        self._moves = np.array([MOVE_CODES[move] for move in game.all_moves()], np.int64)
        # By card: the first of its actions.
        self._actions = np.zeros(DISCARD, np.int64)
        firsts = np.flatnonzero(self._moves < DISCARD)
        self._actions[self._moves[firsts]] = firsts

    def observe(self, view: LostCitiesView) -> Observations:
        if view.seat is None:
            raise ValueError("Only a seat has an observation; a spectator has none.")
        observation = np.empty(self.observation_size, np.float32)
        _observe(state_of(self._game, view), view.seat, observation)
        return observation

    def start(self, count: int, seed: int) -> Words:
        states = np.tile(blank_state(self._game), (count, 1))
        _start(states, seed % 2**63)
        return states

    def step(
        self, states: Words, actions: Words, done: NDArray[np.bool_], scores: NDArray[np.int32]
    ) -> None:
        _step(states, self._moves, actions, done, scores)

    def look(
        self,
        states: Words,
        turns: NDArray[np.int8],
        observations: Observations,
        masks: NDArray[np.int8],
    ) -> None:
        _look(states, self._actions, turns, observations, masks)


@kernel
def _start(states: Words, seed: int) -> None:
    for row in range(len(states)):
        states[row, RNG] = stream(seed, row)
        begin(states[row])


@kernel
def _step(
    states: Words, moves: Words, actions: Words, done: NDArray[np.bool_], scores: NDArray[np.int32]
) -> None:
    for row in range(len(states)):
        state = states[row]
        play_cards(state, moves[actions[row]])
        done[row] = not goes_on(state)
        scores[row, 0], scores[row, 1] = points(state, 0), points(state, 1)
        if done[row]:
            begin(state)


@kernel
def _look(
    states: Words,
    actions: Words,
    turns: NDArray[np.int8],
    observations: Observations,
    masks: NDArray[np.int8],
) -> None:
    for row in range(len(states)):
        turns[row] = states[row, TURN]
        _observe(states[row], states[row, TURN], observations[row])
        _mask(states[row], actions, masks[row])


@kernel
def _observe(state: Words, seat: int, out: Observations) -> None:
    for index in range(len(out)):
        out[index] = 0
    plane = RANKS * state[COLOURS]
    for slot in range(HAND_SIZE):
        card = card_in(state[HANDS + seat], slot)
        out[np.uint64(_HAND * plane + RANKS * (card >> 4) + (card & 15))] += _SHARES[card & 15]
    for colour in range(state[COLOURS]):
        start = RANKS * colour
        _write_set(out, _MINE * plane + start, column(state, seat, colour))
        _write_set(out, _THEIRS * plane + start, column(state, 1 - seat, colour))
        _write_set(out, _KNOWN * plane + start, state[KNOWN + MAX_COLOURS * (1 - seat) + colour])
        _write_set(out, _PILED * plane + start, state[PILED + colour])
        pile = state[PILES + colour]
        for depth in range(_ORDERED, 0, -1):
            rank = top_rank(pile >> 4 * (depth - 1))
            out[np.uint64(_DEPTH * plane + start + max(rank, 0))] = (rank >= 0) * (1 / depth)
    figures = out[_PLANES * plane :]
    figures[0] = state[DECK_SIZE] / 64
    figures[1] = state[STALL] * (1 / STALL_LIMIT)
    figures[2] = (state[ROUNDS] - 1 - state[ROUND]) / 2
    figures[3] = max(-1.0, min(1.0, state[TOTALS + seat] * 0.001))
    figures[4] = max(-1.0, min(1.0, state[TOTALS + 1 - seat] * 0.001))
    figures[5] = state[TURN] == seat


@inline
def _write_set(out: Observations, start: int, cards: int) -> None:
    out[np.uint64(start)] = wagers(cards) * _SHARES[0]
    write_bits(out, start + 1, cards >> 2, RANKS - 1)


@inline
def _mask(state: Words, actions: Words, mask: NDArray[np.int8]) -> None:
    for index in range(len(mask)):
        mask[index] = 0
    seat, sources = state[TURN], state[COLOURS] + 1
    open_sources = 0
    for source in range(sources):
        open_sources |= may_draw(state, 0, source) << source
    for slot in range(HAND_SIZE):
        card = card_in(state[HANDS + seat], slot)
        own_pile = (card >> 4) + 1
        after_play = open_sources * accepts(column(state, seat, card >> 4), card & 15)
        after_discard = open_sources & ~(1 << own_pile)
        after_discard |= may_draw(state, card | DISCARD, own_pile) << own_pile
        write_bits(mask, actions[card], after_play | after_discard << sources, 2 * sources)
