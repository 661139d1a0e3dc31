"""Moves a second of random play: the kernels, on one thread and two, and the batch interface.

    python benchmarks/playouts.py [--peer COMMAND]

The peer's command plays random rounds of two-to-ten Lost Cities on one core, and prints its moves
a second as JSON: `{"compiled": …, "python": …}`, with its loop in compiled code and in Python.
A move is a card put down and a card drawn.
"""

import argparse
import json
import random
import shlex
import subprocess
import time
from collections import ChainMap
from collections.abc import Callable
from statistics import median

import numpy as np
from numpy.typing import NDArray

import tablee
from tablee.ai import compiler
from tablee.ai.rng import Words, below
from tablee.batch import Batch
from tablee.core.game import AnyGame

GAMES = {
    "lost-cities": {"rules": "two-to-ten"},
    "schotten-totten": {},
    "time-splicers": {"players": 4},
}
SECONDS = 0.5
REPEATS = 5
BATCH_SIZE = 1024
BATCH_STEPS = 600
COMPARED = {
    "kernel": ("readable rules", "peer, compiled"),
    "kernel, two threads": ("kernel",),
    "rollouts": ("readable rules", "kernel"),
    "batch": ("peer, from Python",),
}


Run = Callable[[], dict[str, float]]
"""One run, which gives moves a second by label."""


def timed(label: str, work: Callable[[], int]) -> Run:
    def run() -> dict[str, float]:
        start = time.perf_counter()
        return {label: work() / (time.perf_counter() - start)}

    return run


def readable(game: AnyGame) -> Run:
    def work() -> int:
        rng, moves = random.Random(0), 0
        while moves < 20_000:
            state = game.new(seed=moves)
            while legal := state.legal_moves():
                state.play(rng.choice(legal))
            moves += state.ply
        return moves

    return timed("readable rules", work)


def kernel(game: AnyGame, threads: int) -> Run:
    bots = ["random"] * game.players
    tablee.simulate(game, bots, 1)
    start = time.perf_counter()
    tablee.simulate(game, bots, 2000)
    games = round(2000 * threads * SECONDS / (time.perf_counter() - start))
    label = "kernel" if threads == 1 else "kernel, two threads"
    return timed(label, lambda: tablee.simulate(game, bots, games, threads=threads).moves)


def from_a_view(game: AnyGame) -> Run:
    """Rollouts from a position twenty random moves into a game."""
    state, bots = game.new(seed=1), ["random"] * game.players
    for _move in range(20):
        state.play(random.Random(state.ply).choice(state.legal_moves()))
    view = state.view(state.turn)
    games = round(5e6 / tablee.rollouts(game, view, bots, 100).moves * 100)
    return timed("rollouts", lambda: tablee.rollouts(game, view, bots, games).moves)


@compiler.kernel
def pick_actions(masks: NDArray[np.int8], actions: Words, rng: Words) -> None:
    for row in range(len(masks)):
        actions[row] = below(rng, masks.shape[1])
        while not masks[row, actions[row]]:
            actions[row] = below(rng, masks.shape[1])


def batch(game: AnyGame) -> Run:
    """A loop in Python: pick from the masks, then `step`, with its observations and rewards."""
    games = Batch(game, BATCH_SIZE, seed=0)
    actions, rng = np.zeros(BATCH_SIZE, np.int64), np.zeros(1, np.int64)

    def work() -> int:
        for _step in range(BATCH_STEPS):
            pick_actions(games.masks, actions, rng)
            games.step(actions)
        return BATCH_SIZE * BATCH_STEPS

    return timed("batch", work)


def peer(command: str) -> Run:
    def run() -> dict[str, float]:
        rates = json.loads(subprocess.check_output(shlex.split(command)))
        return {"peer, compiled": rates["compiled"], "peer, from Python": rates["python"]}

    return run


def compare(runs: list[Run]) -> None:
    """The runs take turns, so that a slow spell of the machine weighs on all alike."""
    rounds = [ChainMap(*[run() for run in runs]) for _repeat in range(REPEATS)]
    for label in reversed(list(rounds[0])):
        ratios = (
            f"{median(each[label] / each[base] for each in rounds):.2f}× {base}"
            for base in COMPARED.get(label, ())
            if base in rounds[0]
        )
        moves = median(each[label] for each in rounds)
        print(f"  {label:<24}{moves / 1e6:8.3f} M moves/s  {', '.join(ratios)}".rstrip())


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--peer", metavar="COMMAND", help="another Lost Cities engine")
    command = parser.parse_args().peer
    for name, options in GAMES.items():
        game = tablee.load(name, **options)
        print(game, flush=True)
        runs = [readable(game), kernel(game, 2), kernel(game, 1), from_a_view(game), batch(game)]
        compare([*runs, peer(command)] if command and name == "lost-cities" else runs)


if __name__ == "__main__":
    main()
