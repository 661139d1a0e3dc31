"""Periodically removing the guests, tables and tournaments that were never used for a game.

A row with no `visited_at` is kept for ever. Every write here skips locked rows.
"""

from collections.abc import Collection
from functools import partial

from sqlalchemy import Connection, Table, delete, exists, or_, select, update

from tablee.community.people.sessions import Sessions
from tablee.community.personal_data import inventory
from tablee.runtime.clock import Clock
from tablee.storage.database import Database
from tablee.storage.schema.community import chat_lines, players, reports
from tablee.storage.schema.reviews import reviews
from tablee.storage.schema.tables import events, seats, tables, unplayed
from tablee.storage.schema.tournaments import entrants, series, tournaments
from tablee.tables.live.cache import PLAYERS_CHANNEL, Cache
from tablee.tables.model.pace import DAY

GUEST_DAYS = 30
ABORTED_DAYS = 30
UPLOAD_DAYS = 180
VISITS_AT_ONCE = 500
GUESTS_AT_ONCE = 200
TABLES_AT_ONCE = 20


class Sweeper:
    def __init__(self, db: Database, clock: Clock, sessions: Sessions, cache: Cache) -> None:
        self._db = db
        self._clock = clock
        self._sessions = sessions
        self._cache = cache
        self._noted_at = clock.now()

    async def note_visits(self) -> None:
        """Store the visits. Call it often, because a table that has left the cache is missed."""
        since, self._noted_at = self._noted_at, self._clock.now()
        opened = [live.table for live in self._cache if live.loaded]
        removable = [each.id for each in opened if each.aborted or each.setup.uploaded]
        for table, ids in (tables, removable), (players, self._sessions.take_visitors()):
            for first in range(0, len(ids), VISITS_AT_ONCE):
                some = ids[first : first + VISITS_AT_ONCE]
                await self._db.write_one_statement(partial(_note_visits, table, some, since))

    async def sweep(self) -> None:
        await self.note_visits()
        # Guests go last, because an old table or tournament may be all that keeps one.
        for remove in _remove_tournaments, _remove_tables, partial(_remove_guests, self._db):
            while await self._db.write(partial(remove, self._clock.now())):
                pass


def _note_visits(table: Table, ids: Collection[str], date: float, connection: Connection) -> None:
    stale = select(table.c.id).where(table.c.id.in_(ids), table.c.visited_at < date - DAY)
    free = table.c.id.in_(stale.with_for_update(skip_locked=True))
    connection.execute(update(table).where(free).values(visited_at=date))


def _remove_tournaments(now: float, connection: Connection) -> bool:
    """Remove a batch that were cancelled before starting, and return whether there were any."""
    unwanted = select(tournaments.c.id).filter_by(status="cancelled", round=0)
    unwanted = unwanted.where(tournaments.c.ended_at < now - ABORTED_DAYS * DAY)
    # One that a series repeats stays, and so does one that a knockout names for its seeds.
    for needed in series.c.weekly["tournament"].as_string(), tournaments.alias().c.seeded_by:
        unwanted = unwanted.where(
            tournaments.c.id.not_in(select(needed).where(needed.is_not(None)))
        )
    ids = connection.scalars(unwanted.limit(TABLES_AT_ONCE).with_for_update(skip_locked=True)).all()
    if ids:
        connection.execute(delete(entrants).where(entrants.c.tournament_id.in_(ids)))
        connection.execute(delete(tournaments).where(tournaments.c.id.in_(ids)))
    return bool(ids)


def _remove_tables(now: float, connection: Connection) -> bool:
    """Remove a batch, and return whether there were any. One that a report is about stays."""
    # A day more, since a visit within a day of the last is not noted.
    aborted_limit, upload_limit = (now - (days + 1) * DAY for days in (ABORTED_DAYS, UPLOAD_DAYS))
    unwanted = select(tables.c.id).where(
        unplayed,
        tables.c.visited_at < aborted_limit,
        tables.c.ended_at < aborted_limit,
        ~tables.c.uploaded | (tables.c.visited_at < upload_limit),
        tables.c.id.not_in(select(reports.c.table_id).where(reports.c.table_id.is_not(None))),
    )
    ids = connection.scalars(unwanted.limit(TABLES_AT_ONCE).with_for_update(skip_locked=True)).all()
    if ids:
        for table in events, seats, chat_lines, reviews:
            connection.execute(delete(table).where(table.c.table_id.in_(ids)))
        connection.execute(delete(tables).where(tables.c.id.in_(ids)))
    return bool(ids)


def _remove_guests(db: Database, now: float, connection: Connection) -> bool:
    """Remove or keep a batch of long-absent players, and return whether there were any."""
    finished = exists().where(seats.c.player_id == players.c.id, seats.c.score.is_not(None))
    keep_for_ever = players.c.kind.in_(("account", "program")) | finished
    shared = (exists().where(owner == players.c.id) for owner in inventory.owners("shared"))
    keep_for_now = or_(players.c.banned, *shared)
    absent = select(players.c.id).where(players.c.visited_at < now - (GUEST_DAYS + 1) * DAY)
    ids = connection.scalars(absent.limit(GUESTS_AT_ONCE).with_for_update(skip_locked=True)).all()
    if not ids:
        return False
    these = players.c.id.in_(ids)
    # Those who stay for now are looked at again in a day.
    connection.execute(update(players).where(these).values(visited_at=now - GUEST_DAYS * DAY))
    connection.execute(update(players).where(these, keep_for_ever).values(visited_at=None))
    removal = delete(players).where(these, ~keep_for_ever, ~keep_for_now).returning(players.c.id)
    gone = connection.scalars(removal).all()
    inventory.erase(connection, gone)
    for player_id in gone:
        db.notify(connection, PLAYERS_CHANNEL, player_id)
    return True
