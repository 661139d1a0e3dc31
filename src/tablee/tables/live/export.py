"""The finished games of a site, for research: records, with nothing that leads to a person."""

from collections.abc import AsyncIterator
from functools import partial
from typing import Any

from sqlalchemy import Connection, select

from tablee.storage.database import Database
from tablee.storage.schema.community import players
from tablee.storage.schema.tables import seats, tables
from tablee.tables.live.replays import CorruptLog, StoredLog, read_log
from tablee.tables.live.shared_deals import is_sealed
from tablee.tables.model.referee.reveal import may_reveal
from tablee.tables.model.seats import Seat
from tablee.tables.model.table import Table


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
        stored, programs = await db.read(partial(_read, table_id))
        try:
            table = stored.table()
        except CorruptLog as error:
            yield error
        else:
            # Only a shared deal is looked up: an earlier release's database has no seals.
            deal_id = table.setup.shared_deal
            sealed = deal_id is not None and await db.read(partial(is_sealed, deal_id=deal_id))
            if may_reveal(table, sealed):
                yield _anonymous(table, programs)


def _read(table_id: str, connection: Connection) -> tuple[StoredLog, set[str]]:
    """A table's log, and the bot accounts that sat at it. They alone have an owner."""
    seated = select(seats.c.player_id).filter_by(table_id=table_id)
    programs = select(players.c.id).where(players.c.id.in_(seated), players.c.owner_id.is_not(None))
    return read_log(connection, table_id), set(connection.scalars(programs))


def _anonymous(table: Table, programs: set[str]) -> dict[str, Any]:
    def label(seat: Seat) -> str:
        if seat.kind == "bot":
            return f"bot:{seat.level}"
        return "program" if seat.player in programs else "human"

    # The table's id stays out too: its page shows the names.
    about: dict[str, Any] = {"seats": [label(seat) for seat in table.seats]}
    about |= {"rated": table.setup.rated, "practice": table.practice}
    if table.stand_ins:
        about["stand_ins"] = table.stand_ins
    return table.position.record() | about
