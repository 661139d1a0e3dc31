"""Collecting garbage little and often, so that no move waits long for it."""

import asyncio
import gc

YOUNG_SECONDS = 0.15
FULL_SECONDS = 600


async def keep_collecting() -> None:
    """Python collects by net allocations, and a move frees about as much as it allocates.

    Left to itself, it would let every table's position pile up, then visit them all in one pause.
    """
    # All that is loaded by now stays for good: the collector need not visit it again.
    gc.freeze()
    gc.disable()
    while True:
        for _round in range(round(FULL_SECONDS / YOUNG_SECONDS)):
            await asyncio.sleep(YOUNG_SECONDS)
            gc.collect(1)
        gc.collect()
