"""The tables in this node's memory, and how they catch up with the log."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

import structlog
from sqlalchemy import Connection

from tablee.core.text import _
from tablee.storage.database import Database
from tablee.storage.errors import StorageUnavailable
from tablee.tables import index
from tablee.tables.clock import Clock
from tablee.tables.live import LiveTable
from tablee.tables.log import CHANNEL, CorruptLog, read_table
from tablee.tables.refusals import Kind, Refusal
from tablee.tables.seats import Person
from tablee.tables.table import Table, is_table_id
from tablee.tables.tasks import Background

IDLE_LIFE = 120.0
PLAYERS_CHANNEL = "players"
"""Its payload is the id of a player whose name, kind, ban or tokens may have changed."""

log = structlog.get_logger()


class Cache:
    def __init__(self, db: Database, clock: Clock, background: Background) -> None:
        self._db = db
        self._clock = clock
        self._background = background
        self._tables: dict[str, LiveTable] = {}
        self._unsettled: set[LiveTable] = set()
        db.listen(CHANNEL, self._hear_events)
        db.listen(PLAYERS_CHANNEL, self._hear_player)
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
            live.used_at = self._clock.now()
            if live.behind or (latest and self._db.shared):
                await self._refresh(live, force=latest and self._db.shared)
            # Another caller's failed attempt to load it may have dropped it meanwhile.
            if self._tables.get(table_id) is live:
                return live

    async def catch_up(self, live: LiveTable) -> bool:
        """Read what is new in the log, and say if there was any. The caller holds the lock."""
        known = live.table if live.loaded else None
        doubtful, live.doubtful = live.doubtful, False
        try:
            table, people = await self._db.read(partial(_read, live.id, known, doubtful))
        except BaseException:
            live.doubtful |= doubtful
            raise
        if table is not known:
            live.publish(table)
        if people is not None and people != live.people:
            live.people = people
            live.announce_company()
        return table is not known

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

    def evict_idle(self) -> None:
        limit = self._clock.now() - IDLE_LIFE
        for live in [live for live in self if live.used_at < limit]:
            if not (live.watchers or live.lock.locked() or live.pondered):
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

    def _hear_events(self, payload: str) -> None:
        for item in payload.split():
            table_id, _colon, version = item.partition(":")
            if live := self._tables.get(table_id):
                live.heard = max(live.heard, int(version))
                if not live.lock.locked() and live.behind:
                    self.settle_soon(live)

    def _hear_player(self, player: str) -> None:
        for live in self:
            if player in live.people:
                live.doubtful = True
                self.settle_soon(live)

    def _doubt_all(self) -> None:
        for live in self:
            live.doubtful = True
            self.settle_soon(live)


def _read(
    table_id: str, known: Table | None, with_people: bool, connection: Connection
) -> tuple[Table, dict[str, Person] | None]:
    try:
        table = read_table(connection, table_id, known)
    except CorruptLog as error:
        log.error("corrupt table", cause=str(error))
        text = _("This table's history is damaged, so it cannot be opened.")
        raise Refusal(Kind.UNAVAILABLE, "corrupt-table", text) from error
    if table is None:
        raise no_such_table()
    if with_people or known is None or table.players != known.players:
        return table, index.people(connection, table.players)
    return table, None


def no_such_table() -> Refusal:
    return Refusal(Kind.NOT_FOUND, "no-such-table", _("There is no table at this address."))
