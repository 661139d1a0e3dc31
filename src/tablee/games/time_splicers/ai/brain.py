"""The bots of Time Splicers. The compiler is loaded only when one of them has to think."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tablee.ai.brain import Brain
from tablee.games.time_splicers.ai.greedy import GreedyPlayer, prospects
from tablee.games.time_splicers.game import TimeSplicers
from tablee.games.time_splicers.view import TimeSplicersView

if TYPE_CHECKING:
    from tablee.games.time_splicers.ai.playouts import Scores


class TimeSplicersBrain(Brain[TimeSplicersView]):
    def __init__(self, game: TimeSplicers) -> None:
        self.game = game

    def choose(self, view: TimeSplicersView, level: str, seed: int, budget: float) -> str:
        from tablee.games.time_splicers.ai import mind

        return mind.choose(self.game, view, level, seed, budget)

    def stand_in(self, view: TimeSplicersView, seed: int) -> str:
        return GreedyPlayer(self.game, seed, prospects).choose(view)

    def assess(self, view: TimeSplicersView, seed: int, budget: float) -> dict[str, float]:
        from tablee.games.time_splicers.ai import mind

        return mind.assess(self.game, view, seed, budget)

    def chances(self, views: Sequence[TimeSplicersView]) -> list[float]:
        from tablee.games.time_splicers.ai import mind

        return mind.chances(self.game, views)

    def play_out(self, levels: Sequence[str], seed: int, first: int, scores: "Scores") -> int:
        from tablee.games.time_splicers.ai import mind

        return mind.play_out(self.game, levels, seed, first, scores)

    def warm(self) -> None:
        state = self.game.new(seed=0)
        views = [state.view(seat) for seat in range(self.game.players)]
        self.choose(views[0], "expert", 0, 0.01)
        self.assess(views[0], 0, 0.01)
        self.chances(views)
