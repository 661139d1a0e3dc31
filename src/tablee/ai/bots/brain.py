"""What a game provides so that it gets strong bots, a fast path, reviews and training."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, Protocol, runtime_checkable

from tablee.core.errors import TableeError, foreign_view
from tablee.core.game import AnyGame
from tablee.core.state import ViewT
from tablee.core.text import Text
from tablee.core.view import View

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

LEVELS = ("random", "beginner", "easy", "casual", "medium", "strong", "expert")
EXPERT_SEED = 0
"""The expert has no seed of its own, so that a position gets the same answer everywhere."""


@dataclass(frozen=True)
class MoveValue:
    move: str
    chance: float
    """Of winning after the move, where a shared win counts as its share."""
    lead: float
    """The final lead to expect over the best rival, in the game's points."""


class Brain(ABC, Generic[ViewT]):
    """A game's `brain()` method returns one. Making it must not load the compiler.

    Every answer depends on the arguments alone. A `budget` counts work, not time: 1 is the
    expert's usual effort for a move. A seat that has left has no chance of winning, and is no
    threat; a bot may still be asked to move for it.
    """

    own_levels: Sequence[str] = ("easy", "medium", "expert")
    """Those that `choose` and `play_out` know. Any other takes turns between its neighbours."""
    point_worth: float = 0.01
    """The chance of winning that a review counts for each point of lead given up."""

    @abstractmethod
    def choose(self, view: ViewT, level: str, seed: int, budget: float) -> str:
        """The move of a bot of one of `own_levels`."""

    def move_values(self, view: ViewT, budget: float) -> list[MoveValue]:
        """Every legal move, the expert's first. By default, the lead is the one that stands now."""
        best = self.choose(view, "expert", EXPERT_SEED, budget)
        chances, lead = self.assess(view, EXPERT_SEED, budget), lead_of(view.scores, view.turn)
        moves = sorted(view.legal, key=lambda move: move != best)
        return [MoveValue(move, chances[move], lead) for move in moves]

    @abstractmethod
    def stand_in(self, view: ViewT, seed: int) -> str:
        """A sensible move at once, with no compiled code, for when `choose` cannot be awaited."""

    @abstractmethod
    def assess(self, view: ViewT, seed: int, budget: float) -> dict[str, float]:
        """For each legal move, the mover's chance of winning the game after making it."""

    @abstractmethod
    def chances(self, views: Sequence[ViewT]) -> list[float]:
        """Each seat's chance of winning an unfinished game, quickly, from every seat's view."""

    @abstractmethod
    def play_out(
        self, levels: Sequence[str], seed: int, first: int, scores: "NDArray[np.int32]"
    ) -> int:
        """Fill `scores` (games × seats) with games `first`, `first + 1`…; return the moves made.

        A game depends only on the seed and its number, so threads can share out the work.
        """

    def warm(self) -> None:
        """Compile or load all that `choose`, `assess` and `chances` need."""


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


def lead_of(scores: Sequence[int], seat: int) -> int:
    rivals = (score for other, score in enumerate(scores) if other != seat)
    return scores[seat] - max(rivals, default=0)


def check_view(game: AnyGame, view: View) -> None:
    """Refuse a view that is plainly another game's. A codec checks the rest."""
    if not isinstance(view, View):
        advice = "Give a view, from state.view(seat) or game.view_from_dict(data), not a {kind}."
        raise TableeError(Text(advice, {"kind": type(view).__name__}))
    seats = range(game.players)
    if not isinstance(view, game.view_type):
        raise foreign_view(game, f"it is a {type(view).__name__}")
    if len(view.scores) != game.players:
        raise foreign_view(game, f"it has {len(view.scores)} players")
    if view.seat not in (None, *seats) or view.turn not in seats:
        raise foreign_view(game, "it names a seat that the game lacks")
