"""A game as arrays, which is how the reinforcement-learning interfaces and batches read it."""

from typing import TYPE_CHECKING, Protocol, runtime_checkable

from tablee.core.state import ViewT
from tablee.core.text import Text

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MAX_REDEALS = 1000
"""Bots may finish a very short game before the learner's first move. It is then dealt again."""
NEVER_YOUR_TURN = Text("These games always end before your first move.")


class Encoding(Protocol):
    """A game as arrays; a game's `encoding()` method returns one. Actions index `all_moves()`.

    A game that does not rank its seats by score needs a `RankingEncoding` to run in batches.
    """

    observation_size: int

    def observe(self, view: ViewT) -> "NDArray[np.float32]":
        """A seat's view as numbers between -1 and 1."""

    def start(self, count: int, seed: int) -> "NDArray[np.int64]":
        """Deal `count` games, one a row. Each row carries its own random generator."""

    def step(
        self,
        states: "NDArray[np.int64]",
        actions: "NDArray[np.int64]",
        done: "NDArray[np.bool_]",
        scores: "NDArray[np.int32]",
    ) -> None:
        """Make one legal move a game and write its scores. One that ends is dealt again."""

    def look(
        self,
        states: "NDArray[np.int64]",
        turns: "NDArray[np.int8]",
        observations: "NDArray[np.float32]",
        masks: "NDArray[np.int8]",
    ) -> None:
        """Write whose turn it is in each game, and that seat's observation and legal actions."""


@runtime_checkable
class RankingEncoding(Encoding, Protocol):
    def places(
        self, states: "NDArray[np.int64]", scores: "NDArray[np.int32]"
    ) -> "NDArray[np.int64]":
        """`State.places` for games that `step` has just ended, from their rows and final scores.

        The rows are dealt again by then, so `step` must keep in them what else this needs.
        """
