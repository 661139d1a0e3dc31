"""One run of a coroutine for all those who want it at the same time."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any


class SingleFlight:
    def __init__(self, start: Callable[[], Coroutine[Any, Any, object]]) -> None:
        self._start = start
        self._task: asyncio.Task[object] | None = None

    async def join(self) -> None:
        """Wait for the run that is under way, or else for a new one."""
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._start())
            # Every caller may have been cancelled by the time that it fails.
            self._task.add_done_callback(lambda task: task.cancelled() or task.exception())
        await asyncio.shield(self._task)

    async def landed(self) -> None:
        if self._task:
            await asyncio.wait([self._task])
