"""Appending events to the log, which is the source of truth.

The key `(table, version)` is an optimistic lock: of two writers, the second gets `Overtaken`.
Plain moves of different tables share one commit, which is known as group commit.
"""

import asyncio
import zlib
from collections.abc import Collection
from functools import cached_property, partial

from sqlalchemy import Connection, bindparam, func, select
from sqlalchemy.exc import IntegrityError

from tablee.runtime.clock import Clock
from tablee.storage.database import START_LENGTH, Database, NewEvent, Work
from tablee.storage.schema.tables import events
from tablee.tables.live import index
from tablee.tables.live.hooks import Hooks
from tablee.tables.model.events import Event, Moved, Opened, write_event
from tablee.tables.model.table import Table

CHANNEL = "events"
"""Its payload is a table's id and its new version; for a plain move, also the `checksum` of
the table before it, and the stored event."""
LARGEST_GROUP = 250
WORTH_A_COMMIT = 25
LINGER = 0.004
"""Under load, a group smaller than `WORTH_A_COMMIT` waits this many seconds for more moves."""

_Waiting = tuple[NewEvent, str, asyncio.Future[bool]]
"""A row, the notice of it, and whether it was stored."""

_INSERT_AFTER = (
    events.insert()
    .from_select(
        ["table_id", "version", "data"],
        select(
            events.c.table_id, events.c.version + 1, bindparam("new", type_=events.c.data.type)
        ).where(
            events.c.table_id == bindparam("id"),
            events.c.version == bindparam("last"),
            func.substr(events.c.data, 1, START_LENGTH) == bindparam("follows"),
        ),
    )
    .returning(events.c.version)
)


class Overtaken(Exception):
    """The log does not end with the event that this node knows: it has more, or has lost it."""


def checksum(table: Table) -> str:
    """Differs between two tables of one version that came there by different events."""
    return f"{zlib.crc32(table.last_stored.encode()):x}"


class Log:
    def __init__(self, db: Database, clock: Clock, hooks: Hooks) -> None:
        self._db = db
        self._clock = clock
        self._hooks = hooks
        self._queue: list[_Waiting] = []
        self._flushing: asyncio.Task[None] | None = None

    @cached_property
    def _loop(self) -> asyncio.AbstractEventLoop:
        """Cached, because Python 3.11 makes a system call each time that it is asked for."""
        return asyncio.get_running_loop()

    def begin(self, connection: Connection, table: Table, event: Opened) -> None:
        """Store a new table, in the caller's transaction."""
        data = _encode_and_note(event, table)
        connection.execute(events.insert(), {"table_id": table.id, "version": 1, "data": data})
        self._db.notify(connection, CHANNEL, f"{table.id} {table.version}")
        self._admit(connection, table, table.players)
        index.add(connection, table, self._clock.now())
        for hook in self._hooks.indexed:
            hook(connection, table)

    async def append(
        self, before: Table, event: Event, after: Table, also: Work[object] | None = None
    ) -> None:
        """Return once the event is on disk, together with `also`."""
        data, due = _encode_and_note(event, after), after.due
        row = NewEvent(after.id, after.version, data, before.last_stored, before.due != due, due)
        ordinary = self._db.serving and not (also or index.differs(before, after))
        # With the move in hand, another node need not read it back.
        notice = f"{after.id} {after.version}"
        if type(event) is Moved and not event.shuffles:
            notice += f" {checksum(before)} {data}"
        if not (ordinary and await self._join_group(row, notice)):
            await self._db.write(partial(self._write_alone, before, data, after, also))

    def append_within(
        self, connection: Connection, before: Table, event: Event, after: Table
    ) -> None:
        """Store an event in the caller's transaction."""
        self._write_alone(before, _encode_and_note(event, after), after, None, connection)

    async def drain(self) -> None:
        if self._flushing:
            await self._flushing

    def _join_group(self, row: NewEvent, notice: str) -> asyncio.Future[bool]:
        """Events that arrive during one commit share the next. False if this one was left out."""
        committed: asyncio.Future[bool] = self._loop.create_future()
        self._queue.append((row, notice, committed))
        if self._flushing is None:
            self._flushing = asyncio.create_task(self._flush())
        return committed

    async def _flush(self) -> None:
        try:
            while self._queue:
                await self._commit(self._next_group())
                if self._queue and len(self._queue) < WORTH_A_COMMIT:
                    await asyncio.sleep(LINGER)
        finally:
            self._flushing = None

    def _next_group(self) -> Collection[_Waiting]:
        """One row a table at most. The queue has two if the first one's writer was cancelled."""
        group: dict[str, _Waiting] = {}
        for waiting in self._queue[:LARGEST_GROUP]:
            if group.setdefault(waiting[0].table_id, waiting) is not waiting:
                break
        del self._queue[: len(group)]
        return group.values()

    async def _commit(self, group: Collection[_Waiting]) -> None:
        try:
            left_out = await self._db.append([row for row, _notice, _committed in group])
        except Exception as error:
            for _row, _notice, committed in group:
                if not committed.cancelled():
                    committed.set_exception(error)
            return
        for row, notice, committed in group:
            if stored := row.table_id not in left_out:
                # A cancelled writer will not publish the event, so tell this node too.
                tell = self._db.announce if committed.cancelled() else self._db.broadcast
                tell(CHANNEL, notice)
            if not committed.cancelled():
                committed.set_result(stored)

    def _write_alone(
        self,
        before: Table,
        data: str,
        after: Table,
        also: Work[object] | None,
        connection: Connection,
    ) -> None:
        self._insert(connection, before, data)
        if also:
            also(connection)
        if not index.differs(before, after):
            if before.due != after.due:
                index.set_due(connection, after.id, after.due)
            return
        self._admit(connection, after, {p for p in after.players if _sat_down(p, before, after)})
        index.update(connection, after, self._clock.now())
        for hook in self._hooks.indexed:
            hook(connection, after)
        if after.status == "over" and before.status != "over":
            for ended in self._hooks.ended:
                ended(connection, after)

    def _insert(self, connection: Connection, before: Table, data: str) -> None:
        row = {"id": before.id, "last": before.version, "follows": before.last_stored, "new": data}
        try:
            added = connection.scalars(_INSERT_AFTER, row).all()
        except IntegrityError:
            raise Overtaken from None
        if not added:
            raise Overtaken
        self._db.notify(connection, CHANNEL, f"{before.id} {before.version + 1}")

    def _admit(self, connection: Connection, table: Table, newcomers: set[str]) -> None:
        for player in sorted(newcomers):
            for admit in self._hooks.admit:
                admit(connection, table, player)


def _encode_and_note(event: Event, after: Table) -> str:
    """Encode an event, and note its start on the table that it gave, which is not yet published."""
    data = write_event(event)
    after.last_stored = data[:START_LENGTH]
    return data


def _sat_down(player: str, before: Table, after: Table) -> bool:
    return bool(after.seats_of(player)) and not before.seats_of(player)
