"""The clock that services are given, so that tests can use a fake one."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock:
    longest_stall = 3.0
    """A longer pause of the process, as when it is suspended, counts as downtime."""

    def now(self) -> float:
        """Seconds since 1970, for dates. It may step, and differ between machines."""
        return time.time()

    def monotonic(self) -> float:
        """For durations within this process. Deadlines that nodes share use `Uptime`."""
        return time.monotonic()

    def call_later(self, delay: float, callback: Callable[[], object]) -> Timer:
        return asyncio.get_running_loop().call_later(delay, callback)

    async def sleep(self, delay: float) -> None:
        await asyncio.sleep(delay)
