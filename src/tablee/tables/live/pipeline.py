"""The steps of every change, by a player, a bot or a clock: decide, apply, commit, publish."""

from collections.abc import Callable
from functools import partial

from tablee.core.errors import TableeError
from tablee.runtime.fairness import Share, Threads
from tablee.runtime.node import Node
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
from tablee.tables.model.table import Table

Decider = Callable[[Table], Event | None]
"""One of the referee's decisions. It runs again if another node changes the table first."""


class Pipeline:
    def __init__(
        self,
        db: Database,
        node: Node,
        cache: Cache,
        log: Log,
        hooks: Hooks,
        call_offs: CallOffs,
        contacts: Contacts,
        threads: Threads,
    ) -> None:
        self._db = db
        self._node = node
        self._uptime = node.uptime
        self._cache = cache
        self._log = log
        self._hooks = hooks
        self._call_offs = call_offs
        self._contacts = contacts
        self._threads = threads
        self.on_commit: list[Callable[[LiveTable], None]] = []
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
            if live.behind:
                self._cache.refresh_soon(live)

    async def _attempt(
        self, live: LiveTable, decide: Decider, also: Work[object] | None, may_lose: bool
    ) -> bool:
        now = self._uptime.now()
        # The server's clock decides, so a deadline that has passed comes before the request.
        if timed_out := leaving.timeout(live.table, now):
            has_come = partial(self._contacts.has_heard, live)
            await self._commit_or_charge(
                live, leaving.unless_deserted(live.table, timed_out, has_come), now
            )
        if event := decide(live.table):
            await self._commit_or_charge(live, event, now, also, may_lose)
        return event is not None

    async def _commit_or_charge(
        self,
        live: LiveTable,
        event: Event,
        now: float,
        also: Work[object] | None = None,
        may_lose: bool = True,
    ) -> None:
        """Commit an event. If it spares a leaver who is not excused, commit their loss instead."""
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
            # A clock may be running, so this does not queue behind any player's other work.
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
            # The commit may have gone through, so the log must be read again.
            live.freshness.signal("invalidate")
            raise
        self.moves_committed += isinstance(event, Moved)
        if after.seats is not before.seats:
            await self._cache.learn_names(live, after)
        self._cache.publish(live, after)
        for committed in self.on_commit:
            committed(live)
        if after.awaited and after.awaited != before.awaited:
            for hook in self._hooks.turn_began:
                hook(after)
        for changed in self._hooks.changed:
            changed(before, after)

    async def _missed_something(self, live: LiveTable) -> bool:
        """Before answering from memory alone, make sure that no other node has moved on."""
        return self._db.shared and await self._cache.catch_up(live)
