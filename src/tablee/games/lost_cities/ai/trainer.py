"""What `tablee train lost-cities` runs: one network learns the game, then two copies specialise."""

import math

import numpy as np

from tablee.ai.training import Arrays
from tablee.ai.vectors import blocks
from tablee.games.lost_cities.ai.kernel import SIZE
from tablee.games.lost_cities.ai.network import NET_ROWS, Desks, new_desk
from tablee.games.lost_cities.ai.pupil import Pupil
from tablee.games.lost_cities.ai.renewal import fresh_net
from tablee.games.lost_cities.ai.selfplay import MIXED, Company, Recipe, spar

TOGETHER = 0.8
"""The share of a run that comes before the copies part."""
SPECIALITIES = {"reckless": Company(0.75, 0.8), "careful": Company(0.15, 0.3)}
RATE, SPECIAL_RATE = 0.0015, 0.0002
COOLING_GAMES = 30_000
"""The rate falls as the root of the games played, in these units: the targets are mostly noise."""
REVIVAL_GAMES = 20_000
GUIDED_GAMES = 10_000
DARING_GAMES = 30_000
MATCH_GAMES = 10_000


class LostCitiesTrainer:
    games = 3_750_000

    def __init__(self, seed: int) -> None:
        self._pupils = {opponent: Pupil(seed) for opponent in Desks._fields}
        self._rival = blocks(NET_ROWS)
        for pupil in self._pupils.values():
            pupil.net[:] = fresh_net(np.random.default_rng(seed))

    def advance(self, played: int, progress: float) -> int:
        if progress < TOGETHER:
            return self._learn_the_game(played, progress / TOGETHER)
        return self._specialise(played, (progress - TOGETHER) / (1 - TOGETHER))

    def match(self) -> float:
        # Rules of thumb alone would favour a young network that only knows how to beat them.
        if not self._rival.any():
            self._rival[:] = self._pupils["careful"].net
        desks = Desks(*(pupil.desk for pupil in self._pupils.values()))
        return spar(np.zeros(SIZE, np.int64), desks, new_desk(self._rival), MATCH_GAMES)

    def weights(self) -> Arrays:
        return {opponent: pupil.net for opponent, pupil in self._pupils.items()}

    def snapshot(self) -> Arrays:
        return {"rival": self._rival} | {
            f"{opponent}.{name}": array
            for opponent, pupil in self._pupils.items()
            for name, array in pupil.snapshot().items()
        }

    def restore(self, snapshot: Arrays) -> None:
        self._rival[:] = snapshot["rival"]
        for opponent, pupil in self._pupils.items():
            pupil.restore({name: snapshot[f"{opponent}.{name}"] for name in pupil.snapshot()})

    def _learn_the_game(self, played: int, progress: float) -> int:
        pupil, twin = self._pupils.values()
        if played % REVIVAL_GAMES == 0 and 0 < progress < 0.5:
            pupil.revive(played)
        recipe = Recipe(
            MIXED,
            whim=1 - 0.7 * progress,
            daring=4 - 3 * progress + 20 * math.exp(-played / DARING_GAMES),
            guidance=max(0.0, 1 - played / GUIDED_GAMES),
        )
        rate = RATE * (1.01 - progress) / math.sqrt(1 + played / COOLING_GAMES)
        games = pupil.train(played, recipe, rate)
        twin.restore(pupil.snapshot())
        return games

    def _specialise(self, played: int, progress: float) -> int:
        games, left = 0, 1.03 - progress
        for opponent, pupil in self._pupils.items():
            recipe = Recipe(SPECIALITIES[opponent], 0.3 + 0.2 * left, 1 + left, guidance=0.0)
            games += pupil.train(played + games, recipe, SPECIAL_RATE * left)
        return games
