"""What `tablee train lost-cities` runs: self-play, and one pass of Adam over what was played."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from tablee.ai.chance import Words
from tablee.ai.layers import adam
from tablee.ai.training import Arrays
from tablee.ai.vectors import Blocks, blocks
from tablee.games.lost_cities.ai import network
from tablee.games.lost_cities.ai.kernel import RNG, STATE_SIZE
from tablee.games.lost_cities.ai.learning import study
from tablee.games.lost_cities.ai.selfplay import Lessons, new_lessons, practise, spar

PLAYERS = 2
"""Threads that play while one learns. The result is the same on any number of cores."""
SITTINGS = 10
SITTING_GAMES = 100
BATCH = 512
RATE = 0.0012
GUIDED_GAMES = 15_000
MATCH_GAMES = 4_000


class LostCitiesTrainer:
    games = 1_200_000

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._net, self._gradient, self._mean, self._square = (
            blocks(network.NET_ROWS) for _array in range(4)
        )
        self._updates = 0
        self._desk = network.new_desk(self._net)
        self._randomise()

    def advance(self, played: int, progress: float) -> int:
        rate = RATE * (0.005 + (1 - progress) ** 1.5)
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
                for rows in np.array_split(order, len(order) // BATCH):
                    study(self._net, self._gradient, self._desk.work, lessons, rows)
                    self._updates += 1
                    adam(self._net, self._gradient, self._mean, self._square, rate, self._updates)
        return SITTINGS * SITTING_GAMES

    def match(self) -> float:
        return spar(np.zeros(STATE_SIZE, np.int64), self._desk, MATCH_GAMES)

    def weights(self) -> Arrays:
        return {"net": self._net}

    def snapshot(self) -> Arrays:
        memory = {"mean": self._mean, "square": self._square, "updates": np.array(self._updates)}
        return self.weights() | memory

    def restore(self, snapshot: Arrays) -> None:
        self._net[:], self._updates = snapshot["net"], int(snapshot["updates"])
        self._mean[:], self._square[:] = snapshot["mean"], snapshot["square"]

    def _play(self, net: Blocks, played: int, progress: float) -> tuple[Lessons, Words]:
        """The lessons of one sitting, and an order to study them in."""
        rng = np.random.default_rng([self._seed, played])
        state = np.zeros(STATE_SIZE, np.int64)
        state[RNG] = rng.integers(2**63)
        lessons = new_lessons(SITTING_GAMES * 120)
        whim = 1 - 0.7 * progress
        guidance = 40 * max(0.0, 1 - played / GUIDED_GAMES) ** 3
        count = practise(state, network.new_desk(net), lessons, SITTING_GAMES, whim, guidance)
        return lessons, rng.permutation(count)

    def _copy(self) -> Blocks:
        net = blocks(network.NET_ROWS)
        net[:] = self._net
        return net

    def _randomise(self) -> None:
        rng = np.random.default_rng(self._seed)
        for start, end, deviation in (
            (network.FACT, network.AMOUNT, 0.05),
            (network.AMOUNT, network.COLOUR_CONTEXT, 0.15),
            (network.EMBED, network.BELIEF, 0.05),
            (network.HEAD, network.HEAD_BIAS, 0.12),
            (network.GAIN, network.SPREAD, 0.05),
        ):
            self._net[start:end] = rng.normal(0, deviation, self._net[start:end].shape)
