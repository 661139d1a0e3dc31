"""The history of tables, for exports and reports. Reading and playing back are separate steps.

Such a table is only to be looked at: `log.read_table` gives one whose deadline can be trusted.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from sqlalchemy import Connection, select

from tablee.storage.schema.tables import events
from tablee.tables.events import Opened, read_event
from tablee.tables.log import CorruptLog
from tablee.tables.table import Table

StoredLog = Sequence[tuple[int, str]]
"""The version and the data of each event."""


def read_logs(connection: Connection, table_ids: Collection[str]) -> dict[str, StoredLog]:
    query = select(events).where(events.c.table_id.in_(table_ids))
    logs = defaultdict(list)
    for row in connection.execute(query.order_by(events.c.table_id, events.c.version)):
        logs[row.table_id].append((row.version, row.data))
    return {table_id: logs[table_id] for table_id in table_ids}


def replay(table_id: str, log: StoredLog, step: int | None = None) -> Iterator[Table]:
    """The table after every `step` events; by default, only as it stands. May raise CorruptLog."""
    try:
        stored = [read_event(data) for _version, data in log]
        if not isinstance(stored[0], Opened) or log[-1][0] != len(log):
            raise ValueError("an event is missing")
        table, step = Table.blank(table_id, stored[0].setup), step or len(stored)
        for start in range(0, len(stored), step):
            table = table.replayed(stored[start : start + step])
            yield table
    except Exception as error:
        raise CorruptLog(f"table {table_id}: {error}") from error
