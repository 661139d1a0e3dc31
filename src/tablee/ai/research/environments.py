"""What the reinforcement-learning interfaces share: encodings, actions and rewards."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tablee.ai.bots.arguments import check_game
from tablee.ai.bots.encodings import Encoding
from tablee.core.errors import IllegalMove, TableeError
from tablee.core.game import AnyGame
from tablee.core.text import Text, excerpt
from tablee.core.view import View


def encoding_of(game: AnyGame) -> Encoding:
    check_game(game)
    encoding: Encoding | None = game.encoding()
    if encoding is None:
        raise TableeError(Text("{game} does not provide an encoding.", {"game": game.title}))
    return encoding


def observe_own(encoding: Encoding, view: View) -> NDArray[np.float32]:
    """An adapter's views come from its own state, so a kernel's encoding need not check them."""
    observation: NDArray[np.float32] = getattr(encoding, "observe_own", encoding.observe)(view)
    return observation


class Actions:
    """The numbering of a game's moves: an action is a place in `game.all_moves()`."""

    def __init__(self, game: AnyGame) -> None:
        self.moves = tuple(game.all_moves())
        self._numbers = {move: number for number, move in enumerate(self.moves)}

    def numbers(self, moves: Sequence[object]) -> list[int]:
        return sorted(self._numbers[str(move)] for move in moves)

    def mask(self, moves: Sequence[object]) -> NDArray[np.int8]:
        mask = np.zeros(len(self.moves), np.int8)
        mask[self.numbers(moves)] = 1
        return mask

    def move(self, action: object) -> str:
        number = np.asarray(action)
        if number.shape or number.dtype.kind not in "iu" or not 0 <= number < len(self.moves):
            raise IllegalMove(
                Text(
                    "There is no action {action}: actions are whole numbers from 0 to {last}.",
                    {"action": excerpt(action), "last": len(self.moves) - 1},
                ),
                "notation",
            )
        return self.moves[int(number)]


def places_by_score(scores: NDArray[Any]) -> NDArray[np.int64]:
    """The default `State.places` for many games at once (games × seats), where nobody leaves."""
    places: NDArray[np.int64] = (scores[:, None, :] > scores[:, :, None]).sum(axis=2)
    return places


def final_rewards(places: ArrayLike) -> NDArray[np.float32]:
    """Zero-sum rewards for final places, seats last: a sole winner gets 1, and a full tie 0."""
    won = np.asarray(places) == 0
    seats = won.shape[-1]
    rewards = (seats * won / won.sum(axis=-1, keepdims=True) - 1) / (seats - 1)
    return np.asarray(rewards, np.float32)
