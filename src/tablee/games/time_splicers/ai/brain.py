"""The bots of Time Splicers."""

from tablee.ai.generic import GenericBrain
from tablee.games.time_splicers.ai.greedy import GreedyPlayer, prospects


class TimeSplicersBrain(GenericBrain):
    def choose(self, view, level, seed, budget):
        if level == "random":
            return super().choose(view, level, seed, budget)
        return self.stand_in(view, seed)

    def stand_in(self, view, seed):
        return GreedyPlayer(self.game, seed, prospects).choose(view)

    def assess(self, view, seed, budget):
        return self._search(view, seed, 2000 * budget)
