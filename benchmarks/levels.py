"""How often does each level beat the one below, at a table of two? The arena measures the expert.

python -m benchmarks.levels [--games N]
"""

import argparse
from itertools import pairwise

import numpy as np

import tablee
from tablee.ai.bots.levels import LADDER
from tablee.ai.research.intervals import Estimate, estimate_rate
from tablee.core.game import AnyGame


def duel(game: AnyGame, stronger: str, weaker: str, deals: int) -> Estimate:
    """Each deal is played from both seats, and a tie counts half."""
    first = tablee.simulate(game, [stronger, weaker], deals, seed=1).scores
    second = tablee.simulate(game, [weaker, stronger], deals, seed=1).scores
    signs = np.sign(first[:, 0] - first[:, 1]) + np.sign(second[:, 1] - second[:, 0])
    return estimate_rate((signs / 4 + 0.5).tolist(), 2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=4000)
    games = parser.parse_args().games
    for name in tablee.game_names():
        for weaker, stronger in pairwise(LADDER[:-1]):
            rate = duel(tablee.load(name), stronger, weaker, games // 2)
            interval = f"{rate.low:.1%} to {rate.high:.1%}"
            print(f"{name}: {stronger} against {weaker}: {rate.mean:.1%} ({interval})", flush=True)


if __name__ == "__main__":
    main()
