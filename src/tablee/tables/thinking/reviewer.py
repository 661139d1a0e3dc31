"""Reviews, one at a time on each node, in a process of their own that yields to people's bots."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

import structlog
from sqlalchemy import Connection

from tablee.runtime.refusals import Refusal
from tablee.runtime.uptime import Uptime
from tablee.storage.database import Database
from tablee.storage.errors import StorageUnavailable
from tablee.tables.model.table import Table
from tablee.tables.thinking import jobs, review_queue
from tablee.tables.thinking.child import MessageKind
from tablee.tables.thinking.pool import WorkerPool
from tablee.tables.thinking.review_queue import ReviewJob
from tablee.tables.thinking.worker import Worker, WorkerFailed

CHANNEL = "reviews"
NICENESS = 6
PROGRESS_SECONDS = 0.4
IDLE_SECONDS = 300
# Room for a first run, which compiles the kernels, on a busy machine.
LONGEST_SECONDS = 600

Hook = Callable[[Connection, Table, Any], None]

log = structlog.get_logger()


class Reviewer:
    def __init__(
        self,
        db: Database,
        uptime: Uptime,
        bots: WorkerPool,
        finished: Callable[[str], Awaitable[Table]],
    ) -> None:
        """`finished` gives a table whose game is over, and refuses any other."""
        self._db = db
        self._uptime = uptime
        self._bots = bots
        self._served: list[str | None] = []
        self._finished = finished
        self.reviewed: list[Hook] = []
        """Each is given a review just before it is stored. After a crash, it may get one twice."""
        self._wanted = asyncio.Event()
        self._worker: Worker | None = None
        self._news: dict[MessageKind, Any] = {}
        """The latest of each kind from the review under way."""
        self._task: asyncio.Task[None] | None = None

    async def start(self) -> None:
        self._db.listen(CHANNEL, lambda _payload: self._wanted.set())
        self._wanted.set()
        self._task = asyncio.create_task(self._keep_reviewing())

    async def stop(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])
        await self._stop_worker()

    async def find(self, table_id: str) -> ReviewJob:
        job = await self._db.read(lambda connection: review_queue.find(connection, table_id))
        if job.status == "none":
            await self._finished(table_id)
        elif job.status in ("queued", "running"):
            # Someone is waiting: if the node that had this job is dead, take it over.
            self._wanted.set()
        return job

    async def request(self, table_id: str, asker: str) -> ReviewJob:
        await self._finished(table_id)
        now, mark = self._uptime.now(), hashlib.blake2b(asker.encode(), digest_size=4).hexdigest()

        def enqueue(connection: Connection) -> ReviewJob:
            self._db.lock(connection, f"review {table_id}")
            self._db.notify(connection, CHANNEL)
            return review_queue.enqueue(connection, table_id, mark, now)

        return await self._db.write(enqueue)

    async def _keep_reviewing(self) -> None:
        while True:
            try:
                async with asyncio.timeout(IDLE_SECONDS):
                    await self._wanted.wait()
            except TimeoutError:
                await self._stop_worker()
            self._wanted.clear()
            try:
                while table_id := await self._db.write(self._claim):
                    await self._save(table_id, await self._review(table_id))
            except StorageUnavailable:
                pass  # The job counts as abandoned, and the next node to be polled takes it over.
            except Exception:
                log.exception("reviewing failed")

    def _claim(self, connection: Connection) -> str | None:
        return review_queue.claim(connection, self._uptime.now(), self._served)

    async def _review(self, table_id: str) -> ReviewJob:
        self._news = {"progress": 0.0, "slips": []}
        reporting = asyncio.create_task(self._keep_reporting(table_id))
        try:
            table = await self._finished(table_id)
            job = jobs.review, table.position.record(), table.setup.inherited_moves
            if self._worker is None or not self._worker.alive:
                self._worker = await Worker.spawn(NICENESS, self._note)
            with self._bots.pausing_idle_jobs():
                review = await self._worker.call(*job, kill_after=LONGEST_SECONDS)
        except (WorkerFailed, Refusal, OSError) as error:
            log.error("review failed", cause=str(error))
            return ReviewJob("failed")
        finally:
            reporting.cancel()
            await asyncio.wait([reporting])
        return ReviewJob("done", 1.0, dict(review))

    def _note(self, kind: MessageKind, news: object) -> None:
        self._news[kind] = news

    async def _keep_reporting(self, table_id: str) -> None:
        saved: list[Any] = []
        while True:
            await asyncio.sleep(PROGRESS_SECONDS)
            with suppress(StorageUnavailable):
                if (slips := self._news["slips"]) != saved:
                    save = partial(review_queue.save_slips, table_id=table_id, slips=slips)
                    await self._db.write(save)
                    saved = slips
                await self._save(table_id, ReviewJob("running", self._news["progress"]))

    async def _save(self, table_id: str, job: ReviewJob) -> None:
        for hook in self.reviewed if job.review else ():
            await self._tell(hook, await self._finished(table_id), job.review)
        now = self._uptime.now()
        await self._db.write(lambda connection: review_queue.save(connection, table_id, job, now))

    async def _tell(self, hook: Hook, table: Table, review: object) -> None:
        try:
            await self._db.write(lambda connection: hook(connection, table, review))
        except StorageUnavailable:
            raise
        except Exception:
            log.exception("a review's hook failed")  # The review itself is still worth keeping.

    async def _stop_worker(self) -> None:
        if self._worker:
            await self._worker.stop()
            self._worker = None
