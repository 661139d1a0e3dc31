"""What `tablee train schotten-totten` runs. The value network also learns each stone's owner."""

from collections.abc import Sequence

import numpy as np

from tablee.ai.compiled.afterstates import Level, Workspace
from tablee.ai.compiled.network import Labels
from tablee.ai.compiled.vectors import Blocks
from tablee.ai.compiler import helper
from tablee.ai.facts import Inputs
from tablee.ai.rng import Words
from tablee.ai.training.selfplay import Matchup, Samples, traced
from tablee.ai.training.two_stages import TwoStageTrainer
from tablee.core.game import AnyGame
from tablee.games.schotten_totten.ai import network as nn
from tablee.games.schotten_totten.ai.afterstates import part_of
from tablee.games.schotten_totten.cards import STONES


@helper
def _label(
    _net: Blocks, state: Words, workspace: Workspace, index: int, _inputs: Inputs, labels: Labels
) -> None:
    for stone in range(STONES):
        part = part_of(state, workspace.moves[index], stone)
        labels[nn.OWNERS + stone] = workspace.own.chances[part]


class Trainer(TwoStageTrainer):
    games, value_games, point_worth = 9_000_000, 600_000, 0.008
    cooling_games, trace = 30_000, 0.7
    exploring, label = Level(noise=0.25), staticmethod(_label)

    def any_game(self, rng: np.random.Generator) -> AnyGame:
        return self.kind(claims="before-play" if rng.random() < 0.2 else "after-play")

    def policy_game(self, rng: np.random.Generator) -> AnyGame:
        claims = "before-play" if rng.random() < 0.15 else "after-play"
        return self.kind(claims=claims, rounds=3 if rng.random() < 0.1 else 1)

    def set_labels(self, samples: Samples, matchups: Sequence[Matchup]) -> None:
        """The stones learn by TD(λ) too. At the end, they stand as the last mover judged them."""
        super().set_labels(samples, matchups)
        chances, following = samples.labels[:, nn.OWNERS :], samples.following
        last = np.flatnonzero((following[:-1] > 0) & (following[1:] == 0))
        chances[following[last]], chances[following[last - 1]] = chances[last], 1 - chances[last]
        for stone in chances.T:
            errors = (stone[following] - stone) * (following > 0)
            stone += traced(samples, errors, self.trace)
