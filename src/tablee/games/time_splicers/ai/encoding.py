"""Time Splicers as arrays, for reinforcement learning."""

import numpy as np
from numpy.typing import NDArray

from tablee.ai.chance import Words, stream
from tablee.ai.compiler import helper, inline, kernel
from tablee.ai.vectors import lowest_bit
from tablee.games.time_splicers.ai import layout as at
from tablee.games.time_splicers.ai import piles
from tablee.games.time_splicers.ai.kernel import deal, list_moves, play
from tablee.games.time_splicers.ai.piles import FREEZE, NUMBERED, VORTEX
from tablee.games.time_splicers.game import TimeSplicers
from tablee.games.time_splicers.view import TimeSplicersView

Floats = NDArray[np.float32]

_CARDS = 52
_GAME = 4 * _CARDS
_SEATS = _GAME + 11
_SEAT_SIZE = _CARDS + 10


class TimeSplicersEncoding:
    """Cards are numbered B1…B13, G1…G13, R1…R13, Y1…Y13, from 0 to 51.

    Actions: 52 each of `move`, `play`, `vortex`, `jump` and `land`; then `portal`, `freeze`, `end`.

    An observation has 219 + 62 × players numbers, from 0 to 1:

    | from | count | meaning |
    |---|---|---|
    | 0 | 52 | the cards in my hand |
    | 52 | 52 | on the table |
    | 104 | 52 | in the discard pile |
    | 156 | 52 | unseen, but known since the last reshuffle to be in another hand |
    | 208 | 6 | vortex then freeze cards ÷ 8: in my hand, in the discard pile, in the game |
    | 214 | 3 | deck size ÷ 68, goal ÷ 15, share of the turns still to play |
    | 217 | 2 | the main action has been taken; meeples must land |
    | 219 | 62 a seat | mine first, then in turn order: its meeple's card (52), in the Portal, its
    freezes by colour (4), to move, crystals ÷ 17, tokens ÷ 16 (1 at most), hand size ÷ 7, its seat
    number ÷ 5 |
    """

    def __init__(self, game: TimeSplicers) -> None:
        self._game = game
        self._moves = np.array([at.move_code(move) for move in game.all_moves()])
        self._actions = np.zeros(self._moves.max() + 1, np.int64)
        self._actions[self._moves] = range(len(self._moves))
        self.observation_size = _SEATS + _SEAT_SIZE * game.players

    def observe(self, view: TimeSplicersView) -> Floats:
        observation = np.zeros(self.observation_size, np.float32)
        _observe_one(at.state_seen(self._game, view), view.seat or 0, observation)
        return observation

    def start(self, count: int, seed: int) -> Words:
        states = np.tile(at.blank_state(self._game), (count, 1))
        _start(states, seed)
        return states

    def step(
        self, states: Words, actions: Words, done: NDArray[np.bool_], scores: NDArray[np.int32]
    ) -> None:
        _step(states, self._moves[actions], done, scores)

    def look(
        self, states: Words, turns: NDArray[np.int8], observations: Floats, masks: NDArray[np.int8]
    ) -> None:
        turns[:] = states[:, at.TURN]
        _look(states, self._actions, np.empty(at.MOST_MOVES, np.int64), observations, masks)


@kernel
def _start(states: Words, seed: int) -> None:
    for row in range(len(states)):
        states[row, at.RNG] = stream(seed, row)
        deal(states[row])


@kernel
def _step(states: Words, moves: Words, done: NDArray[np.bool_], scores: NDArray[np.int32]) -> None:
    for row in range(len(states)):
        state = states[row]
        play(state, moves[row])
        for seat in range(state[at.PLAYERS]):
            scores[row, seat] = state[at.CRYSTALS + seat]
        done[row] = state[at.PHASE] == at.OVER
        if done[row]:
            deal(state)


@kernel
def _look(
    states: Words, actions: Words, moves: Words, observations: Floats, masks: NDArray[np.int8]
) -> None:
    for row in range(len(states)):
        _observe(states[row], states[row, at.TURN], observations[row])
        for action in range(masks.shape[1]):
            masks[row, action] = 0
        for index in range(list_moves(states[row], moves)):
            masks[row, actions[moves[index]]] = 1


@kernel
def _observe_one(state: Words, seat: int, out: Floats) -> None:
    _observe(state, seat, out)


@helper
def _observe(state: Words, seat: int, out: Floats) -> None:
    for cell in range(len(out)):
        out[cell] = 0
    hand, table, discards = state[at.HAND + seat], state[at.TABLE], state[at.DISCARDS]
    elsewhere = state[at.KEPT] & ~(hand | table | discards)
    for plane, pile in enumerate((hand, table, discards, elsewhere)):
        _mark(out, _CARDS * plane, pile)
    for pair, pile in enumerate((hand, discards, state[at.ALL_CARDS])):
        out[_GAME + 2 * pair] = piles.copies(pile, VORTEX) / 8
        out[_GAME + 2 * pair + 1] = piles.copies(pile, FREEZE) / 8
    out[_GAME + 6], out[_GAME + 7] = state[at.DECK_SIZE] / 68, state[at.GOAL] / 15
    out[_GAME + 8] = 1 - state[at.TURNS_FINISHED] / state[at.MAX_TURNS]
    out[_GAME + 9] = at.ACTED <= state[at.PHASE] <= at.LANDING
    out[_GAME + 10] = state[at.PHASE] == at.LANDING
    for order in range(state[at.PLAYERS]):
        other = (seat + order) % state[at.PLAYERS]
        _observe_seat(state, other, out[_SEATS + _SEAT_SIZE * order :])


@inline
def _observe_seat(state: Words, seat: int, out: Floats) -> None:
    here = state[at.SPOT + seat]
    _mark(out, 0, 1 << here if here >= 0 else 0)
    out[_CARDS] = here == at.IN_PORTAL
    for colour in range(4):
        out[_CARDS + 1 + colour] = state[at.FROZEN] >> 4 * seat + colour & 1
    out[_CARDS + 5] = state[at.TURN] == seat
    out[_CARDS + 6] = state[at.CRYSTALS + seat] / 17
    out[_CARDS + 7] = min(state[at.TOKENS + seat] / 16, 1)
    out[_CARDS + 8] = piles.size(state[at.HAND + seat]) / 7
    out[_CARDS + 9] = seat / 5


@inline
def _mark(out: Floats, start: int, pile: int) -> None:
    cards = pile & NUMBERED
    while cards:
        card = lowest_bit(cards)
        out[start + 13 * (card & 3) + (card >> 2) - 1] = 1
        cards &= cards - 1
