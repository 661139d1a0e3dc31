"""Training for a game with a policy network: first its value network by TD(λ), then the policy."""

import math
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from tablee.ai.compiled.weights import Arrays
from tablee.ai.rng import Words
from tablee.ai.training.policy_games import GameRows
from tablee.ai.training.trainer import SelfPlayTrainer
from tablee.core.game import AnyGame

if TYPE_CHECKING:
    from tablee.ai.training.ppo import PolicyLearner


class TwoStageTrainer(SelfPlayTrainer):
    value_games: float
    """The length of the first stage. A run that is no longer than this trains no policy."""
    point_worth: float
    """The policy's utility for a point of lead. It keeps play sensible once the result is sure."""

    _has_policy = False

    def policy_game(self, rng: np.random.Generator) -> AnyGame:
        """The options of a game of the second stage, which may have several rounds."""
        return self.any_game(rng)

    def move_costs(self, rows: GameRows, moves: Words) -> np.ndarray:
        """The utility to take from the move about to be made in each game."""
        return np.zeros(len(moves))

    @cached_property
    def policy(self) -> "PolicyLearner":
        from tablee.ai.training.ppo import PolicyLearner

        return PolicyLearner(self, self.learner.net)

    def advance(self, played: int, progress: float) -> int:
        if played < self.value_games:
            return super().advance(played, max(progress, played / self.value_games))
        self._has_policy, length = True, played / progress - self.value_games
        return self.policy.learn((played - self.value_games) / length)

    def match(self) -> float:
        return self.policy.match(self.rival) if self._has_policy else super().match()

    def weights(self) -> Arrays:
        own = {"policy": self.policy.weights().astype(np.float16)} if self._has_policy else {}
        return super().weights() | own

    def snapshot(self) -> Arrays:
        own = self.policy.snapshot() if self._has_policy else {}
        return super().snapshot() | own | {"has_two_stages": np.array(self.value_games != math.inf)}

    def restore(self, snapshot: Arrays) -> None:
        super().restore(snapshot)
        self._has_policy = "policy.net" in snapshot
        if not (self._has_policy or snapshot.get("has_two_stages")):
            # An earlier release began this run, and it was all for the value network.
            self.value_games = math.inf
        if self._has_policy:
            self.policy.restore(snapshot)
