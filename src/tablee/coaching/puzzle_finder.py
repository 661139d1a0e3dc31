"""Stocks the site with puzzles: those that the games ship, and more that it finds when idle.

A puzzle from an earlier release is not shown until it has been checked.
"""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

import structlog

from tablee.ai.review.puzzles import Puzzle, checked, shipped
from tablee.coaching import puzzles
from tablee.community.results.days import day_of
from tablee.core.registry import game_class, game_names
from tablee.runtime.clock import Clock
from tablee.runtime.tasks import Background
from tablee.storage.database import Database
from tablee.tables.model.pace import DAY
from tablee.tables.thinking import jobs
from tablee.tables.thinking.pool import WorkerPool
from tablee.tables.thinking.worker import Worker, WorkerFailed

INTERVAL = 900
"""In real seconds, between two searches."""
MOST_A_DAY, MOST_KEPT = 24, 5000
"""For each game."""
GAMES_A_SEARCH = 200
CHECKS_A_SEARCH = 50
NICENESS = 19
LONGEST_SECONDS = 180

log = structlog.get_logger()


class PuzzleFinder:
    def __init__(self, db: Database, clock: Clock, bots: WorkerPool) -> None:
        self._db, self._clock, self._bots = db, clock, bots
        self._background = Background()

    async def start(self) -> None:
        brought = [puzzle for name in game_names() for puzzle in shipped(game_class(name))]
        await self._db.write(partial(puzzles.add, found=brought, now=0.0))
        self._background.repeat(self.search, partial(asyncio.sleep, INTERVAL))

    async def stop(self) -> None:
        await self._background.stop()

    async def search(self) -> None:
        """For each game, check some stored puzzles or, if none is waiting, look for one more."""
        for name in game_names():
            if not self._bots.is_warm(name) or self._bots.waiting:
                continue
            waiting = partial(puzzles.unchecked, game=name, most=CHECKS_A_SEARCH)
            if unchecked := await self._db.read(waiting):
                await self._check(name, unchecked)
            elif await self._wants_more(name):
                await self._search(name)

    async def _wants_more(self, game: str) -> bool:
        count = partial(puzzles.count_found, game=game)
        today = await self._db.read(partial(count, since=self._clock.now() - DAY))
        return today < MOST_A_DAY and await self._db.read(count) < MOST_KEPT

    async def _check(self, game: str, unchecked: list[Puzzle]) -> None:
        async with _idle_worker(game) as worker:
            for puzzle in unchecked:
                sound = await worker.call(checked, puzzle, kill_after=LONGEST_SECONDS)
                today = day_of(self._clock.now())
                note = partial(puzzles.note_check, puzzle_id=puzzle.id, sound=sound, today=today)
                await self._db.write(note)

    async def _search(self, game: str) -> None:
        first = secrets.randbits(48)
        seeds = range(first, first + GAMES_A_SEARCH)
        async with _idle_worker(game) as worker:
            found = await worker.call(
                jobs.find_puzzle, game_class(game), seeds, kill_after=LONGEST_SECONDS
            )
            if found:
                await self._db.write(partial(puzzles.add, found=[found], now=self._clock.now()))


@asynccontextmanager
async def _idle_worker(game: str) -> AsyncIterator[Worker]:
    """A process of its own at the lowest priority, so that no player's bot waits for it."""
    worker = await Worker.spawn(NICENESS, lambda _kind, _news: None)
    try:
        yield worker
    except WorkerFailed as error:
        log.info("puzzle search gave up", game=game, cause=str(error))
    finally:
        await worker.stop()
