"""The tables in this node's memory: loading, invalidating, refreshing and evicting them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

import structlog
from sqlalchemy import Connection

from tablee.core.text import _
from tablee.runtime.clock import Clock
from tablee.runtime.dirty_set import DirtySet
from tablee.runtime.fairness import Share, Threads
from tablee.runtime.refusals import Kind, Refusal
from tablee.runtime.tasks import Background
from tablee.storage.database import Database
from tablee.storage.errors import StorageUnavailable
from tablee.tables.live import index
from tablee.tables.live.live_table import LiveTable
from tablee.tables.live.log import CHANNEL, checksum
from tablee.tables.live.replays import CorruptLog, StoredLog, latest_events, read_log
from tablee.tables.model.events import Opened
from tablee.tables.model.fold import SHORT_WORK, is_long_work
from tablee.tables.model.seats import Person
from tablee.tables.model.table import Table, is_table_id

IDLE_LIFE = 120.0
"""Seconds that an unused table stays in memory."""
TABLES_A_CHECK = 250
PLAYERS_A_PASS = 10_000
PLAYERS_CHANNEL = "players"
"""Its payload is the id of a player whose name, kind, ban or tokens may have changed."""
BLOCKS_CHANNEL = "blocks"
"""Its payload is the id of a player who has made or lifted a block."""

log = structlog.get_logger()


class Cache:
    def __init__(
        self, db: Database, clock: Clock, threads: Threads, background: Background
    ) -> None:
        self.on_reseating: list[Callable[[LiveTable], None]] = []
        """Called when the set of a table's players has changed."""
        self._threads = threads
        self._db = db
        self._clock = clock
        self._background = background
        self._tables: dict[str, LiveTable] = {}
        self._to_verify = DirtySet(self._verify, TABLES_A_CHECK, background)
        changed_players = DirtySet(self._invalidate_players, PLAYERS_A_PASS, background)
        db.listen(CHANNEL, self._on_event)
        for channel in PLAYERS_CHANNEL, BLOCKS_CHANNEL:
            db.listen(channel, lambda player: changed_players.flush_soon([player]))
        db.on_gap(self._on_gap)

    def __len__(self) -> int:
        return len(self._tables)

    def __iter__(self) -> Iterator[LiveTable]:
        return iter(self._tables.values())

    def peek(self, table_id: str) -> LiveTable | None:
        return self._tables.get(table_id)

    async def get(self, table_id: str, *, latest: bool = False) -> LiveTable:
        """The table, loaded if need be. `latest` reads the log, in case a notice is on its way."""
        if not is_table_id(table_id):
            raise no_such_table()
        while True:
            if (live := self._tables.get(table_id)) is None:
                live = self._tables[table_id] = LiveTable(table_id)
            live.used_at = self._clock.monotonic()
            if live.behind or (latest and self._db.shared):
                await self._refresh(live, force=latest and self._db.shared)
            # Another caller's failed attempt to load it may have dropped it meanwhile.
            if self._tables.get(table_id) is live:
                return live

    async def catch_up(self, live: LiveTable) -> bool:
        """Read what is new in the log, and say if there was any. The caller holds the lock."""
        known = live.table if live.loaded else None
        live.freshness.signal("start")
        stale = live.freshness.state == "reloading"
        try:
            table = await self._read(live, known)
            people = None
            if stale or known is None or table.players != known.players:
                people = await self._db.read(partial(index.people, ids=table.players))
        except BaseException:
            # `_read` drops a table that has no log from the cache. Retrying would not find one.
            live.freshness.signal("fail" if self._tables.get(live.id) is live else "give_up")
            raise
        live.freshness.signal("succeed")
        if table is not known:
            self.publish(live, table)
        if people is not None and people != live.people:
            live.people = people
            live.announce_presence()
        return table is not known

    def publish(self, live: LiveTable, table: Table) -> None:
        before = live.table if live.loaded else table
        live.publish(table)
        if table.seats is not before.seats and table.players != before.players:
            for reseated in self.on_reseating:
                reseated(live)
        # If this copy was evicted and the table loaded again, the new copy must catch up.
        if (successor := self._tables.get(live.id, live)) is not live:
            successor.freshness.announce(table.version)
            self.refresh_soon(successor)

    async def learn_names(self, live: LiveTable, table: Table) -> None:
        """Read the names of those who have just sat down. If that fails, a later reload will."""
        if not table.players <= live.people.keys():
            try:
                live.people = await self._db.read(partial(index.people, ids=table.players))
            except StorageUnavailable:
                live.freshness.signal("invalidate")

    def refresh_soon(self, live: LiveTable) -> None:
        """Catch up in the background if anyone is watching. If not, the next `get` does."""
        # Whoever holds the lock checks `behind` again before releasing it.
        if live.behind and live.watchers and not live.lock.locked():
            self._background.run(self._refresh_quietly(live))

    def retry(self) -> None:
        """Once a heartbeat: do again the refreshes and checks that have failed."""
        for live in self:
            self.refresh_soon(live)
        self._to_verify.flush_soon()

    def evict_idle(self) -> None:
        limit = self._clock.monotonic() - IDLE_LIFE
        for live in [live for live in self if live.used_at < limit]:
            if not (live.watchers or live.lock.locked() or live.bot_position):
                del self._tables[live.id]
                if live.timer:
                    live.timer.cancel()

    async def _refresh(self, live: LiveTable, force: bool = False) -> None:
        try:
            async with live.lock:
                while force or live.behind:
                    force = False
                    announced = live.freshness.announced
                    await self.catch_up(live)
                    if live.freshness.announced == announced > live.table.version:
                        # The notice was wrong, as after a restore from a backup.
                        live.freshness.announced = live.table.version
        finally:
            if not live.loaded and self._tables.get(live.id) is live:
                del self._tables[live.id]

    async def _refresh_quietly(self, live: LiveTable) -> None:
        with suppress(Refusal):
            await self._refresh(live)

    async def _read(self, live: LiveTable, known: Table | None) -> Table:
        announced = live.freshness.announced
        stored = await self._db.read(partial(read_log, table_id=live.id, known=known))
        if known and not stored.known:
            # The log has lost what this node knew, as after a failover, and the log is the truth.
            if live.freshness.announced == announced:
                live.freshness.announced = 0
            if not stored.rows and self._tables.get(live.id) is live:
                del self._tables[live.id]
        if not stored.rows:
            if stored.known is None:
                raise no_such_table()
            return stored.known
        try:
            if len(stored.rows) > SHORT_WORK or is_long_work(stored.known, stored.events()):
                return await self._threads.run(_share_of(stored), stored.table)
            return stored.table()
        except CorruptLog as error:
            log.error("corrupt table", cause=str(error))
            text = _("This table's history is damaged, so it cannot be opened.")
            raise Refusal(Kind.UNAVAILABLE, "corrupt-table", text) from error

    def _on_event(self, payload: str) -> None:
        table_id, version, *move = payload.split(" ", 3)
        if (live := self._tables.get(table_id)) is None:
            return
        live.freshness.announce(int(version))
        if live.lock.locked() or not live.watchers:
            return
        # A plain move comes whole in its notice, which saves reading it.
        if move and int(version) == live.table.version + 1 and move[0] == checksum(live.table):
            stored = StoredLog(table_id, live.table, [(int(version), move[1])], 0.0)
            self.publish(live, stored.table())
        self.refresh_soon(live)

    async def _invalidate_players(self, players: list[str]) -> None:
        """One pass over the tables, however many players a write has changed."""
        changed = set(players)
        for live in self:
            if not changed.isdisjoint(live.people):
                live.freshness.signal("invalidate")
                self.refresh_soon(live)

    def _on_gap(self) -> None:
        """Notices may have been missed. Few tables are affected, so they are checked in batches."""
        for live in self:
            if not live.watchers:
                live.freshness.signal("invalidate")
        self._to_verify.flush_soon(live for live in self if live.watchers)

    async def _verify(self, some: list[LiveTable]) -> None:
        tables = [live.table for live in some]
        latest, people = await self._db.read(partial(_latest_and_people, tables))
        for live in some:
            table = live.table
            same_people = all(people.get(id) == live.people.get(id) for id in table.players)
            if not same_people or latest.get(live.id) != (table.version, table.last_stored):
                live.freshness.signal("invalidate")
            self.refresh_soon(live)


def _latest_and_people(
    tables: Sequence[Table], connection: Connection
) -> tuple[dict[str, tuple[int, str]], dict[str, Person]]:
    latest = latest_events(connection, [table.id for table in tables])
    return latest, index.people(connection, {id_ for table in tables for id_ in table.players})


def _share_of(stored: StoredLog) -> Share:
    """A host's tables load in a queue of their own, apart from the host's other long work."""
    first = stored.known or stored.events(1)[0]
    host = first.setup.host if isinstance(first, Table | Opened) else None
    return Share(f"tables of {host or stored.table_id}")


def no_such_table() -> Refusal:
    return Refusal(Kind.NOT_FOUND, "no-such-table", _("There is no table at this address."))
