"""Worker processes that the players share fairly, and are replaced when they die."""

import asyncio
from collections import Counter, deque
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

import structlog

from tablee.core.game import AnyGame
from tablee.runtime.fairness import FairQueue, Share
from tablee.tables.thinking import jobs
from tablee.tables.thinking.child import MessageKind
from tablee.tables.thinking.worker import Worker, WorkerFailed

T = TypeVar("T")

QUEUE_PER_WORKER = 64
LOW_PRIORITY_QUEUE = 8
"""How many jobs one player may have waiting, for each worker."""
NICENESS = 2
START_SECONDS = 120
RESPAWN_SECONDS = 1

log = structlog.get_logger()


class Unavailable(Exception):
    """No worker can do the job, or the player's queue is full."""


@dataclass(eq=False)
class _Job:
    game: str
    low_priority: bool
    run: Callable[[Worker], Awaitable[Any]]
    result: asyncio.Future[Any]


class WorkerPool:
    def __init__(self, size: int, games: Sequence[type[AnyGame]]) -> None:
        self.size = size
        self._games = games
        self.queue: FairQueue[_Job] = FairQueue()
        self._reviewing = False
        self._played: set[str] = set()
        self._broken: set[str] = set()
        self._changed = asyncio.Event()
        self._warm_workers: Counter[str] = Counter()
        self._compiled = asyncio.Event()
        self._supervisors: list[asyncio.Task[None]] = []

    @property
    def waiting(self) -> int:
        return len(self.queue)

    def is_warm(self, game: str) -> bool:
        return self._warm_workers[game] > 0

    def is_warming(self, game: str) -> bool:
        return self.size > 0 and not self.is_warm(game) and game not in self._broken

    def can_play(self, game: str) -> bool:
        """Whether a worker has the game's own bots, or soon will."""
        return self.is_warm(game) or self.is_warming(game)

    def start(self) -> None:
        self._supervisors = [
            asyncio.create_task(self._supervise(place)) for place in range(self.size)
        ]

    async def stop(self) -> None:
        for supervisor in self._supervisors:
            supervisor.cancel()
        await asyncio.gather(*self._supervisors, return_exceptions=True)

    @contextmanager
    def pausing_idle_jobs(self) -> Iterator[None]:
        """Meanwhile, jobs that no person is waiting for stay in the queue."""
        self._reviewing = True
        try:
            yield
        finally:
            self._reviewing = False
            self._changed.set()

    async def submit(
        self,
        game: str,
        share: Share,
        run: Callable[[Worker], Awaitable[T]],
        *,
        low_priority: bool = False,
        wait: bool = True,
    ) -> T:
        """Give `run` a worker that is warm for the game, and `wait` for one if none is yet.

        A low-priority job, such as a hint, runs after that player's other jobs.
        """
        self._played.add(game)
        self._changed.set()
        room = LOW_PRIORITY_QUEUE if low_priority else QUEUE_PER_WORKER
        full = not share.idle and self.queue.waiting(share) >= room * self.size
        if full or not (self.is_warm(game) or (wait and self.is_warming(game))):
            raise Unavailable
        result: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        job = _Job(game, low_priority, run, result)
        self.queue.put(share, job)
        try:
            return await result
        finally:
            self.queue.discard(share, job)

    async def _supervise(self, place: int) -> None:
        if place > 0:
            # The first worker compiles, and the others load its work from the disk.
            await self._compiled.wait()
        while True:
            try:
                await self._run_a_worker()
            except (OSError, WorkerFailed) as error:
                log.warning("bot worker lost", cause=str(error))
                await asyncio.sleep(RESPAWN_SECONDS)

    async def _run_a_worker(self) -> None:
        """Return if the worker must start again, to compile a game that someone is playing."""
        tried: dict[str, bool] = {}
        games = sorted(self._games, key=lambda game: game.name not in self._played)

        def on_message(_kind: MessageKind, news: tuple[str, bool]) -> None:
            game, warm = news
            tried[game] = warm
            (self._broken.discard if warm else self._broken.add)(game)
            self._warm_workers[game] += warm
            self._changed.set()
            if len(tried) == len(self._games):
                self._compiled.set()

        def pick(share: Share, lane: deque[_Job]) -> _Job | None:
            if share.idle and self._reviewing:
                return None
            possible = (job for job in lane if tried.get(job.game))
            return min(possible, key=lambda job: job.low_priority, default=None)

        worker = await Worker.spawn(NICENESS, on_message)
        worker.ended.add_done_callback(lambda _task: self._changed.set())
        try:
            await worker.call(jobs.start_warming, games, kill_after=START_SECONDS)
            while worker.alive:
                awaited = [game.name in self._played for game in games if game.name not in tried]
                if any(awaited) and not awaited[0]:
                    return
                if job := self.queue.take(pick):
                    await _carry_out(job, worker)
                else:
                    self._changed.clear()
                    await self._changed.wait()
            raise WorkerFailed("The worker has ended.")
        finally:
            await worker.stop()
            self._warm_workers.subtract(game for game, warm in tried.items() if warm)


async def _carry_out(job: _Job, worker: Worker) -> None:
    """The worker finishes even if the asker gave up, so no answer goes to the wrong job."""
    try:
        answer = await job.run(worker)
    except Exception as error:
        log.warning("bot job failed", game=job.game, cause=str(error))
        if not job.result.done():
            job.result.set_exception(Unavailable())
    else:
        if not job.result.done():
            job.result.set_result(answer)
