"""The `Encoding` of any game that has a kernel: observations, masks and batches."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tablee.ai.bots.encodings import MAX_REDEALS, NEVER_YOUR_TURN
from tablee.ai.bots.levels import LEVELS
from tablee.ai.compiled.interfaces import Observations
from tablee.ai.compiled.kit import Kit, kit_of
from tablee.ai.compiled.playouts import (
    NO_MOVE,
    OUTSIDER,
    Scores,
    StartingPoint,
    play_on,
    restart_of,
    start_rows,
    starting_point,
)
from tablee.ai.rng import Words
from tablee.core.errors import TableeError
from tablee.core.game import AnyGame
from tablee.core.text import Text
from tablee.core.view import View

Bytes = NDArray[np.int8]
Flags = NDArray[np.bool_]


class KernelEncoding:
    """Games start from `view` if there is one. An `opponent` plays all the seats but one."""

    def __init__(
        self, game: AnyGame, package: str, opponent: str | None = None, view: View | None = None
    ) -> None:
        self.package = package
        self._game, self._opponent, self._view = game, opponent, view
        self._kit = kit = kit_of(package)
        self._start_from = starting_point(kit, game, view)
        self._codes = np.array([kit.codec.move_code(move) for move in game.all_moves()], np.int64)
        self._actions = np.zeros(self._codes.max() + 1, np.int64)
        self._actions[self._codes] = range(len(self._codes))
        self.observation_size: int = kit.observer.size(game)

    def __reduce__(self) -> tuple[object, ...]:
        """The kit holds modules, which cannot be copied."""
        return KernelEncoding, (self._game, self.package, self._opponent, self._view)

    def observe(self, view: View) -> Observations:
        return self._observation(self._kit.encode(self._game, view), view)

    def observe_own(self, view: View) -> Observations:
        """Quicker, and unchecked: only for a view that the caller's own state has just made."""
        return self._observation(self._kit.codec.encode(self._game, view), view)

    def _observation(self, seen: Words, view: View) -> Observations:
        if view.seat is None:
            raise TableeError(Text("Only a seat has an observation; a spectator has none."))
        observation = np.empty(self.observation_size, np.float32)
        _kernels(self._kit).observe(seen, view.seat, observation)
        return observation

    def start(self, count: int, seed: int) -> Words:
        """A row is a state, the players' generator, and the places in its last finished game."""
        rows = start_rows(self._kit, self._start_from, count, seed % 2**63)
        places = np.zeros((count, self._game.players), np.int64)
        rows = np.concatenate([rows, places], axis=1)
        self._answer(rows, np.ones(count, np.bool_), places.astype(np.int32))
        return rows

    def step(self, states: Words, actions: Words, done: Flags, scores: Scores) -> None:
        done.fill(False)
        _kernels(self._kit).step(self._start_from, states, self._codes[actions], done, scores)
        self._answer(states, done, scores)

    def places(self, states: Words, _scores: Scores) -> Words:
        return states[:, -self._game.players :]

    def look(self, states: Words, turns: Bytes, observations: Observations, masks: Bytes) -> None:
        legal = np.empty(self._kit.rules.MAX_MOVES, np.int64)
        _kernels(self._kit).look(states, self._actions, legal, turns, observations, masks)

    def _answer(self, rows: Words, done: Flags, scores: Scores) -> None:
        """Make the opponents' moves. A new game that they finish alone is dealt again, unseen."""
        if self._opponent is None:
            return
        numbers = np.arange(len(rows))
        levels = np.full(scores.shape, LEVELS.index(self._opponent))
        seat = self._view.seat if self._view else None
        levels[numbers, numbers % self._game.players if seat is None else seat] = OUTSIDER
        no_moves = np.full(len(rows), NO_MOVE)
        for _deal in range(MAX_REDEALS):
            play_on(self._kit, rows, levels)
            if not _kernels(self._kit).step(self._start_from, rows, no_moves, done, scores):
                return
        raise TableeError(NEVER_YOUR_TURN)


class _Kernels(NamedTuple):
    observe: Callable[..., None]
    step: Callable[..., int]
    look: Callable[..., None]


@cache
def _kernels(kit: Kit) -> _Kernels:
    rules, observation, restart = kit.rules, kit.observer, restart_of(kit)

    @kit.inline
    def mask_by_listing(state: Words, actions: Words, legal: Words, mask: Bytes) -> None:
        for action in range(len(mask)):
            mask[action] = 0
        for index in range(rules.legal_moves(state, legal)):
            mask[actions[legal[index]]] = 1

    write_mask = getattr(observation, "write_mask", mask_by_listing)

    @kit.kernel("observation")
    def observe(seen: Words, seat: int, out: Observations) -> None:
        observation.observe(seen, seat, out)

    @kit.kernel()
    def step(
        start_from: StartingPoint, rows: Words, moves: Words, done: Flags, scores: Scores
    ) -> int:
        """Returns how many games ended. A row that is already `done` keeps its result."""
        ended, seats = 0, scores.shape[1]
        for number in range(len(rows)):
            row = rows[number]
            if moves[number] != NO_MOVE:
                rules.play(row, moves[number])
            if not done[number]:
                for seat in range(seats):
                    scores[number, seat] = rules.score_of(row, seat)
            if rules.is_over(row):
                for seat in range(0 if done[number] else seats):
                    row[seat - seats] = rules.place_of(row, seat)
                restart(start_from, row)
                done[number], ended = True, ended + 1
        return ended

    @kit.kernel("observation")
    def look(
        rows: Words, actions: Words, legal: Words, turns: Bytes, out: Observations, masks: Bytes
    ) -> None:
        for number in range(len(rows)):
            row = rows[number]
            turns[number] = rules.turn(row)
            observation.observe(row, rules.turn(row), out[number])
            write_mask(row, actions, legal, masks[number])

    return _Kernels(observe, step, look)
