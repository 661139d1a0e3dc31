"""Time, as something passed in, so that tests need not sleep."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock:
    longest_stall = 3.0
    """A process that did not run for longer than this many seconds was down, as when suspended."""

    def now(self) -> float:
        """Seconds since 1970, for dates. It may step, and differ between machines."""
        return time.time()

    def monotonic(self) -> float:
        """For lengths of time within this process. What nodes wait for together is in uptime."""
        return time.monotonic()

    def call_later(self, delay: float, callback: Callable[[], object]) -> Timer:
        return asyncio.get_running_loop().call_later(delay, callback)

    async def sleep(self, delay: float) -> None:
        await asyncio.sleep(delay)
