"""What `tablee train lost-cities` runs: self-play, and one pass of Adam over what was played."""

import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from tablee.ai.chance import Words
from tablee.ai.layers import adam
from tablee.ai.training import Arrays
from tablee.ai.vectors import Blocks, blocks
from tablee.games.lost_cities.ai import network
from tablee.games.lost_cities.ai.kernel import RNG, STATE_SIZE
from tablee.games.lost_cities.ai.learning import study
from tablee.games.lost_cities.ai.renewal import fresh_net, revive
from tablee.games.lost_cities.ai.selfplay import (
    Lessons,
    Recipe,
    new_lessons,
    own_rows,
    practise,
    spar,
)

PLAYERS = 2
"""Threads that play while one learns. The result is the same on any number of cores."""
SITTINGS = 10
SITTING_GAMES = 100
BATCH = 512
RATE = 0.0015
COOLING_GAMES = 30_000
"""The rate falls as the root of the games played, in these units: the targets are mostly noise."""
WARM_UP = 50
DECAY = 0.015
REVIVAL_GAMES = 20_000
GUIDED_GAMES = 10_000
DARING_GAMES = 30_000
MATCH_GAMES = 10_000


class LostCitiesTrainer:
    games = 3_000_000

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._net, self._gradient, self._mean, self._square, self._rival = (
            blocks(network.NET_ROWS) for _array in range(5)
        )
        self._updates = 0
        self._desk = network.new_desk(self._net)
        self._net[:] = fresh_net(np.random.default_rng(seed))

    def advance(self, played: int, progress: float) -> int:
        rate = RATE * (1.01 - progress) / math.sqrt(1 + played / COOLING_GAMES)
        if played % REVIVAL_GAMES == 0 and 0 < progress < 0.5:
            revive(self._net, self._square, np.random.default_rng([self._seed, played, 1]))
        starts = range(played, played + SITTINGS * SITTING_GAMES, SITTING_GAMES)
        with ThreadPoolExecutor(PLAYERS) as pool:
            sittings = [
                pool.submit(self._play, self._copy(), start, progress) for start in starts[:PLAYERS]
            ]
            for index in range(SITTINGS):
                lessons, order = sittings[index].result()
                if index + PLAYERS < SITTINGS:
                    start = starts[index + PLAYERS]
                    sittings.append(pool.submit(self._play, self._copy(), start, progress))
                self._learn(lessons, order, rate)
        return SITTINGS * SITTING_GAMES

    def match(self) -> float:
        # Rules of thumb alone would favour a young network that only knows how to beat them.
        if not self._rival.any():
            self._rival[:] = self._net
        rival = network.new_desk(self._rival)
        return spar(np.zeros(STATE_SIZE, np.int64), self._desk, rival, MATCH_GAMES)

    def weights(self) -> Arrays:
        return {"net": self._net}

    def snapshot(self) -> Arrays:
        memory = {"mean": self._mean, "square": self._square, "updates": np.array(self._updates)}
        return self.weights() | memory | {"rival": self._rival}

    def restore(self, snapshot: Arrays) -> None:
        self._net[:], self._updates = snapshot["net"], int(snapshot["updates"])
        self._mean[:], self._square[:] = snapshot["mean"], snapshot["square"]
        self._rival[:] = snapshot["rival"]

    def _learn(self, lessons: Lessons, order: Words, full_rate: float) -> None:
        for rows in np.array_split(order, len(order) // BATCH):
            study(self._net, self._gradient, self._desk.work, lessons, rows)
            self._updates += 1
            rate = full_rate * min(1.0, self._updates / WARM_UP)
            adam(self._net, self._gradient, self._mean, self._square, rate, self._updates)
        self._net *= 1 - DECAY * full_rate * len(order) / BATCH

    def _play(self, net: Blocks, played: int, progress: float) -> tuple[Lessons, Words]:
        """The lessons of one sitting, and an order to study them in."""
        rng = np.random.default_rng([self._seed, played])
        state = np.zeros(STATE_SIZE, np.int64)
        state[RNG] = rng.integers(2**63)
        lessons = new_lessons(SITTING_GAMES * 120)
        recipe = Recipe(
            whim=1 - 0.7 * progress,
            daring=4 - 3 * progress + 20 * math.exp(-played / DARING_GAMES),
            guidance=max(0.0, 1 - played / GUIDED_GAMES),
        )
        count = practise(state, network.new_desk(net), lessons, SITTING_GAMES, recipe)
        return lessons, rng.permutation(own_rows(lessons, count))

    def _copy(self) -> Blocks:
        net = blocks(network.NET_ROWS)
        net[:] = self._net
        return net
