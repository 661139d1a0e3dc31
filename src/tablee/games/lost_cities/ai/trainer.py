"""What `tablee train lost-cities` runs: self-play, then one pass over what was played."""

import numpy as np

from tablee.ai.layers import adam
from tablee.ai.training import Arrays
from tablee.ai.vectors import blocks
from tablee.games.lost_cities.ai import network
from tablee.games.lost_cities.ai.kernel import RNG, STATE_SIZE
from tablee.games.lost_cities.ai.learning import study
from tablee.games.lost_cities.ai.selfplay import new_lessons, practise, spar

GAMES_A_STEP = 200
BATCH = 512
RATE = 0.0012
GUIDED_GAMES = 15_000
MATCH_GAMES = 6_000


class LostCitiesTrainer:
    games = 1_600_000

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._net, self._gradient, self._mean, self._square = (
            blocks(network.NET_ROWS) for _array in range(4)
        )
        self._updates = 0
        self._desk = network.new_desk(self._net)
        self._state = np.zeros(STATE_SIZE, np.int64)
        self._lessons = new_lessons(GAMES_A_STEP * 200)
        self._randomise()

    def advance(self, played: int, progress: float) -> int:
        rng = np.random.default_rng([self._seed, played])
        self._state[RNG] = rng.integers(2**63)
        whim = 1 - 0.7 * progress
        guidance = 40 * max(0.0, 1 - played / GUIDED_GAMES) ** 3
        count = practise(self._state, self._desk, self._lessons, GAMES_A_STEP, whim, guidance)
        rate = RATE * (0.005 + (1 - progress) ** 1.5)
        for rows in np.array_split(rng.permutation(count), count // BATCH):
            study(self._net, self._gradient, self._desk.work, self._lessons, rows)
            self._updates += 1
            adam(self._net, self._gradient, self._mean, self._square, rate, self._updates)
        return GAMES_A_STEP

    def match(self) -> float:
        return spar(self._state, self._desk, MATCH_GAMES)

    def weights(self) -> Arrays:
        return {"net": self._net}

    def snapshot(self) -> Arrays:
        memory = {"mean": self._mean, "square": self._square, "updates": np.array(self._updates)}
        return self.weights() | memory

    def restore(self, snapshot: Arrays) -> None:
        self._net[:], self._updates = snapshot["net"], int(snapshot["updates"])
        self._mean[:], self._square[:] = snapshot["mean"], snapshot["square"]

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
