"""Training from nothing by self-play: one network for every option and number of players."""

import numpy as np

from tablee.ai.layers import adam
from tablee.ai.learning import places_by_score
from tablee.ai.rng import Words
from tablee.ai.training import Arrays
from tablee.ai.vectors import blocks
from tablee.games.time_splicers.ai import codec, network
from tablee.games.time_splicers.ai import layout as at
from tablee.games.time_splicers.ai.learning import WORK_ROWS, Lessons, Recipe, learn, self_play
from tablee.games.time_splicers.ai.planning import Plans
from tablee.games.time_splicers.game import TimeSplicers

_TABLES, _GAMES_A_TABLE = 40, 5
_PLAYERS = (2, 2, 2, 2, 3, 3, 4, 4, 5, 6)
_UNUSUAL_SHARE = 0.25
_BATCH = 512
_RATE = 0.002
_MATCH_GAMES = 200
"""For each number of players."""
_RECIPE = Recipe(slip=0.03, trace=0.75, discount=0.98)


class TimeSplicersTrainer:
    games = 200_000

    def __init__(self, seed: int) -> None:
        self._seed = seed % 2**63
        self._arrays = {name: blocks(network.ROWS) for name in ("net", "mean", "square")}
        self._gradient, self._work = blocks(network.ROWS), blocks(WORK_ROWS)
        self._updates = 0
        self._plans = Plans.blank()
        longest = TimeSplicers(players=at.MOST_SEATS)
        most_games = max(_TABLES * _GAMES_A_TABLE, _MATCH_GAMES)
        self._lessons = Lessons.blank(2 * longest.max_turns * most_games)
        self.net = self._arrays["net"]
        self.net[:] = np.random.default_rng(self._seed).normal(0, 0.1, self.net.shape)
        self.net[: network.SECOND_LAYER] *= 0.3

    def advance(self, played: int, progress: float) -> int:
        rng = np.random.default_rng([self._seed, played])
        tables = [codec.blank_state(_any_game(rng)) for _table in range(_TABLES)]
        states = np.repeat(tables, _GAMES_A_TABLE, axis=0)
        count = self._play(
            states, int(rng.integers(2**63)), _RECIPE, np.zeros(len(states), np.int64)
        )
        rows = np.flatnonzero(self._lessons.counts[:count])
        mean, square = self._arrays["mean"], self._arrays["square"]
        rate = _RATE * (0.01 + (1 - progress) ** 2)
        for batch in np.array_split(rng.permutation(rows), 1 + len(rows) // _BATCH):
            learn(self.net, self._gradient, self._work, self._lessons, batch)
            self._updates += 1
            adam(self.net, self._gradient, mean, square, rate, self._updates)
        return len(states)

    def match(self) -> float:
        """Wins against greedy players: with two players, it soon wins too many to tell."""
        games = np.arange(_MATCH_GAMES)
        shares = []
        for players in range(2, at.MOST_SEATS + 1):
            states = np.tile(codec.blank_state(TimeSplicers(players=players)), (len(games), 1))
            seats = games % players
            self._play(states, players, _RECIPE._replace(slip=1e-6), ~(1 << seats))
            scores = states[:, at.CRYSTALS : at.CRYSTALS + players]
            won = places_by_score(scores) == 0
            shares.append(np.mean(won[games, seats] / won.sum(axis=1)))
        return float(np.mean(shares))

    def weights(self) -> Arrays:
        return {"net": self.net.astype(np.float16)}

    def snapshot(self) -> Arrays:
        return self._arrays | {"updates": np.array(self._updates)}

    def restore(self, snapshot: Arrays) -> None:
        for name, array in self._arrays.items():
            array[:] = snapshot[name]
        self._updates = int(snapshot["updates"])

    def _play(self, states: Words, seed: int, recipe: Recipe, greedy_seats: Words) -> int:
        seen, rng = np.empty(at.SIZE, np.int64), np.empty(1, np.int64)
        return self_play(
            self.net,
            blocks(network.ROWS),
            self._plans,
            states,
            seen,
            rng,
            seed,
            recipe,
            greedy_seats,
            self._lessons,
        )


def _any_game(rng: np.random.Generator) -> TimeSplicers:
    """Mostly the usual options. The network cannot tell more than 100 rounds from 100."""
    options = {"players": rng.choice(_PLAYERS)}
    if rng.random() < _UNUSUAL_SHARE:
        options["goal"], options["max_rounds"] = rng.integers(1, 16), 100 ** rng.uniform(0, 1.5)
        options["vortex"], options["freeze"] = rng.integers(0, 9, 2)
    return TimeSplicers(**{name: min(int(value), 100) for name, value in options.items()})
