"""Erasing a deleted player's personal data."""

from functools import partial

from sqlalchemy import Connection, delete, insert, select

from tablee.community.people import players, retention
from tablee.community.personal_data import inventory, nicknames
from tablee.community.social import chat
from tablee.storage.database import Database
from tablee.storage.schema import community as schema
from tablee.storage.schema.community import erasures

NO_NAME = "?"
TABLES_AT_ONCE = 200


def erase(db: Database, connection: Connection, player_id: str, now: float) -> None:
    """Only a nameless id stays, in past games and tournaments, and what `retention` keeps.

    Their games may be too many for one write, so `finish_erasures` clears their nicknames later.
    """
    players.lock(db, connection, player_id)
    was = connection.execute(select(schema.players).filter_by(id=player_id).with_for_update()).one()
    if was.kind == "deleted":
        return
    reported = retention.keep_reports(connection, player_id, now)
    if was.kind in players.REGISTERED and (reported or was.banned):
        retention.reserve_name(connection, was.name, now)
    chat.redraw_lines_of(db, connection, player_id)
    inventory.erase(connection, [player_id])
    connection.execute(insert(erasures).values(player_id=player_id))
    # A bot account becomes its own owner, so that exports still tell its games from people's.
    owner_id = player_id if was.owner_id else None
    emptied = {"password_hash": None, "recovery_hash": None, "owner_id": owner_id}
    nameless = {"name": NO_NAME, "name_key": "", "name_skeleton": ""}
    players.change(
        db, connection, player_id, kind="deleted", moderator=False, **nameless, **emptied
    )


async def finish_erasures(db: Database) -> None:
    """Take the deleted players' nicknames out of their games. Work that was cut short resumes."""
    for player_id in await db.read(lambda connection: connection.scalars(select(erasures)).all()):
        await _erase_nicknames(db, player_id)


async def _erase_nicknames(db: Database, player_id: str) -> None:
    table_ids = await db.read(partial(nicknames.tables_of, player_id=player_id))
    for first in range(0, len(table_ids), TABLES_AT_ONCE):
        some = table_ids[first : first + TABLES_AT_ONCE]
        if found := await db.read(partial(nicknames.rewrites, player_id=player_id, table_ids=some)):
            await db.write(partial(nicknames.store, rewritten=found))
    done = delete(erasures).filter_by(player_id=player_id)
    await db.write(lambda connection: connection.execute(done))
