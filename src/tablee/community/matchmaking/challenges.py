"""A challenge is a table with a seat kept for someone: joining accepts it, and leaving declines."""

import secrets
from contextlib import suppress
from functools import partial

from sqlalchemy import Connection, select

from tablee.community.matchmaking.terms import Terms
from tablee.community.people import codes, players
from tablee.community.results.listings import Listing, listings
from tablee.community.social import friends
from tablee.core.text import _
from tablee.runtime.refusals import Kind, Refusal
from tablee.storage.database import Database
from tablee.storage.schema.tables import seats, tables
from tablee.tables.live.service import Tables
from tablee.tables.model.events import Event
from tablee.tables.model.referee import leaving
from tablee.tables.model.seats import Seat
from tablee.tables.model.table import Table

MAX_UNANSWERED = 50


class Challenge(Terms, kw_only=True):
    """A `public` game is listed once it starts, for anyone to watch."""

    player: codes.Id
    public: bool = False


def send(
    db: Database, connection: Connection, service: Tables, sender_id: str, challenge: Challenge
) -> str:
    """Open the table, and return its id."""
    receiver = players.find_other(connection, sender_id, challenge.player)
    players.lock(db, connection, receiver.id)
    friends.refuse_strangers(connection, sender_id, receiver.id)
    unanswered = awaiting(connection, receiver.id)
    if any(table.host == sender_id for table in unanswered):
        text = _("This player has not yet answered your last challenge.")
        raise Refusal(Kind.CONFLICT, "already-challenged", text)
    if len(unanswered) >= MAX_UNANSWERED:
        text = _("This player has too many challenges to answer.")
        raise Refusal(Kind.CONFLICT, "too-many-challenges", text)
    pair = secrets.SystemRandom().sample([Seat("human", sender_id), Seat("open", receiver.id)], 2)
    return service.create_within(connection, challenge.setup(pair, sender_id, challenge.public)).id


def awaiting(connection: Connection, player_id: str) -> list[Listing]:
    """The challenges and rematches that a player has yet to answer, the newest first."""
    kept_seats = select(seats.c.table_id).filter_by(player_id=player_id, ended_at=None, kind="open")
    query = select(tables).where(tables.c.id.in_(kept_seats))
    return listings(connection, query.order_by(tables.c.created_at.desc()).limit(MAX_UNANSWERED))


async def separate(db: Database, service: Tables, blocker_id: str, blocked_id: str) -> None:
    """After a block, leave no waiting room at which both players sit or are invited."""
    theirs = select(seats.c.table_id).filter_by(ended_at=None)
    both = (tables.c.id.in_(theirs.filter_by(player_id=each)) for each in (blocker_id, blocked_id))
    shared = select(tables.c.id).where(*both).filter_by(status="waiting")
    for table_id in await db.read(lambda connection: connection.scalars(shared).all()):
        # One damaged table must not keep the others open.
        with suppress(Refusal):
            await service.change(table_id, partial(_departure, blocker_id, blocked_id))


def _departure(blocker_id: str, blocked_id: str, table: Table) -> Event | None:
    """An ordinary departure, so that it does not reveal the block."""
    if table.status != "waiting" or not {blocker_id, blocked_id} <= table.players:
        return None
    # A host who left would close the table on everyone else.
    keeps_table = table.setup.host == blocker_id and len(table.seats) > 2
    return leaving.leave(table, blocked_id if keeps_table else blocker_id)
