"""Keeps a person from being put into two real-time games at once.

When a game with a `bank` begins, its players withdraw from whatever could start another without
them: the challenges, rematch offers and open tables at which they sit, and their searches. It is
all one write, so nobody can accept in between. Bot accounts are exempt: they play many at once.
"""

from functools import partial

from sqlalchemy import Connection, select

from tablee.community.matchmaking import searches
from tablee.community.matchmaking.pools import Wish
from tablee.community.people import players
from tablee.community.social.streams import LOBBY_CHANGED, Streams
from tablee.storage.database import Database
from tablee.storage.schema.matchmaking import seeks
from tablee.storage.schema.tables import seats, tables
from tablee.tables.live.service import Tables
from tablee.tables.model.events import Event
from tablee.tables.model.referee import leaving
from tablee.tables.model.table import Table


def withdraw_other_offers(
    db: Database, service: Tables, streams: Streams, connection: Connection, table: Table
) -> None:
    if not (table.just_dealt and table.setup.pace and table.setup.pace.bank):
        return
    seated = players.by_id(connection, table.players).values()
    people = sorted(player.id for player in seated if player.kind != "program")
    if _end_timed_searches(db, connection, people, table.id, table.dealt_at):
        streams.publish(connection, [LOBBY_CHANGED])
    for table_id, player_id in _real_time_rooms(connection, people):
        service.change_within(connection, table_id, partial(_withdraw, player_id))


def _real_time_rooms(connection: Connection, player_ids: list[str]) -> list[tuple[str, str]]:
    """The waiting rooms with a `bank` at which these players sit, each with the player."""
    theirs = select(seats.c.table_id, seats.c.player_id, tables.c.status, tables.c.pace)
    theirs = theirs.join_from(seats, tables).where(
        seats.c.player_id.in_(player_ids), seats.c.ended_at.is_(None), seats.c.kind == "human"
    )
    return sorted(
        (row.table_id, row.player_id)
        for row in connection.execute(theirs)
        if row.status == "waiting" and "bank" in (row.pace or {})
    )


def _withdraw(player_id: str, table: Table) -> Event | None:
    """An ordinary departure, which gives no cause: the player may be hiding their presence."""
    if table.status != "waiting" or not table.seats_of(player_id):
        return None
    return leaving.leave(table, player_id)


def _end_timed_searches(
    db: Database, connection: Connection, player_ids: list[str], table_id: str, time: float
) -> bool:
    """Give this table to their searches with a `bank`. Return whether there were any."""
    unfound = select(seeks).where(seeks.c.player_id.in_(player_ids), seeks.c.table_id.is_(None))
    timed = {
        (row.player_id, row.search)
        for row in connection.execute(unfound)
        if (pace := Wish.of(row.pool).pace) and pace.bank
    }
    for player_id, search in sorted(timed):
        db.lock(connection, searches.lock_name(player_id))
        searches.mark_found(connection, [player_id], table_id, time, seeks.c.search == search)
    return bool(timed)
