"""One set of weights in training: it plays, and makes one pass of Adam over what it played."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from tablee.ai.layers import adam
from tablee.ai.rng import Words
from tablee.ai.training import Arrays
from tablee.ai.vectors import Blocks, blocks
from tablee.games.lost_cities.ai.kernel import RNG, SIZE
from tablee.games.lost_cities.ai.learning import study
from tablee.games.lost_cities.ai.network import NET_ROWS, copy_net, new_desk
from tablee.games.lost_cities.ai.renewal import revive
from tablee.games.lost_cities.ai.selfplay import Lessons, Recipe, new_lessons, own_rows, practise

PLAYERS = 2
"""Threads that play while one learns. The result is the same on any number of cores."""
SITTINGS = 10
SITTING_GAMES = 100
BATCH = 512
WARM_UP = 50
DECAY = 0.015


class Pupil:
    def __init__(self, seed: int) -> None:
        self._seed = seed
        self.net, self._gradient, self._mean, self._square = (
            blocks(NET_ROWS) for _array in range(4)
        )
        self._updates = 0
        self.desk = new_desk(self.net)

    def train(self, played: int, recipe: Recipe, rate: float) -> int:
        """Play and learn for a few sittings; return how many games. `played` picks the deals."""
        starts = range(played, played + SITTINGS * SITTING_GAMES, SITTING_GAMES)
        with ThreadPoolExecutor(PLAYERS) as pool:
            sittings = [
                pool.submit(self._play, copy_net(self.net), start, recipe)
                for start in starts[:PLAYERS]
            ]
            for index in range(SITTINGS):
                lessons, order = sittings[index].result()
                if index + PLAYERS < SITTINGS:
                    start = starts[index + PLAYERS]
                    sittings.append(pool.submit(self._play, copy_net(self.net), start, recipe))
                self._learn(lessons, order, rate)
        return SITTINGS * SITTING_GAMES

    def revive(self, played: int) -> None:
        revive(self.net, self._square, np.random.default_rng([self._seed, played, 1]))

    def snapshot(self) -> Arrays:
        updates = np.array(self._updates)
        return {"net": self.net, "mean": self._mean, "square": self._square, "updates": updates}

    def restore(self, snapshot: Arrays) -> None:
        self.net[:], self._updates = snapshot["net"], int(snapshot["updates"])
        self._mean[:], self._square[:] = snapshot["mean"], snapshot["square"]

    def _learn(self, lessons: Lessons, order: Words, full_rate: float) -> None:
        for rows in np.array_split(order, max(1, len(order) // BATCH)):
            study(self.net, self._gradient, self.desk.work, lessons, rows)
            self._updates += 1
            rate = full_rate * min(1.0, self._updates / WARM_UP)
            adam(self.net, self._gradient, self._mean, self._square, rate, self._updates)
        self.net *= 1 - DECAY * full_rate * len(order) / BATCH

    def _play(self, net: Blocks, played: int, recipe: Recipe) -> tuple[Lessons, Words]:
        """The lessons of one sitting, and an order to study them in."""
        rng = np.random.default_rng([self._seed, played])
        state = np.zeros(SIZE, np.int64)
        state[RNG] = rng.integers(2**63)
        lessons = new_lessons(SITTING_GAMES * 120)
        count = practise(state, new_desk(net), lessons, SITTING_GAMES, recipe)
        return lessons, rng.permutation(own_rows(lessons, count))
