"""Frequent short garbage collections, so that no move waits long for one."""

import asyncio
import gc
import time

PAUSE_SECONDS = 0.02
SHORTEST_INTERVAL = 0.1
LONGEST_INTERVAL = 1.0
FULL_SECONDS = 600


async def keep_collecting() -> None:
    """Collect the young generations on a timer, at an interval that keeps each pause short.

    Python's own trigger counts net allocations, and a move frees about as much as it allocates. It
    would let every table's position pile up, then visit them all in one long pause.
    """
    # Objects that exist at startup are never freed, so the collector can skip them.
    gc.freeze()
    gc.disable()
    interval = SHORTEST_INTERVAL
    while True:
        next_full = time.monotonic() + FULL_SECONDS
        while time.monotonic() < next_full:
            await asyncio.sleep(interval)
            began = time.thread_time()
            gc.collect(1)
            interval = next_interval(interval, time.thread_time() - began)
        gc.collect()


def next_interval(interval: float, pause: float) -> float:
    wanted = interval * PAUSE_SECONDS / max(pause, PAUSE_SECONDS / 2)
    return min(max(wanted, SHORTEST_INTERVAL), LONGEST_INTERVAL)
