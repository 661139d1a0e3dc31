"""Bots' moves and hints: from a worker if possible, else from a stand-in where one may play."""

import asyncio
import os
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from time import monotonic
from typing import TypeVar

import structlog

from tablee.ai.bots.loading import brain_of, seed_for
from tablee.ai.review.hints import Hint
from tablee.core.game import AnyGame
from tablee.core.registry import game_class, game_names
from tablee.core.text import _
from tablee.core.view import View
from tablee.runtime.fairness import Share, Threads
from tablee.tables.thinking import jobs
from tablee.tables.thinking.pool import Unavailable, WorkerPool
from tablee.tables.thinking.worker import Worker

T = TypeVar("T")

# These are real seconds, not the site's clock: they measure another process at work.
MOVE_SECONDS = 5.0
HURRIED_MOVE_SECONDS = 1.3
HINT_SECONDS = 5.0
ADVICE_SECONDS = 15.0
IDLE_MOVE_SECONDS = 60.0
"""For a table of bots only. Nobody is waiting there, so it need not fall back on the stand-in."""
LONGEST_WAIT_SECONDS = 60.0
"""For a move that no stand-in may make. It is then asked for again, perhaps by another node."""
HUNG_SECONDS = 30.0
LEAST_BUDGET = 0.05
ANYONE = Share()

log = structlog.get_logger()


def default_workers() -> int:
    """Leave a core to the server."""
    return max(1, min(4, (os.cpu_count() or 1) - 1))


@dataclass(frozen=True)
class BotMove:
    move: str
    stand_in: bool = False
    """Whether it comes from a simpler bot, or a shorter search, than the level that was asked."""


class BotService:
    def __init__(self, workers: int, games: Sequence[type[AnyGame]] = ()) -> None:
        """With no workers, stand-ins make every move. `games` defaults to all those installed."""
        self.pool = WorkerPool(workers, games or [game_class(name) for name in game_names()])
        self.moves_by: Counter[str] = Counter()
        self._stand_ins = Threads(1, "stand-in")

    async def start(self) -> None:
        """Returns at once; the workers warm up in the background."""
        self.pool.start()

    async def stop(self) -> None:
        await self.pool.stop()
        self._stand_ins.close()

    def budget(self, share: Share) -> float:
        """The share of its search that a late move gets. It falls as more players are queuing."""
        return max(LEAST_BUDGET, 1 / (1 + self.pool.queue.rivals(share) / max(self.pool.size, 1)))

    async def move(
        self,
        game: AnyGame,
        view: View,
        level: str,
        seed: int,
        share: Share = ANYONE,
        patient: bool = True,
    ) -> BotMove:
        """A legal move, whatever becomes of the workers.

        A `patient` table waits longer for the level's own move, and while the workers warm up.
        """
        if level == "random" or len(view.legal) == 1:
            any_move = partial(_any_move, view, seed)
            # This is instant, but tables of bots queue for it so as not to hog the event loop.
            return BotMove(await self._stand_ins.run(share, any_move) if share.idle else any_move())
        seconds = MOVE_SECONDS if patient else HURRIED_MOVE_SECONDS
        if share.idle and self.pool.is_warm(game.name):
            seconds = IDLE_MOVE_SECONDS
        late_at = monotonic() + seconds / 2

        async def think(worker: Worker) -> BotMove:
            # Under a load that the workers cannot bear, a shorter search beats the plain stand-in.
            late = level == "expert" and monotonic() > late_at
            budget = self.budget(share) if late else 1.0
            move = await worker.call(
                jobs.move, jobs.recipe(game), view, level, seed, budget, kill_after=HUNG_SECONDS
            )
            return BotMove(move, stand_in=budget < 1)

        try:
            async with asyncio.timeout(seconds):
                choice = await self.pool.submit(game.name, share, think, wait=patient)
        except (Unavailable, TimeoutError):
            choice = None
        if choice is None or choice.move not in view.legal:
            move = await self._stand_ins.run(share, partial(_stand_in, game, view, seed))
            choice = BotMove(move, stand_in=True)
        self.moves_by["stand-in" if choice.stand_in else "worker"] += 1
        return choice

    async def move_without_stand_in(
        self, game: AnyGame, view: View, level: str, seed: int, share: Share
    ) -> BotMove | None:
        """The level's own move after its whole search, or None if no worker gave one."""
        if len(view.legal) == 1:
            return BotMove(view.legal[0])

        async def think(worker: Worker) -> str:
            return await worker.call(
                jobs.move, jobs.recipe(game), view, level, seed, 1.0, kill_after=HUNG_SECONDS
            )

        try:
            async with asyncio.timeout(LONGEST_WAIT_SECONDS):
                move = await self.pool.submit(game.name, share, think)
        except (Unavailable, TimeoutError):
            return None
        self.moves_by["worker"] += 1
        return BotMove(move) if move in view.legal else None

    async def ask(
        self, share: Share, job: Callable[..., T], game: AnyGame, *arguments: object
    ) -> T:
        """Run one of `jobs` after that player's bots have moved, or raise `Unavailable`."""

        async def think(worker: Worker) -> T:
            return await worker.call(job, jobs.recipe(game), *arguments, kill_after=HUNG_SECONDS)

        try:
            async with asyncio.timeout(ADVICE_SECONDS):
                return await self.pool.submit(game.name, share, think, low_priority=True)
        except TimeoutError:
            raise Unavailable from None

    async def hint(self, game: AnyGame, view: View, share: Share = ANYONE) -> Hint:
        try:
            async with asyncio.timeout(HINT_SECONDS):
                return await self.ask(share, jobs.hint, game, view)
        except (Unavailable, TimeoutError):
            move = await self._stand_ins.run(share, partial(_stand_in, game, view, seed=0))
            return Hint(move, None, _("The expert is not ready: this is a simpler bot’s move."))


def _any_move(view: View, seed: int) -> str:
    return view.legal[seed_for(seed, view) % len(view.legal)]


def _stand_in(game: AnyGame, view: View, seed: int) -> str:
    seed = seed_for(seed, view)
    try:
        if (move := brain_of(game).stand_in(view, seed)) in view.legal:
            return move
        log.error("stand-in illegal", game=game.name, move=move)
    except Exception:
        log.exception("stand-in failed", game=game.name)
    # A game's broken bot must not freeze its tables.
    return view.legal[seed % len(view.legal)]
