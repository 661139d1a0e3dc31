"""The finished games of a site, for research: records, with nothing that leads to a person."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Connection, select

from tablee.storage.schema.tables import tables
from tablee.tables.log import CorruptLog, read_table
from tablee.tables.table import Table


def finished_ids(connection: Connection, game: str | None) -> list[str]:
    """The games that were played here to their end, oldest first."""
    query = select(tables.c.id).where(tables.c.status == "over", ~tables.c.uploaded)
    if game is not None:
        query = query.where(tables.c.game == game)
    return list(connection.scalars(query.order_by(tables.c.ended_at, tables.c.id)))


def records_of(connection: Connection, ids: list[str]) -> Iterator[dict[str, Any] | CorruptLog]:
    for table_id in ids:
        try:
            table = read_table(connection, table_id)
        except CorruptLog as error:
            yield error
        else:
            yield _anonymous(table) if table else CorruptLog(f"table {table_id}: no events")


def _anonymous(table: Table) -> dict[str, Any]:
    # The table's id stays out too: its page shows the names.
    seats = [f"bot:{seat.level}" if seat.kind == "bot" else "human" for seat in table.seats]
    about = {"seats": seats, "rated": table.setup.rated, "practice": table.practice}
    return table.position.record() | about
