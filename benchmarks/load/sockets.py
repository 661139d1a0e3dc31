"""Memory with many sockets open, and how long a move takes to reach the opponent meanwhile."""

import asyncio
import gc
import statistics
import time
from collections import deque

from benchmarks.load.clients import cpu_seconds, open_tables

# Positions are larger in the middle of a game than at its start.
OPENING_MOVES = 16
OPENING_LANES = 200


async def measure(site, count, rate, seconds, lean):
    """A run's figures, by their units."""
    process = site.processes[0]
    empty = process.memory_info().rss
    tables = await open_tables(site.ports, count, lean)
    await asyncio.gather(*(_open(tables[lane::OPENING_LANES]) for lane in range(OPENING_LANES)))
    # A pause of this process would pass for the server's.
    gc.collect()
    gc.disable()
    began, cpu_before = time.monotonic(), cpu_seconds([process])
    delays = await _play_steadily(tables, rate, seconds)
    took, cpu = time.monotonic() - began, cpu_seconds([process]) - cpu_before
    memory = process.memory_info().rss
    for table in tables:
        table.hang_up()

    cuts = statistics.quantiles(delays, n=100)
    print(f"{2 * count:,} sockets, and {len(delays) / took:,.0f} moves a second for {took:.0f} s")
    return {
        "MB when empty": empty / 1e6,
        "MB": memory / 1e6,
        "% of a core": 100 * cpu / took,
        "ms, median": 1000 * cuts[49],
        "ms, p99": 1000 * cuts[98],
        "ms, worst": 1000 * max(delays),
    }


async def _open(tables):
    for table in tables:
        for _move in range(OPENING_MOVES):
            await table.move()


async def _play_steadily(tables, rate, seconds):
    """Send moves on schedule whether or not the earlier ones have been answered."""
    idle, delays = deque(tables), []

    async def move(table):
        delays.append(await table.move())
        if not table.over:
            idle.append(table)

    began = time.monotonic()
    async with asyncio.TaskGroup() as group:
        for number in range(rate * seconds):
            if (early := began + number / rate - time.monotonic()) > 0:
                await asyncio.sleep(early)
            if not idle:
                raise RuntimeError("No table is free to move: use more tables, or a lower rate.")
            group.create_task(move(idle.popleft()))
    return delays
