"""A challenge is a table with a seat kept for someone: joining accepts it, and leaving declines."""

import secrets

from sqlalchemy import Connection, select

from tablee.community import codes, players
from tablee.community.seating import Listing, listings
from tablee.community.terms import Terms
from tablee.core.text import _
from tablee.storage.database import Database
from tablee.storage.schema.tables import seats, tables
from tablee.tables.refusals import Kind, Refusal
from tablee.tables.seats import Seat
from tablee.tables.service import Tables

MAX_UNANSWERED = 50


class Challenge(Terms, kw_only=True):
    player: codes.Id


def send(
    db: Database, connection: Connection, service: Tables, sender_id: str, challenge: Challenge
) -> str:
    """Open the table, and return its id."""
    receiver = players.find_other(connection, sender_id, challenge.player)
    players.lock(db, connection, receiver.id)
    unanswered = awaiting(connection, receiver.id)
    if any(table.host == sender_id for table in unanswered):
        text = _("This player has not yet answered your last challenge.")
        raise Refusal(Kind.CONFLICT, "already-challenged", text)
    if len(unanswered) >= MAX_UNANSWERED:
        text = _("This player has too many challenges to answer.")
        raise Refusal(Kind.CONFLICT, "too-many-challenges", text)
    pair = secrets.SystemRandom().sample([Seat("human", sender_id), Seat("open", receiver.id)], 2)
    return service.create_within(connection, challenge.setup(pair, sender_id, public=False)).id


def awaiting(connection: Connection, player_id: str) -> list[Listing]:
    """The challenges and rematches that a player has yet to answer, the newest first."""
    kept_seats = select(seats.c.table_id).filter_by(player_id=player_id, ended_at=None, kind="open")
    query = select(tables).where(tables.c.id.in_(kept_seats))
    return listings(connection, query.order_by(tables.c.created_at.desc()).limit(MAX_UNANSWERED))
