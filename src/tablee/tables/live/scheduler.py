"""What the server does at a table by itself: bots' moves, and deadlines."""

import secrets
from functools import partial

from tablee.runtime.clock import Clock
from tablee.runtime.fairness import Share
from tablee.runtime.node import Node
from tablee.runtime.refusals import Refusal
from tablee.runtime.tasks import Background
from tablee.storage.database import Database
from tablee.tables.live import index
from tablee.tables.live.cache import Cache
from tablee.tables.live.live_table import LiveTable
from tablee.tables.live.pipeline import Pipeline
from tablee.tables.model.events import Moved
from tablee.tables.model.seats import CARETAKER_LEVEL
from tablee.tables.model.table import Table
from tablee.tables.thinking.bot_service import BotMove, BotService

TAKEOVER_DELAY = 2.0
"""Seconds that a node has to run its own bots and deadlines before another takes them over."""
TAKEOVERS_A_BEAT = 500


class Scheduler:
    def __init__(
        self,
        db: Database,
        clock: Clock,
        node: Node,
        cache: Cache,
        pipeline: Pipeline,
        background: Background,
        bot_service: BotService,
        bot_pause: float,
    ) -> None:
        self._db = db
        self._clock = clock
        self._uptime = node.uptime
        self._cache = cache
        self._pipeline = pipeline
        self._background = background
        self._bot_service = bot_service
        self._bot_pause = bot_pause
        pipeline.on_commit.append(self.schedule)

    def schedule(self, live: LiveTable) -> None:
        """Start a bot's move, or set the timer for the next deadline."""
        table = live.table
        if live.timer:
            live.timer.cancel()
            live.timer = None
        if table.bot_to_move:
            share = Share(table.setup.host or table.id, idle=table.bots_only)
            if live.bot_position != (table.position, share):
                live.bot_position = table.position, share
                self._background.run(self._play_bot(live, table, share))
        elif (deadline := table.deadline) is not None:
            delay = deadline - self._uptime.now()
            if delay > 0:
                # The minimum avoids a busy loop if uptime has paused just before the deadline.
                live.timer = self._clock.call_later(max(delay, 0.05), lambda: self.schedule(live))
            else:
                # Every change begins by checking the deadline, so an empty one is enough.
                self._background.run(self._pipeline.change(live, lambda _table: None))

    async def take_over_overdue(self) -> None:
        """Schedule the tables that no node has, as after a restart or another node's death."""
        now = self._uptime.now()
        before = now - TAKEOVER_DELAY if self._db.shared else now
        claim = partial(index.claim_overdue, before=before, now=now, limit=TAKEOVERS_A_BEAT)
        for table_id in await self._db.write_one_statement(claim):
            live = self._cache.peek(table_id)
            if not (live and live.bot_position):
                self._background.run(self._take_over(table_id))

    async def _take_over(self, table_id: str) -> None:
        try:
            self.schedule(await self._cache.get(table_id, latest=True))
        except Refusal:
            await self._db.write(partial(index.set_due, table_id=table_id, due=None))

    async def _play_bot(self, live: LiveTable, table: Table, share: Share) -> None:
        state = table.position
        # One pause a turn, however many moves it has.
        begun = table.movers[-1:] == bytes([state.turn])
        ready_at = self._clock.monotonic() + (0 if begun else self._bot_pause)
        try:
            if (choice := await self._choose(table, share)) is None:
                # The table stays overdue, so a later heartbeat takes it over and asks again.
                return
            moved = partial(Moved, choice.move, choice.stand_in)
            if (pause := ready_at - self._clock.monotonic()) > 0:
                await self._clock.sleep(pause)
            await self._pipeline.change(
                live, lambda now: moved() if now.state is state and now.bot_to_move else None
            )
        finally:
            if live.bot_position == (state, share):
                live.bot_position = None

    async def _choose(self, table: Table, share: Share) -> BotMove | None:
        state, bots = table.position, self._bot_service
        seat, view = table.seats[state.turn], state.view(state.turn)
        level, seed = seat.level or CARETAKER_LEVEL, secrets.randbits(63)
        if not table.setup.allows_stand_ins:
            return await bots.move_without_stand_in(table.game, view, level, seed, share)
        # The real bot is worth a long wait only while a win still counts against its level.
        patient = seat.kind == "bot" and not table.has_stand_in
        return await bots.move(table.game, view, level, seed, share, patient)
