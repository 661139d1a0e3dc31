"""The bots of Time Splicers. The compiler is loaded only when one of them has to think."""

from collections.abc import Sequence
from typing import cast

from tablee.ai.brain import LEVELS, KernelBrain
from tablee.core.view import seats_of
from tablee.games.time_splicers.ai import layout as at
from tablee.games.time_splicers.ai.greedy import GreedyPlayer, prospects
from tablee.games.time_splicers.game import TimeSplicers
from tablee.games.time_splicers.view import TimeSplicersView

_FORECAST_DEALS = 8
# Each seat's forecast knows one hand. Together they know more, so the leader's lead is widened.
# Fitted with benchmarks/reviews.py, on other games than those that it measures.
_SHARPNESS = 1.17


class TimeSplicersBrain(KernelBrain[TimeSplicersView]):
    package = "tablee.games.time_splicers.ai"

    def stand_in(self, view: TimeSplicersView, seed: int) -> str:
        return GreedyPlayer(cast(TimeSplicers, self.game), seed, prospects).choose(view)

    def assess(self, view: TimeSplicersView, seed: int, budget: float) -> dict[str, float]:
        from tablee.ai.rng import generator
        from tablee.games.time_splicers.ai.codec import move_code
        from tablee.games.time_splicers.ai.network import CHANCE
        from tablee.games.time_splicers.ai.policy import decide, workspace

        if view.turn in seats_of(view.left):
            return dict.fromkeys(view.legal, 0.0)
        work, count = workspace(self.game, budget), len(view.legal)
        decide(self.kit.encode(self.game, view), LEVELS.index("expert"), work, generator(seed))
        values = work.search.values[:count, CHANCE].clip(0, 1).tolist()
        by_code = dict(zip(work.search.moves[:count].tolist(), values, strict=True))
        return {move: by_code[move_code(move)] for move in view.legal}

    def chances(self, views: Sequence[TimeSplicersView]) -> list[float]:
        from tablee.ai.rng import generator
        from tablee.games.time_splicers.ai.codec import pile_of
        from tablee.games.time_splicers.ai.policy import workspace
        from tablee.games.time_splicers.ai.search import forecast

        known, gone = self.kit.encode(self.game, views[0]), seats_of(views[0].left)
        known[at.HAND : at.HAND + len(views)] = [pile_of(view.hand) for view in views]
        net, search, _styles = workspace(self.game)
        # The same deals for each seat, and at each move, keep a chart of these from trembling.
        weights = [
            forecast(net, known, search, generator(0), seat, _FORECAST_DEALS) ** _SHARPNESS
            if seat not in gone
            else 0.0
            for seat in range(len(views))
        ]
        return [weight / sum(weights) for weight in weights]
