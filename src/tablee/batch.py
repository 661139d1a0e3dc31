"""Thousands of games stepped at once on a game's compiled kernel."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tablee.ai import compiler
from tablee.ai.bots.arguments import kernel_seed, whole_number
from tablee.ai.bots.encodings import Encoding, RankingEncoding
from tablee.ai.bots.levels import check_level
from tablee.ai.compiled.encoding import KernelEncoding
from tablee.ai.research.environments import Actions, encoding_of, places_by_score
from tablee.core.errors import IllegalMove, TableeError
from tablee.core.game import AnyGame
from tablee.core.state import ranks_by_score
from tablee.core.text import Text
from tablee.core.view import View

__all__ = ["Batch"]

_NO_PLACES = np.zeros((0, 0), np.int64)


class Batch:
    """`count` games side by side. A game that ends is dealt again at once.

    With an `opponent`, that level plays all the seats but one. With a `view`, games start there.
    The arrays have one row a game, and each step overwrites them: copy what you keep.
    """

    def __init__(
        self,
        game: AnyGame,
        count: int,
        seed: int | None = None,
        opponent: str | None = None,
        view: View | None = None,
    ) -> None:
        if whole_number("count", count) < 1:
            raise TableeError(Text("A batch needs at least one game."))
        self._encoding = _encoding_for(game, opponent, view)
        self._ranking = self._encoding if isinstance(self._encoding, RankingEncoding) else None
        if self._ranking is None and not ranks_by_score(game.new(seed=0)):
            raise TableeError(
                Text(
                    "{game} does not rank its seats by score, so its encoding needs places().",
                    {"game": game.title},
                )
            )
        self._actions = Actions(game)
        self._states = self._encoding.start(count, kernel_seed(seed))
        self.turns = np.zeros(count, np.int8)
        """The seat to move."""
        self.observations = np.zeros((count, self._encoding.observation_size), np.float32)
        """That seat's view."""
        self.masks = np.zeros((count, len(self._actions.moves)), np.int8)
        """1 for each of its legal actions."""
        self.done = np.zeros(count, np.bool_)
        """Whether the last step ended the game."""
        self.scores = np.zeros((count, game.players), np.int32)
        """Each seat's score after the last step: the final one where `done`."""
        self.rewards = np.zeros((count, game.players), np.float32)
        """Each seat's reward for the last step: zero unless `done`."""
        # Compiled code checks nothing, so it must not depend on what a caller does to the arrays.
        self._legal = self.masks.copy()
        self._shapes = self._current_shapes()
        self._look()

    def step(self, actions: ArrayLike) -> None:
        """Make one move in every game. If one is illegal, none is made."""
        if self._current_shapes() != self._shapes:
            raise TableeError(Text("One of the batch's arrays now has another shape or type."))
        self._encoding.step(self._states, self._checked(actions), self.done, self.scores)
        (ended,) = self.done.nonzero()
        _write_rewards(ended, self._final_places(ended) if len(ended) else _NO_PLACES, self.rewards)
        self._look()

    def _final_places(self, ended: NDArray[np.intp]) -> NDArray[np.int64]:
        scores = self.scores.take(ended, axis=0)
        if self._ranking is None:
            return places_by_score(scores)
        places = np.asarray(self._ranking.places(self._states.take(ended, axis=0), scores))
        return np.ascontiguousarray(places.reshape(scores.shape), np.int64)

    def _look(self) -> None:
        self._encoding.look(self._states, self.turns, self.observations, self._legal)
        np.copyto(self.masks, self._legal)

    def _current_shapes(self) -> list[object]:
        arrays = self.turns, self.observations, self.masks, self.done, self.scores, self.rewards
        return [(array.shape, array.dtype) for array in arrays]

    def _checked(self, actions: ArrayLike) -> NDArray[np.int64]:
        given = np.asarray(actions)
        if given.shape != self.done.shape or given.dtype.kind not in "iu":
            raise TableeError(
                Text(
                    f"Give {len(self.done)} whole numbers, one action a game, "
                    f"not an array of {given.dtype.name} with shape {given.shape}."
                )
            )
        numbers = np.ascontiguousarray(given, np.int64)
        if (row := _first_illegal(self._legal, numbers)) >= 0:
            move = self._actions.move(given[row])
            raise IllegalMove(Text(f"Action {given[row]} ({move}) is not legal in game {row}."))
        return numbers


def _encoding_for(game: AnyGame, opponent: str | None, view: View | None) -> Encoding:
    plain = encoding_of(game)
    if opponent is None and view is None:
        return plain
    if not isinstance(plain, KernelEncoding):
        raise TableeError(Text("An opponent or a view needs a game that has a kernel."))
    if opponent is not None:
        check_level(opponent)
    encoding = KernelEncoding(game, plain.package, opponent, view)
    if view and (view.winners is not None or view.left):
        raise TableeError(Text("A batch cannot start once the game is over or a seat has left."))
    return encoding


@compiler.kernel
def _first_illegal(masks: NDArray[np.int8], actions: NDArray[np.int64]) -> int:
    """The first game whose action is not legal, or -1."""
    for row in range(len(masks)):
        if not 0 <= actions[row] < masks.shape[1] or masks[row, actions[row]] != 1:
            return row
    return -1


@compiler.kernel
def _write_rewards(
    ended: NDArray[np.intp], places: NDArray[np.int64], rewards: NDArray[np.float32]
) -> None:
    """`final_rewards` for the games that ended. In NumPy, it takes a seventh of a step."""
    seats = rewards.shape[1]
    for row in range(len(rewards)):
        for seat in range(seats):
            rewards[row, seat] = 0
    for index in range(len(ended)):
        winners = 0
        for seat in range(seats):
            winners += places[index, seat] == 0
        for seat in range(seats):
            share = (places[index, seat] == 0) / winners
            rewards[ended[index], seat] = (seats * share - 1) / (seats - 1)
