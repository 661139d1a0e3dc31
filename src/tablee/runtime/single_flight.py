"""Single flight: concurrent callers share one run of a coroutine."""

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
            # Retrieve its exception, or asyncio logs it when every caller has been cancelled.
            self._task.add_done_callback(lambda task: task.cancelled() or task.exception())
        await asyncio.shield(self._task)

    async def wait(self) -> None:
        """Wait for the run that is under way, if there is one, and ignore its outcome."""
        if self._task:
            await asyncio.wait([self._task])
