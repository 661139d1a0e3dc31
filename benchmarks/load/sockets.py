"""Memory with many sockets open, and how long a move takes to reach the opponent meanwhile."""

import asyncio
import gc
import statistics
import time
from collections import deque

import psutil

from benchmarks.load.clients import cpu_seconds, open_tables

# Positions are larger in the middle of a game than at its start.
OPENING_MOVES = 16
OPENING_LANES = 200


async def measure(server, count, rate, seconds):
    process = psutil.Process(server.pid)
    empty = process.memory_info().rss
    tables = await open_tables(server.port, count)
    await asyncio.gather(*(_open(tables[lane::OPENING_LANES]) for lane in range(OPENING_LANES)))
    # A pause of this process would pass for the server's.
    gc.collect()
    gc.disable()
    began, cpu_before = time.monotonic(), cpu_seconds(process)
    delays = await _play_steadily(tables, rate, seconds)
    took, cpu = time.monotonic() - began, cpu_seconds(process) - cpu_before
    memory = process.memory_info().rss
    for table in tables:
        table.hang_up()

    cuts = statistics.quantiles(delays, n=100)
    print(f"{2 * count:,} sockets on {count:,} tables: {memory / 1e6:.0f} MB", end=" ")
    print(f"({empty / 1e6:.0f} MB when empty)")
    print(f"{len(delays) / took:,.0f} moves a second for {took:.0f} s,", end=" ")
    print(f"using {cpu / took:.0%} of a core")
    print(f"From sending to the opponent: median {1000 * cuts[49]:.1f} ms,", end=" ")
    print(f"p99 {1000 * cuts[98]:.1f} ms, worst {1000 * max(delays):.0f} ms")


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
