"""The one road for every change, from a player, a bot or a clock: decide, apply, commit, tell."""

import secrets
from collections.abc import Callable
from functools import partial

from tablee.core.errors import TableeError
from tablee.runtime.clock import Clock
from tablee.runtime.fairness import Share, Threads
from tablee.runtime.node import Node
from tablee.runtime.tasks import Background
from tablee.storage.database import Database, Work
from tablee.tables.live.cache import Cache
from tablee.tables.live.call_offs import CallOffs
from tablee.tables.live.contacts import Contacts
from tablee.tables.live.hooks import Hooks
from tablee.tables.live.live_table import LiveTable
from tablee.tables.live.log import Log, Overtaken
from tablee.tables.model import fold
from tablee.tables.model.events import Event, Moved
from tablee.tables.model.fold import is_long_work
from tablee.tables.model.referee import leaving
from tablee.tables.model.referee.leaving import WouldCount
from tablee.tables.model.seats import CARETAKER_LEVEL
from tablee.tables.model.table import Table
from tablee.tables.thinking.bot_service import BotService

Decider = Callable[[Table], Event | None]


class Pipeline:
    def __init__(
        self,
        db: Database,
        clock: Clock,
        node: Node,
        cache: Cache,
        log: Log,
        hooks: Hooks,
        call_offs: CallOffs,
        contacts: Contacts,
        background: Background,
        threads: Threads,
        bot_service: BotService,
        bot_pause: float,
    ) -> None:
        self._db = db
        self._clock = clock
        self._node = node
        self._uptime = node.uptime
        self._cache = cache
        self._log = log
        self._hooks = hooks
        self._call_offs = call_offs
        self._contacts = contacts
        self._background = background
        self._threads = threads
        self._bot_service = bot_service
        self._bot_pause = bot_pause
        self.moves_committed = 0

    async def change(
        self,
        live: LiveTable,
        decide: Decider,
        also: Work[object] | None = None,
        *,
        may_lose: bool = True,
    ) -> bool:
        """Commit the event that `decide` gives, and say if there was one.

        Nobody sees the event until it is on disk, and if that fails the table is as it was.
        Without `may_lose`, an early departure that is not excused is refused instead of charged.
        """
        try:
            async with live.lock:
                while True:
                    if self._uptime.in_doubt:
                        await self._node.beat()
                    if live.behind:
                        await self._cache.catch_up(live)
                    try:
                        if await self._attempt(live, decide, also, may_lose):
                            return True
                        if not await self._missed_something(live):
                            return False
                    except Overtaken:
                        live.freshness.signal("invalidate")
                    except TableeError:
                        if not await self._missed_something(live):
                            raise
        finally:
            self._cache.refresh_soon(live)

    def attend(self, live: LiveTable) -> None:
        """See to whatever comes next without a player: a bot's move, or a deadline."""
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
                # Uptime may be standing still just short of the deadline.
                live.timer = self._clock.call_later(max(delay, 0.05), lambda: self.attend(live))
            else:
                self._background.run(self.change(live, lambda _table: None))

    async def _attempt(
        self, live: LiveTable, decide: Decider, also: Work[object] | None, may_lose: bool
    ) -> bool:
        now = self._uptime.now()
        # The server's clock decides: a flag that has fallen comes before whatever else arrives.
        if fallen := leaving.timeout(live.table, now):
            has_come = partial(self._contacts.has_heard, live)
            await self._settle(live, leaving.unless_deserted(live.table, fallen, has_come), now)
        if event := decide(live.table):
            await self._settle(live, event, now, also, may_lose)
        return event is not None

    async def _settle(
        self,
        live: LiveTable,
        event: Event,
        now: float,
        also: Work[object] | None = None,
        may_lose: bool = True,
    ) -> None:
        """Commit an event or, if it spares a leaver who is not excused, their loss."""
        table = live.table
        if (left := leaving.spared_loss(table, event)) is None:
            return await self._commit(live, event, now, also)
        assert also is None
        try:
            await self._commit(live, event, now, partial(self._call_offs.allow, table, left))
        except WouldCount:
            if not may_lose:
                raise
            await self._commit(live, left, now)

    async def _commit(
        self, live: LiveTable, event: Event, now: float, also: Work[object] | None = None
    ) -> None:
        before = live.table
        if type(event) is not Moved and is_long_work(before, [event]):
            # The table is locked and a clock may be running, so it waits in no player's lane.
            after = await self._threads.run(
                Share(before.id), partial(fold.apply, before, event, now)
            )
        else:
            after = fold.apply(before, event, now)
        try:
            await self._log.append(before, event, after, also)
        except TableeError:
            raise
        except BaseException:
            # The commit may have gone through. The log will say.
            live.freshness.signal("invalidate")
            raise
        self.moves_committed += isinstance(event, Moved)
        if after.seats is not before.seats:
            await self._cache.learn_names(live, after)
        self._cache.publish(live, after)
        self.attend(live)
        if after.awaited and after.awaited != before.awaited:
            for turned in self._hooks.turned:
                turned(after)
        for changed in self._hooks.changed:
            changed(before, after)

    async def _missed_something(self, live: LiveTable) -> bool:
        """Before answering from memory alone, make sure that no other node has moved on."""
        return self._db.shared and await self._cache.catch_up(live)

    async def _play_bot(self, live: LiveTable, table: Table, share: Share) -> None:
        state = table.position
        seat = table.seats[state.turn]
        # One pause a turn, however many moves it has.
        begun = table.movers[-1:] == bytes([state.turn])
        ready_at = self._clock.monotonic() + (0 if begun else self._bot_pause)
        try:
            view = state.view(state.turn)
            # Waiting long is worthwhile only while the game can still count against the level.
            patient = seat.kind == "bot" and not table.has_stand_in
            level, seed = seat.level or CARETAKER_LEVEL, secrets.randbits(63)
            choice = await self._bot_service.move(table.game, view, level, seed, share, patient)
            moved = partial(Moved, choice.move, choice.stand_in)
            if (pause := ready_at - self._clock.monotonic()) > 0:
                await self._clock.sleep(pause)
            await self.change(
                live, lambda now: moved() if now.state is state and now.bot_to_move else None
            )
        finally:
            if live.bot_position == (state, share):
                live.bot_position = None
