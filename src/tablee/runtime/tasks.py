"""Background tasks, which are logged if they fail and cancelled at shutdown."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

import structlog

from tablee.storage.errors import StorageUnavailable

log = structlog.get_logger()


class Background:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[object]] = set()
        self._stopped = False

    def run(self, work: Coroutine[Any, Any, object]) -> None:
        if self._stopped:
            work.close()
            return
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def repeat(
        self, chore: Callable[[], Awaitable[object]], pause: Callable[[], Awaitable[object]]
    ) -> None:
        """Run `chore` after each pause, even if its last run failed."""
        self.run(_keep_doing(chore, pause))

    async def stop(self) -> None:
        self._stopped = True
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _finished(self, task: asyncio.Task[object]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        # The database logs its own failures, and the work is retried at a later heartbeat.
        if error and not isinstance(error, StorageUnavailable):
            log.error("background work failed", exc_info=error)


async def _keep_doing(
    chore: Callable[[], Awaitable[object]], pause: Callable[[], Awaitable[object]]
) -> None:
    while True:
        await pause()
        try:
            await chore()
        except StorageUnavailable:
            pass
        except Exception:
            log.exception("chore failed", chore=chore.__qualname__)
