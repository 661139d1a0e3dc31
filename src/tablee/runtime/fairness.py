"""Sharing out work so that one player's pile of it delays nobody else: round-robin scheduling."""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

T = TypeVar("T")


class Share(NamedTuple):
    """Whose queue a job joins. `idle` jobs, which no person waits for, run after all others."""

    owner: str = ""
    idle: bool = False


class FairQueue(Generic[T]):
    """One queue, called a lane, for each share. The lanes take turns."""

    def __init__(self) -> None:
        self._lanes: tuple[dict[Share, deque[T]], ...] = ({}, {})

    def __len__(self) -> int:
        return sum(len(lane) for lanes in self._lanes for lane in lanes.values())

    def waiting(self, share: Share) -> int:
        return len(self._lanes[share.idle].get(share, ()))

    def rivals(self, share: Share) -> int:
        """How many jobs compete with this share's next: its own, and one for each other lane."""
        lanes = self._lanes[share.idle]
        return self.waiting(share) + len(lanes) - (share in lanes)

    def put(self, share: Share, job: T) -> None:
        self._lanes[share.idle].setdefault(share, deque()).append(job)

    def discard(self, share: Share, job: T) -> None:
        lanes = self._lanes[share.idle]
        if job in lanes.get(share, ()):
            lanes[share].remove(job)
            if not lanes[share]:
                del lanes[share]

    def take(self, pick: Callable[[Share, deque[T]], T | None]) -> T | None:
        """The job that `pick` finds in the first lane that has one. That lane then goes last."""
        for lanes in self._lanes:
            for share, lane in lanes.items():
                if (job := pick(share, lane)) is not None:
                    lanes[share] = lanes.pop(share)
                    self.discard(share, job)
                    return job
        return None


class _Call(NamedTuple):
    share: Share
    started: asyncio.Future[asyncio.Future[Any]]
    function: Callable[[], Any]


class Threads:
    """For work that is too long for the event loop. A share has one thread at most."""

    def __init__(self, count: int, name: str) -> None:
        self.queue: FairQueue[_Call] = FairQueue()
        self._count = count
        self._executor = ThreadPoolExecutor(count, name)
        self._busy: set[Share] = set()

    async def run(self, share: Share, function: Callable[[], T]) -> T:
        call = _Call(share, asyncio.get_running_loop().create_future(), function)
        self.queue.put(share, call)
        self._start_next()
        try:
            running = await call.started
        finally:
            self.queue.discard(share, call)
        # A thread cannot be stopped, so it stays this share's even if the caller gives up.
        result: T = await asyncio.shield(running)
        return result

    def close(self) -> None:
        self._count = 0
        self._executor.shutdown(wait=False)

    def _start_next(self) -> None:
        while len(self._busy) < self._count and (call := self.queue.take(self._first_if_free)):
            if not call.started.cancelled():
                self._busy.add(call.share)
                running = asyncio.get_running_loop().run_in_executor(self._executor, call.function)
                running.add_done_callback(partial(self._finished, call.share))
                call.started.set_result(running)

    def _first_if_free(self, share: Share, lane: deque[_Call]) -> _Call | None:
        return None if share in self._busy else lane[0]

    def _finished(self, share: Share, _running: object) -> None:
        self._busy.remove(share)
        self._start_next()
