"""The log of events, which is the truth. Its key `(table, version)` settles every race."""

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select
from sqlalchemy.exc import DBAPIError, IntegrityError

from tablee.storage.database import Database, Work
from tablee.storage.schema.nodes import uptime
from tablee.storage.schema.tables import events
from tablee.storage.statements import insert_rows
from tablee.tables import index
from tablee.tables.clock import Clock
from tablee.tables.events import Event, Opened, read_event, write_event
from tablee.tables.hooks import Hooks
from tablee.tables.table import Table

CHANNEL = "events"
"""Its payload is `ID:VERSION` for each table that has grown, with spaces between."""
LARGEST_GROUP = 250
WORTH_A_COMMIT = 25
LINGER = 0.004
"""When moves keep coming, a few wait this long for others: a commit costs more than a move."""

_EVENTS_SINCE = (
    select(events.c.version, events.c.data)
    .where(events.c.table_id == bindparam("table_id"), events.c.version > bindparam("version"))
    .order_by(events.c.version)
)


class Overtaken(Exception):
    """The log already has an event with this version."""


class CorruptLog(Exception):
    """A table's stored events cannot be played back."""


class _Entry(NamedTuple):
    table: Table
    data: str
    due_changed: bool
    committed: asyncio.Future[None]


class Log:
    def __init__(self, db: Database, clock: Clock, hooks: Hooks) -> None:
        self._db = db
        self._clock = clock
        self._hooks = hooks
        self._queue: list[_Entry] = []
        self._flushing: asyncio.Task[None] | None = None

    def begin(self, connection: Connection, table: Table, event: Opened) -> None:
        """Store a new table, in the caller's transaction."""
        self._insert(connection, [(table.id, table.version, write_event(event))])
        self._admit(connection, table, table.players)
        index.add(connection, table, self._clock.now())
        for listed in self._hooks.listed:
            listed(connection, table)

    async def append(
        self, before: Table, event: Event, after: Table, also: Work[object] | None = None
    ) -> None:
        """Return once the event is on disk, together with `also`."""
        data = write_event(event)
        if also or index.differs(before, after):
            await self._db.write(partial(self._write_alone, before, data, after, also))
            return
        # An ordinary move: those that arrive during one commit share the next.
        committed = asyncio.get_running_loop().create_future()
        self._queue.append(_Entry(after, data, before.due != after.due, committed))
        if self._flushing is None:
            self._flushing = asyncio.create_task(self._flush())
        await committed

    async def drain(self) -> None:
        if self._flushing:
            await self._flushing

    async def _flush(self) -> None:
        try:
            while self._queue:
                group, self._queue = self._queue[:LARGEST_GROUP], self._queue[LARGEST_GROUP:]
                await self._commit(group)
                if self._queue and len(self._queue) < WORTH_A_COMMIT:
                    await asyncio.sleep(LINGER)
        finally:
            self._flushing = None

    async def _commit(self, group: Sequence[_Entry]) -> None:
        failure: Exception | None = None
        try:
            await self._db.write(partial(self._write_group, group))
        except Overtaken as error:
            if len(group) > 1:
                await self._commit(group[: len(group) // 2])
                await self._commit(group[len(group) // 2 :])
                return
            failure = error
        except Exception as error:
            failure = error
        for entry in group:
            if entry.committed.cancelled():
                continue
            if failure:
                entry.committed.set_exception(failure)
            else:
                entry.committed.set_result(None)

    def _write_group(self, group: Sequence[_Entry], connection: Connection) -> None:
        # In order of key, so that two nodes cannot each wait for the other.
        self._insert(connection, sorted((e.table.id, e.table.version, e.data) for e in group))
        index.set_dues(connection, {e.table.id: e.table.due for e in group if e.due_changed})

    def _write_alone(
        self,
        before: Table,
        data: str,
        after: Table,
        also: Work[object] | None,
        connection: Connection,
    ) -> None:
        self._insert(connection, [(after.id, after.version, data)])
        if also:
            also(connection)
        if not index.differs(before, after):
            return
        self._admit(connection, after, {p for p in after.players if _sat_down(p, before, after)})
        index.update(connection, after, self._clock.now())
        for listed in self._hooks.listed:
            listed(connection, after)
        if after.status == "over" and before.status != "over":
            for ended in self._hooks.ended:
                ended(connection, after)

    def _insert(self, connection: Connection, rows: Sequence[tuple[str, int, str]]) -> None:
        try:
            insert_rows(connection, events, rows)
        except IntegrityError:
            raise Overtaken from None
        self._db.notify(connection, CHANNEL, " ".join(f"{row[0]}:{row[1]}" for row in rows))

    def _admit(self, connection: Connection, table: Table, newcomers: set[str]) -> None:
        for player in sorted(newcomers):
            for admit in self._hooks.admit:
                admit(connection, table, player)


def read_table(connection: Connection, table_id: str, known: Table | None = None) -> Table | None:
    """The table as the log has it, reading only what came after the `known` one."""
    version = known.version if known else 0
    rows = connection.execute(_EVENTS_SINCE, {"table_id": table_id, "version": version}).all()
    if not rows:
        return known
    try:
        stored = [read_event(row.data) for row in rows]
        if rows[-1].version != version + len(rows):
            raise ValueError("an event is missing")
        return (known or _blank(connection, table_id, stored[0])).replayed(stored)
    except DBAPIError:
        raise
    except Exception as error:
        raise CorruptLog(f"table {table_id}: {error}") from error


def _blank(connection: Connection, table_id: str, first: Event) -> Table:
    if not isinstance(first, Opened):
        raise ValueError("the first event does not open the table")
    limited = first.setup.rated and first.setup.pace is None
    since = connection.scalar(select(uptime.c.turn_limit_since)) if limited else None
    return Table.blank(table_id, first.setup, since or 0.0)


def _sat_down(player: str, before: Table, after: Table) -> bool:
    return bool(after.seats_of(player)) and not before.seats_of(player)
