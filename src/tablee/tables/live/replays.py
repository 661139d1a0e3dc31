"""Reading a table's log, and folding it into a table. The fold can run outside a transaction."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, case, func, select

from tablee.storage.database import START_LENGTH
from tablee.storage.schema.nodes import uptime
from tablee.storage.schema.tables import events, tables
from tablee.tables.model import fold
from tablee.tables.model.events import Event, Opened, read_event
from tablee.tables.model.table import Table

_EVENTS = (
    select(events.c.version, events.c.data)
    .where(events.c.table_id == bindparam("table_id"))
    .order_by(events.c.version)
)
_START = func.substr(events.c.data, 1, START_LENGTH)
# The start of the known event is enough to recognise it, and an uploaded game is one long event.
_EVENTS_FROM_KNOWN = _EVENTS.where(events.c.version >= bindparam("version")).with_only_columns(
    events.c.version,
    case((events.c.version == bindparam("version"), _START), else_=events.c.data).label("data"),
)
_TURN_LIMIT = select(uptime.c.turn_limit_since)


class CorruptLog(Exception):
    """A table's stored events cannot be played back."""


class StoredLog(NamedTuple):
    """The version and the data of each event that came after the `known` table."""

    table_id: str
    known: Table | None
    rows: Sequence[tuple[int, str]]
    turn_limit_since: float

    def table(self) -> Table:
        """The table as it stands."""
        (last,) = self.tables(step=len(self.rows))
        return last

    def tables(self, step: int) -> Iterator[Table]:
        """The table after every `step` events."""
        with self._as_corrupt_log():
            stored = self.events()
            table = self.known or self._blank(stored[0])
            if self.rows[-1][0] != table.version + len(stored):
                raise ValueError("an event is missing")
            for start in range(0, len(stored), step):
                table = fold.apply_stored(table, stored[start : start + step])
                table.last_stored = self.rows[min(start + step, len(stored)) - 1][1][:START_LENGTH]
                yield table

    def events(self, count: int | None = None) -> list[Event]:
        with self._as_corrupt_log():
            if not self.rows:
                raise ValueError("no events")
            return [read_event(data) for _version, data in self.rows[:count]]

    def _blank(self, first: Event) -> Table:
        if not isinstance(first, Opened):
            raise ValueError("the first event does not open the table")
        return Table.blank(self.table_id, first.setup, self.turn_limit_since)

    @contextmanager
    def _as_corrupt_log(self) -> Iterator[None]:
        try:
            yield
        except CorruptLog:
            raise
        except Exception as error:
            raise CorruptLog(f"table {self.table_id}: {error}") from error


def read_log(connection: Connection, table_id: str, known: Table | None = None) -> StoredLog:
    """What follows the `known` table, or all of the log if that table is not part of it."""
    if known:
        since = {"table_id": table_id, "version": known.version}
        rows = [(row.version, row.data) for row in connection.execute(_EVENTS_FROM_KNOWN, since)]
        if rows[:1] == [(known.version, known.last_stored)]:
            return StoredLog(table_id, known, rows[1:], 0.0)
    rows = [(row.version, row.data) for row in connection.execute(_EVENTS, {"table_id": table_id})]
    turn_limit_since = connection.scalar(_TURN_LIMIT) if rows else None
    return StoredLog(table_id, None, rows, turn_limit_since or 0.0)


def latest_events(connection: Connection, table_ids: Collection[str]) -> dict[str, tuple[int, str]]:
    """The version of each table's last event, and how that event starts."""
    last = select(events.c.version).where(events.c.table_id == tables.c.id)
    last = last.order_by(events.c.version.desc()).limit(1)
    query = select(
        tables.c.id, last.scalar_subquery(), last.with_only_columns(_START).scalar_subquery()
    )
    rows = connection.execute(query.where(tables.c.id.in_(table_ids)))
    return {table_id: (version, start) for table_id, version, start in rows}
