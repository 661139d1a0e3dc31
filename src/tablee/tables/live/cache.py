"""The tables in this node's memory, and how they catch up with the log."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

import structlog
from sqlalchemy import Connection

from tablee.core.text import _
from tablee.runtime.clock import Clock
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
from tablee.tables.model.seats import Person
from tablee.tables.model.table import SHORT_WORK, Table, is_long_work, is_table_id

IDLE_LIFE = 120.0
TABLES_A_CHECK = 250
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
        self._threads = threads
        self._db = db
        self._clock = clock
        self._background = background
        self._tables: dict[str, LiveTable] = {}
        self._unsettled: set[LiveTable] = set()
        self._unchecked: set[LiveTable] = set()
        self._checking = False
        self._changed_players: set[str] = set()
        db.listen(CHANNEL, self._hear_event)
        db.listen(PLAYERS_CHANNEL, self._hear_player)
        db.listen(BLOCKS_CHANNEL, self._hear_player)
        db.on_gap(self._doubt_all)

    def __len__(self) -> int:
        return len(self._tables)

    def __iter__(self) -> Iterator[LiveTable]:
        return iter(self._tables.values())

    def peek(self, table_id: str) -> LiveTable | None:
        return self._tables.get(table_id)

    async def get(self, table_id: str, *, latest: bool = False) -> LiveTable:
        """The table, loaded if need be. `latest` does not trust notices to have arrived yet."""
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
        live.rereading, live.doubtful = live.doubtful, False
        try:
            table = await self._read(live, known)
            people = None
            if live.rereading or known is None or table.players != known.players:
                people = await self._db.read(partial(index.people, ids=table.players))
        except BaseException:
            # One that has left the cache has no log to catch up with.
            live.doubtful |= live.rereading and self._tables.get(live.id) is live
            raise
        finally:
            live.rereading = False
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
        # It was evicted while someone was about to change it, and has been loaded again since.
        if (successor := self._tables.get(live.id, live)) is not live:
            successor.heard = max(successor.heard, table.version)
            self.settle_soon(successor)

    async def learn_names(self, live: LiveTable, table: Table) -> None:
        """Find the names of those who have just sat down, now or failing that later."""
        if not table.players <= live.people.keys():
            try:
                live.people = await self._db.read(partial(index.people, ids=table.players))
            except StorageUnavailable:
                live.doubtful = True

    def settle_soon(self, live: LiveTable) -> None:
        """Catch up in the background, for the sake of those who are watching."""
        if not live.watchers:
            return
        self._unsettled.add(live)
        # Whoever holds the lock looks again on leaving.
        if not live.lock.locked():
            self._background.run(self._settle(live))

    def settle_again(self) -> None:
        """Try once more the tables that could not catch up."""
        unsettled, self._unsettled = self._unsettled, set()
        for live in unsettled:
            if live.behind:
                self.settle_soon(live)
        self._check_soon()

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
                    heard = live.heard
                    await self.catch_up(live)
                    if live.heard == heard > live.table.version:
                        # The notice was wrong, as after a restore from a backup.
                        live.heard = live.table.version
        finally:
            if live.behind and live.watchers:
                self._unsettled.add(live)
            if not live.loaded and self._tables.get(live.id) is live:
                del self._tables[live.id]

    async def _settle(self, live: LiveTable) -> None:
        with suppress(Refusal):
            await self._refresh(live)

    async def _read(self, live: LiveTable, known: Table | None) -> Table:
        heard = live.heard
        stored = await self._db.read(partial(read_log, table_id=live.id, known=known))
        if known and not stored.known:
            # The log has lost what this node knew, as after a failover, and the log is the truth.
            if live.heard == heard:
                live.heard = 0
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

    def _hear_event(self, payload: str) -> None:
        table_id, version, *move = payload.split(" ", 3)
        if (live := self._tables.get(table_id)) is None:
            return
        live.heard = max(live.heard, int(version))
        # Whoever holds the lock looks again on leaving.
        if live.lock.locked() or not live.watchers:
            return
        if move and int(version) == live.table.version + 1 and move[0] == checksum(live.table):
            stored = StoredLog(table_id, live.table, [(int(version), move[1])], 0.0)
            self.publish(live, stored.table())
        if live.behind:
            self.settle_soon(live)

    def _hear_player(self, player: str) -> None:
        if not self._changed_players:
            asyncio.get_running_loop().call_soon(self._doubt_players)
        self._changed_players.add(player)

    def _doubt_players(self) -> None:
        """One pass over the tables, however many players a write has changed."""
        changed, self._changed_players = self._changed_players, set()
        for live in self:
            if not changed.isdisjoint(live.people):
                live.doubtful = True
                self.settle_soon(live)

    def _doubt_all(self) -> None:
        for live in self:
            if live.watchers:
                self._unchecked.add(live)
            else:
                live.doubtful = True
        self._check_soon()

    def _check_soon(self) -> None:
        if self._unchecked and not self._checking:
            self._checking = True
            self._background.run(self._check())

    async def _check(self) -> None:
        """Few tables will have missed anything, so they are asked about many at a time."""
        try:
            while count := min(len(self._unchecked), TABLES_A_CHECK):
                some = [self._unchecked.pop() for _table in range(count)]
                try:
                    latest, people = await self._db.read(
                        partial(_latest_and_people, [live.table for live in some])
                    )
                except BaseException:
                    self._unchecked.update(some)
                    raise
                for live in some:
                    live.doubtful |= latest.get(live.id) != (
                        live.table.version,
                        live.table.last_stored,
                    )
                    live.doubtful |= any(
                        people.get(player) != live.people.get(player)
                        for player in live.table.players
                    )
                    if live.behind:
                        self.settle_soon(live)
        finally:
            self._checking = False


def _latest_and_people(
    tables: Sequence[Table], connection: Connection
) -> tuple[dict[str, tuple[int, str]], dict[str, Person]]:
    latest = latest_events(connection, [table.id for table in tables])
    return latest, index.people(connection, {id_ for table in tables for id_ in table.players})


def _share_of(stored: StoredLog) -> Share:
    """Loading a table counts against its host, but waits behind none of their other work."""
    first = stored.known or stored.events(1)[0]
    host = first.setup.host if isinstance(first, Table | Opened) else None
    return Share(f"tables of {host or stored.table_id}")


def no_such_table() -> Refusal:
    return Refusal(Kind.NOT_FOUND, "no-such-table", _("There is no table at this address."))
