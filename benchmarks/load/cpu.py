"""Server CPU for each durable move, with every table moving as fast as it can.

Each of `tables` lanes plays `games` whole games, one after the other. All are set up beforehand.
The measure runs from the end of the warm-up until the first lane has no game left.

A peer is a command that does the same to its own server. It reads TABLES, GAMES and WARM_UP_MOVES
from its environment, and prints `{"moves": …, "cpu_seconds": …, "seconds": …}` on its last line.
"""

import asyncio
import json
import os
import shlex
import subprocess
import time

from benchmarks.load.clients import cpu_seconds, open_tables

WARM_UP_MOVES_A_TABLE = 25


async def measure(site, lanes, games, lean):
    tables = await open_tables(site.ports, lanes * games, lean)
    moves, start = 0, None

    def reading():
        return {
            "moves": moves,
            "cpu_seconds": cpu_seconds(site.processes),
            "seconds": time.monotonic(),
        }

    async def play(lane):
        nonlocal moves, start
        for table in lane:
            while not table.over:
                await table.move()
                moves += 1
                if moves == WARM_UP_MOVES_A_TABLE * lanes:
                    start = reading()

    tasks = [asyncio.create_task(play(tables[lane::lanes])) for lane in range(lanes)]
    done, running = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    end = reading()
    for task in running:
        task.cancel()
    for table in tables:
        table.hang_up()
    for task in done:
        task.result()
    return {name: end[name] - start[name] for name in end}


def measure_peer(command, lanes, games):
    sizes = {"TABLES": lanes, "GAMES": games, "WARM_UP_MOVES": WARM_UP_MOVES_A_TABLE * lanes}
    environment = os.environ | {name: str(size) for name, size in sizes.items()}
    output = subprocess.check_output(shlex.split(command), env=environment, timeout=600)
    return json.loads(output.splitlines()[-1])


def report(name, result):
    """Print a result, and return its microseconds a move."""
    cost = 1e6 * result["cpu_seconds"] / result["moves"]
    print(
        f"{name}: {cost:.0f} µs of CPU a move; {result['moves']:,} moves at "
        f"{result['moves'] / result['seconds']:,.0f} a second, "
        f"using {result['cpu_seconds'] / result['seconds']:.0%} of a core",
        flush=True,
    )
    return cost
