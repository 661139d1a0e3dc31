"""The finished games of a site, for research: records, with nothing that leads to a person."""

from collections.abc import AsyncIterator
from functools import partial
from typing import Any

from sqlalchemy import select

from tablee.storage.database import Database
from tablee.storage.schema.tables import tables
from tablee.tables.replays import CorruptLog, read_log
from tablee.tables.table import Table


async def finished_games(
    db: Database, game: str | None = None
) -> AsyncIterator[dict[str, Any] | CorruptLog]:
    """The games that were played here to their end, oldest first. A damaged one gives its error."""
    query = select(tables.c.id).where(tables.c.status == "over", ~tables.c.uploaded)
    if game is not None:
        query = query.where(tables.c.game == game)
    query = query.order_by(tables.c.ended_at, tables.c.id)
    # A short transaction for each, since whoever reads the output may take their time.
    for table_id in await db.read(lambda connection: connection.scalars(query).all()):
        try:
            table = (await db.read(partial(read_log, table_id=table_id))).table()
        except CorruptLog as error:
            yield error
        else:
            yield _anonymous(table)


def _anonymous(table: Table) -> dict[str, Any]:
    # The table's id stays out too: its page shows the names.
    seats = [f"bot:{seat.level}" if seat.kind == "bot" else "human" for seat in table.seats]
    about = {"seats": seats, "rated": table.setup.rated, "practice": table.practice}
    return table.position.record() | about
