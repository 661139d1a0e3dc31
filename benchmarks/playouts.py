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
from collections.abc import Callable
from statistics import median

import numpy as np
from numpy.typing import NDArray

import tablee
from tablee.ai import compiler
from tablee.ai.rng import Words, below
from tablee.batch import Batch
from tablee.core.game import AnyGame

GAMES = {"lost-cities": {"rules": "two-to-ten"}, "time-splicers": {"players": 4}}
SECONDS = 0.5
REPEATS = 5
BATCH_SIZE = 1024
BATCH_STEPS = 600


def rate(work: Callable[[], int]) -> float:
    """The median of a few runs."""
    rates = []
    for _repeat in range(REPEATS):
        start = time.perf_counter()
        rates.append(work() / (time.perf_counter() - start))
    return median(rates)


def readable(game: AnyGame) -> float:
    def work() -> int:
        rng, moves = random.Random(0), 0
        while moves < 20_000:
            state = game.new(seed=moves)
            while legal := state.legal_moves():
                state.play(rng.choice(legal))
            moves += state.ply
        return moves

    return rate(work)


def kernel(game: AnyGame, threads: int) -> float:
    bots = ["random"] * game.players
    tablee.simulate(game, bots, 1)
    start = time.perf_counter()
    tablee.simulate(game, bots, 2000)
    games = round(2000 * threads * SECONDS / (time.perf_counter() - start))
    return rate(lambda: tablee.simulate(game, bots, games, threads=threads).moves)


def from_a_view(game: AnyGame) -> float:
    """Rollouts from a position twenty random moves into a game."""
    state, bots = game.new(seed=1), ["random"] * game.players
    for _move in range(20):
        state.play(random.Random(state.ply).choice(state.legal_moves()))
    view = state.view(state.turn)
    games = round(5e6 / tablee.rollouts(game, view, bots, 100).moves * 100)
    return rate(lambda: tablee.rollouts(game, view, bots, games).moves)


@compiler.kernel
def pick_actions(masks: NDArray[np.int8], actions: Words, rng: Words) -> None:
    for row in range(len(masks)):
        actions[row] = below(rng, masks.shape[1])
        while not masks[row, actions[row]]:
            actions[row] = below(rng, masks.shape[1])


def batch(game: AnyGame) -> float:
    """A loop in Python: pick from the masks, then `step`, with its observations and rewards."""
    games = Batch(game, BATCH_SIZE, seed=0)
    actions, rng = np.zeros(BATCH_SIZE, np.int64), np.zeros(1, np.int64)

    def work() -> int:
        for _step in range(BATCH_STEPS):
            pick_actions(games.masks, actions, rng)
            games.step(actions)
        return BATCH_SIZE * BATCH_STEPS

    return rate(work)


def peer_rates(command: str) -> dict[str, float]:
    runs = [json.loads(subprocess.check_output(shlex.split(command))) for _run in range(REPEATS)]
    return {loop: median(run[loop] for run in runs) for loop in ("compiled", "python")}


def show(label: str, moves: float, *ratio: tuple[float, str]) -> None:
    against = ", ".join(f"{moves / base:.2f}× {name}" for base, name in ratio)
    print(f"  {label:<24}{moves / 1e6:8.3f} M moves/s  {against}".rstrip(), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--peer", metavar="COMMAND", help="another Lost Cities engine")
    peer = parser.parse_args().peer
    for name, options in GAMES.items():
        game = tablee.load(name, **options)
        print(game)
        plain, one, stepped = readable(game), kernel(game, 1), batch(game)
        show("readable rules", plain)
        show("kernel", one, (plain, "readable"))
        show("kernel, two threads", kernel(game, 2), (one, "one thread"))
        show("rollouts", from_a_view(game), (plain, "readable"), (one, "kernel"))
        show("batch", stepped)
        if peer and name == "lost-cities":
            theirs = peer_rates(peer)
            show("peer, compiled loop", theirs["compiled"])
            show("peer, from Python", theirs["python"])
            show("kernel", one, (theirs["compiled"], "the peer's compiled loop"))
            show("batch", stepped, (theirs["python"], "the peer from Python"))


if __name__ == "__main__":
    main()
