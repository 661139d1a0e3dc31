"""Run from the repository's root: `python -m benchmarks.costs`. It fails on a steep cost."""

import asyncio
import gc
import os
import resource
import sys
import tempfile
import time
import tracemalloc
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import cache, partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

import typer

from benchmarks.costs import club, commands, deals, routes, sockets
from benchmarks.costs.world import World
from tablee.cli.main import build_app

SCALE = 10
MOST_GROWTH = 15


class Cost(NamedTuple):
    """Seconds of CPU in all and on the main thread, and the peak of new memory."""

    cpu: float
    on_loop: float
    memory: float


def main(only: str = "", runs: int = 3):
    """Measure the cases whose names contain `only`, at both sizes in turn."""
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 4096), hard))
    cases = routes.CASES | club.CASES | deals.CASES | sockets.CASES | commands.CASES
    print(f"{'':58}{'ms':>8}{'ms at 10×':>11}{'on loop':>9}{'CPU':>7}{'memory':>8}")
    failed = []
    with tempfile.TemporaryDirectory() as scratch, asyncio.Runner() as runner:
        worlds = [runner.run(World(Path(scratch, str(n)), n).build()) for n in (1, SCALE)]
        gc.freeze()
        # Those that add to a world come last, so that the others find it as it was built.
        for name in sorted(cases, key=lambda name: not name.startswith("GET")):
            if only in name and not _report(name, *_compare(runner, cases[name], worlds, runs)):
                failed.append(name)
        for world in worlds:
            runner.run(world.close())
    sys.exit(f"Past {MOST_GROWTH} times the cost: {'; '.join(failed)}" if failed else 0)


def _compare(runner, case, worlds, runs):
    measure = partial(_measure, runner, case)
    # The first run of all pays for imports and for filling caches.
    measure(worlds[0])
    timed = [[measure(world) for world in worlds] for _run in range(runs)]
    medians = [Cost(*map(median, zip(*costs, strict=True))) for costs in zip(*timed, strict=True)]
    return [
        cost._replace(memory=measure(world, traced=True).memory)
        for cost, world in zip(medians, worlds, strict=True)
    ]


def _measure(runner, case, world, traced=False):
    action = runner.run(case(world))
    gc.collect()
    with _tracing(traced):
        began, began_here = time.process_time(), time.thread_time()
        if isinstance(action, list):
            _command(action)
        else:
            runner.run(action())
        cpu, here = time.process_time() - began, time.thread_time() - began_here
        memory = tracemalloc.get_traced_memory()[1]
    runner.run(world.leftovers.aclose())
    return Cost(cpu, 0 if isinstance(action, list) else here, memory)


@contextmanager
def _tracing(on):
    """As in the server, no collection comes in the middle of a request."""
    gc.disable()
    if on:
        tracemalloc.start()
    try:
        yield
    finally:
        tracemalloc.stop()
        gc.enable()


_app = cache(lambda: typer.main.get_command(build_app()))


def _command(arguments):
    with Path(os.devnull).open("w") as sink, redirect_stdout(sink), redirect_stderr(sink):
        _app()(list(map(str, arguments)), standalone_mode=False)


def _report(name, usual, large):
    """Print a line, and return whether the case is within its limit."""
    cpu, memory = large.cpu / usual.cpu, large.memory / usual.memory
    times = f"{1000 * usual.cpu:8.1f}{1000 * large.cpu:11.1f}{1000 * large.on_loop:9.1f}"
    print(f"{name:58}{times}{cpu:6.1f}×{memory:7.1f}×", flush=True)
    return max(cpu, memory) <= MOST_GROWTH


if __name__ == "__main__":
    typer.run(main)
