"""What `tablee train time-splicers` runs: one network for every option and number of players."""

import numpy as np

from tablee.ai.compiled.afterstates import Level
from tablee.ai.training.selfplay import Matchup
from tablee.ai.training.trainer import SelfPlayTrainer
from tablee.core.game import AnyGame
from tablee.games.time_splicers.ai.levels import Style

_PLAYERS = {2: 0.6, 3: 0.16, 4: 0.12, 5: 0.06, 6: 0.06}
"""The share of games with each number."""
_UNUSUAL_SHARE = 0.2
_GREEDY = Level(noise=1e-6, style=Style(network=0.0, greed=1.0))


class Trainer(SelfPlayTrainer):
    games = 500_000
    discount = 0.98
    exploring = Level(noise=0.03, style=Style())

    def any_game(self, rng: np.random.Generator) -> AnyGame:
        """Mostly the usual options. The network cannot tell more than 100 rounds from 100."""
        options = {"players": rng.choice(list(_PLAYERS), p=list(_PLAYERS.values()))}
        if rng.random() < _UNUSUAL_SHARE:
            options["goal"], options["max_rounds"] = rng.integers(1, 16), 100 ** rng.uniform(0, 1.5)
            options["vortex"], options["freeze"] = rng.integers(0, 9, 2)
        return self.kind(**{name: min(int(value), 100) for name, value in options.items()})

    def match_game(self, rng: np.random.Generator) -> Matchup:
        """Against greedy players, at tables of any size: with two, it soon wins nearly all."""
        game = self.kind(players=int(rng.choice(self.kind.player_counts)))
        return Matchup(game, Level(style=Style()), _GREEDY, ~(1 << int(rng.integers(game.players))))
