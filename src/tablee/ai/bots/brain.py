"""What a game provides so that it gets strong bots and reviews."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic

from tablee.core.errors import TableeError, foreign_view
from tablee.core.game import AnyGame
from tablee.core.state import ViewT
from tablee.core.text import Text, excerpt
from tablee.core.view import View

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Playouts = tuple[NDArray[np.float64], NDArray[np.float64]]

COSTED_DEALS = 4
"""The cost of a playout is its mean over this many."""
DOUBT = 0.001
"""No estimate is surer than this: only an exact chance is 0 or 1."""
EXPERT_SEED = 0
"""The expert has no seed of its own, so that a position gets the same answer everywhere."""


@dataclass(frozen=True)
class MoveValue:
    move: str
    chance: float
    """Of winning after the move, where a shared win counts as its share."""
    lead: float
    """The final lead to expect over the best rival, in the game's points."""
    error: float = 0.0
    """The standard error of its gap in chance to the first move."""
    exact: bool = False
    """Whether its chance is the result in every deal, with best play on both sides."""


class Brain(ABC, Generic[ViewT]):
    """A game's `brain()` method returns one. Making it must not load the compiler.

    Every answer depends on the arguments alone. A `budget` counts work, not time: 1 is the
    expert's usual effort for a move. A seat that has left has no chance of winning, and is no
    threat; a bot may still be asked to move for it.
    """

    own_levels: Sequence[str] = ("easy", "medium", "expert")
    """Those that `choose` knows. Any other level alternates between the nearest of these."""
    point_worth: float = 0.01
    """The chance of winning that a review counts for each point of lead given up."""
    review_work: float = 300.0
    """The budget that a review of a whole game may spend on playouts."""

    @abstractmethod
    def choose(self, view: ViewT, level: str, seed: int, budget: float) -> str:
        """The move of a bot of one of `own_levels`."""

    @abstractmethod
    def move_values(self, view: ViewT, budget: float, moves: Sequence[str] = ()) -> list[MoveValue]:
        """Every legal move, with the one that the expert plays first.

        `moves` are searched however poor they look, and one that proves better comes first instead.
        """

    @abstractmethod
    def play_out_moves(
        self, view: ViewT, moves: Sequence[str], first: int, deals: int
    ) -> "Playouts":
        """The chances and the leads of playouts to the end, each by deal and move.

        Every move meets the same deals, number `first` and on, which `move_values` never uses.
        Rows are independent. With its luck taken out, a chance may lie outside 0 to 1.
        """

    def measure_parts(
        self, view: ViewT, moves: Sequence[str], first: int, deals: int
    ) -> tuple["NDArray[np.float64]", float]:
        """For a game with a `Comparison`: such playouts' measures by deal, move and part, and the
        work that they took, as a budget.
        """
        raise NotImplementedError

    @abstractmethod
    def playout_cost(self, view: ViewT) -> float:
        """The work of playing out one move on one deal, as a budget."""

    @abstractmethod
    def stand_in(self, view: ViewT, seed: int) -> str:
        """A sensible move at once, with no compiled code, for when `choose` cannot be awaited."""

    @abstractmethod
    def chances(self, views: Sequence[ViewT]) -> list[float]:
        """Each seat's chance of winning an unfinished game, quickly, from every seat's view."""

    def warm(self) -> None:
        """Compile or load all that the other methods need."""


def lead_of(scores: Sequence[int], seat: int) -> int:
    rivals = (score for other, score in enumerate(scores) if other != seat)
    return scores[seat] - max(rivals, default=0)


def doubted(chance: float) -> float:
    return min(max(chance, DOUBT), 1 - DOUBT)


def check_moves(view: View, moves: Sequence[str]) -> None:
    for move in moves:
        if move not in view.legal:
            raise TableeError(Text("“{move}” is not a legal move here.", {"move": excerpt(move)}))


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
