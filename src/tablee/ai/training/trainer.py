"""Training by self-play, for any game with a kernel.

One step: play some games, label their afterstates by TD(λ), and make one pass of Adam over them.
A game that departs from a default subclasses this, as `Trainer` in its `training.py`.
"""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from tablee.ai.compiled.afterstates import CHANCE, LEAD, UTILITY, Level
from tablee.ai.compiled.kit import Kit
from tablee.ai.compiled.policy import policy_of
from tablee.ai.compiled.vectors import Blocks, aligned, blocks
from tablee.ai.compiled.weights import Arrays
from tablee.ai.rng import Words
from tablee.ai.training.selfplay import Matchup, Samples, no_labels, play_games, td_errors, traced
from tablee.core.errors import TableeError
from tablee.core.game import AnyGame
from tablee.core.text import Text

if TYPE_CHECKING:
    from tablee.ai.training.optimiser import Learner

ACTORS = 2
"""Threads that play while one learns. The result is the same on any number of cores."""
STEPS, STEP_GAMES = 10, 100
"""In one call of `advance`."""
RECYCLING_GAMES = 20_000


class SelfPlayTrainer:
    games = 100_000
    match_games = 1000
    peak_rate, cooling_games = 0.002, 100_000
    trace = 0.75
    """The λ of TD(λ)."""
    discount = 1.0
    """What is left of a utility after a round. Below 1, waiting costs something."""
    exploring = Level(noise=0.05)
    precision: type[np.floating] = np.float16
    """That of the weights that are shipped."""
    label: Callable[..., None] = staticmethod(no_labels)
    """Compiled, `(net, state, workspace, index, inputs, labels)`: note what only the true state
    can tell of a move about to be made, for `set_labels`.
    """

    def __init__(self, kit: Kit, kind: type[AnyGame], seed: int) -> None:
        self.kit, self.kind, self.seed = kit, kind, seed % 2**63
        self.network = policy_of(kit).network
        self._rival = blocks(self.network.rows)

    @cached_property
    def learner(self) -> "Learner":
        """Only this needs PyTorch, so games can be played and labelled without it."""
        from tablee.ai.training.optimiser import Learner

        return Learner(self.kit, self.seed)

    def any_game(self, rng: np.random.Generator) -> AnyGame:
        """One set of weights serves all the options, but the usual ones matter most."""
        varied = self.kind.declared_options if rng.random() < 0.5 else ()
        return self.kind(**{o.name: o.choices[int(rng.integers(len(o.choices)))] for o in varied})

    def matchup(self, rng: np.random.Generator, played: int, progress: float) -> Matchup:
        """The next game to learn from."""
        return Matchup(self.any_game(rng), self.exploring, self.exploring)

    def match_game(self, rng: np.random.Generator) -> Matchup:
        """A game of the match. The partner has the weights of the run's first checkpoint."""
        game, plain = self.any_game(rng), self.exploring._replace(noise=0.0)
        return Matchup(game, plain, plain, ~(1 << int(rng.integers(game.players))))

    def rate(self, played: int, progress: float) -> float:
        """It falls as the root of the games played, since targets are mostly noise, and to 0."""
        return self.peak_rate * (1.01 - progress) / math.sqrt(1 + played / self.cooling_games)

    def set_labels(self, samples: Samples, matchups: Sequence[Matchup]) -> None:
        if (most := samples.inputs[:, 0].max()) >= self.network.inputs:
            raise TableeError(Text(f"A position has {most} facts, so MOST_FACTS is too small."))
        for column, discount in (UTILITY, self.discount), (CHANCE, 1.0), (LEAD, 1.0):
            errors = td_errors(samples, column, discount)
            targets = samples.values[:, column] + traced(samples, errors, self.trace, discount)
            scaled = targets / self.network.lead_unit if column == LEAD else targets.clip(0, 1)
            samples.labels[:, column] = scaled

    def advance(self, played: int, progress: float) -> int:
        learner, rate = self.learner, self.rate(played, progress)
        if played % RECYCLING_GAMES == 0 and 0 < progress < 0.4:
            learner.recycle_dormant_units(np.random.default_rng([self.seed, played, 1]))
        starts = range(played, played + STEPS * STEP_GAMES, STEP_GAMES)
        with ThreadPoolExecutor(ACTORS) as pool:
            # An actor has the weights from ACTORS steps before, whichever thread is the quicker.
            steps = [
                pool.submit(self.sample, aligned(learner.net), start, progress)
                for start in starts[:ACTORS]
            ]
            for start in starts:
                samples, order = steps.pop(0).result()
                if (later := start + ACTORS * STEP_GAMES) in starts:
                    net = aligned(learner.net)
                    steps.append(pool.submit(self.sample, net, later, progress))
                learner.learn(samples.inputs, samples.labels, order, rate)
        return STEPS * STEP_GAMES

    def sample(self, net: Blocks, played: int, progress: float) -> tuple[Samples, Words]:
        """One step's labelled samples, and an order in which to learn them."""
        rng = np.random.default_rng([self.seed, played])
        matchups = [self.matchup(rng, played, progress) for _game in range(STEP_GAMES)]
        samples = self._play((net, net), matchups, rng)
        self.set_labels(samples, matchups)
        return samples, rng.permutation(np.flatnonzero(samples.is_trainable))

    @property
    def rival(self) -> Blocks:
        """The weights that matches are played against: those at the run's first match."""
        if not self._rival.any():
            self._rival[:] = self.learner.net
        return self._rival

    def match(self) -> float:
        rng, shares = np.random.default_rng(0), []
        for first in range(0, self.match_games, STEP_GAMES):
            count = min(STEP_GAMES, self.match_games - first)
            matchups = [self.match_game(rng) for _game in range(count)]
            samples = self._play((self.learner.net, self.rival), matchups, rng)
            seats = [(each, seat) for each in matchups for seat in range(each.game.players)]
            is_own = [not (each.partner_seats >> seat) & 1 for each, seat in seats]
            shares += samples.values[samples.following == 0, CHANCE][is_own].tolist()
        return float(np.mean(shares))

    def weights(self) -> Arrays:
        return {"net": self.learner.net.astype(self.precision)}

    def snapshot(self) -> Arrays:
        return {"rival": self._rival} | self.learner.snapshot()

    def restore(self, snapshot: Arrays) -> None:
        if "rival" in snapshot:
            self._rival = self.network.restored(snapshot, "rival")
        self.learner.restore(snapshot)

    def _play(
        self, nets: tuple[Blocks, Blocks], matchups: Sequence[Matchup], rng: np.random.Generator
    ) -> Samples:
        seeds = rng.integers(2**63, size=len(matchups)).tolist()
        return play_games(self.kit, self.label, nets, matchups, seeds)
