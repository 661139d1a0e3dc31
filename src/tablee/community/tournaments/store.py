"""Reading and writing tournaments' rows. Every function here runs inside a transaction."""

from collections.abc import Collection
from typing import Any

import msgspec
from sqlalchemy import ColumnElement, Connection, Row, delete, func, insert, select, update

from tablee.community.people import players
from tablee.community.social.streams import StreamEvent, Streams, inbox_topic
from tablee.community.tournaments import notifier
from tablee.community.tournaments.formats.registry import FORMATS, format_of
from tablee.community.tournaments.model import UNFINISHED, Entrant, Tournament
from tablee.community.tournaments.scoring import Pairing
from tablee.community.tournaments.snapshot import TournamentSnapshot
from tablee.core.text import _
from tablee.runtime.refusals import Kind, Refusal
from tablee.storage.database import Database
from tablee.storage.schema import community as schema
from tablee.storage.schema.tournaments import entrants, pairings, tournaments
from tablee.tables.live import shared_deals

_PEOPLE = select(*players.PUBLIC_COLUMNS, schema.players.c.banned)


class Change:
    """One write to a tournament. It takes the tournament's lock, always before any player's.

    Any change raises the version, notifies open pages, and makes the director's next check due.
    """

    def __init__(self, db: Database, streams: Streams, connection: Connection, id: str) -> None:
        db.lock(connection, f"tournament {id}")
        self.connection = connection
        self.tournament = find(connection, id)
        self._db = db
        self._streams = streams
        self._version_raised = False
        self.silent = False
        """Set it for a change that no page shows, so that pages do not reload for nothing."""

    def snapshot(self) -> TournamentSnapshot:
        return snapshot(self.connection, self.tournament.id)

    def set(self, **values: object) -> None:
        id, version = self.tournament.id, self.tournament.version + 1
        if values or not self._version_raised:
            changing = update(tournaments).filter_by(id=id)
            self.connection.execute(changing.values(version=version, due=0.0, **values))
        if not self._version_raised and not self.silent:
            self._db.notify(self.connection, notifier.CHANNEL, id)
        self._version_raised = True

    def set_entrant(self, player_id: str, **values: object) -> None:
        theirs = update(entrants).filter_by(tournament_id=self.tournament.id, player_id=player_id)
        self.connection.execute(theirs.values(**values))
        self.set()
        self.refresh_inbox(player_id)

    def refresh_inbox(self, player_id: str) -> None:
        """An inbox shows who sits out, and tells an organiser of a stalled tournament."""
        self._streams.publish(self.connection, [(inbox_topic(player_id), StreamEvent("inbox"))])

    def unseal(self, deal_id: str) -> None:
        shared_deals.unseal(self._db, self.connection, deal_id)

    def add_pairings(self, planned: Collection[Pairing]) -> None:
        rows = [msgspec.structs.asdict(each) for each in planned]
        self.connection.execute(insert(pairings).values(tournament_id=self.tournament.id), rows)
        self.set()

    def set_pairing(self, pairing: Pairing, **values: object) -> None:
        self.connection.execute(update(pairings).filter_by(**self._key(pairing)).values(**values))
        self.set()

    def drop_pairing(self, pairing: Pairing) -> None:
        self.connection.execute(delete(pairings).filter_by(**self._key(pairing)))
        self.set()

    def _key(self, pairing: Pairing) -> dict[str, object]:
        id = self.tournament.id
        return {"tournament_id": id, "round": pairing.round, "number": pairing.number}


def find(connection: Connection, id: str) -> Tournament:
    row = connection.execute(select(tournaments).filter_by(id=id)).first()
    if row is None:
        raise Refusal(Kind.NOT_FOUND, "no-such-tournament", _("There is no such tournament."))
    return tournament_in(row)


def tournament_in(row: Row[*tuple[Any, ...]]) -> Tournament:
    return msgspec.convert(row, Tournament, from_attributes=True)


def snapshot(
    connection: Connection, id: str, known: TournamentSnapshot | None = None
) -> TournamentSnapshot:
    """Return `known` itself if the tournament has not changed since it was read."""
    tournament = find(connection, id)
    if known and known.tournament == tournament:
        return known
    organiser = connection.execute(_PEOPLE.filter_by(id=tournament.organiser_id)).one()
    so_far = (pairings.c.tournament_id == id) & (pairings.c.round <= tournament.round)
    return TournamentSnapshot(
        tournament,
        players.player_in(organiser),
        _is_gone(organiser),
        find_entrants(connection, id),
        find_pairings(connection, so_far),
        format_of(tournament),
    )


def find_entrants(
    connection: Connection, id: str, among: Collection[str] | None = None
) -> dict[str, Entrant]:
    """By id, in order of entry."""
    query = _PEOPLE.add_columns(*entrants.c["state", "lot", "seed", "added"]).where(
        entrants.c.tournament_id == id, entrants.c.player_id == schema.players.c.id
    )
    if among is not None:
        query = query.where(entrants.c.player_id.in_(among))
    rows = connection.execute(query.order_by(entrants.c.joined_at, entrants.c.player_id)).all()
    return {
        row.id: Entrant(
            players.player_in(row), row.state, row.lot, _is_gone(row), row.seed, row.added
        )
        for row in rows
    }


def _is_gone(person: Row[*tuple[Any, ...]]) -> bool:
    return bool(person.banned or person.kind == "deleted")


def find_pairings(
    connection: Connection, *which: ColumnElement[bool], limit: int | None = None
) -> list[Pairing]:
    query = select(pairings).where(*which).order_by("round", "number").limit(limit)
    return msgspec.convert(connection.execute(query).all(), list[Pairing], from_attributes=True)


def claim_overdue(connection: Connection, now: float, until: float) -> list[str]:
    """Take a lease on the tournaments whose check is due, if this node knows their format."""
    overdue = select(tournaments.c.id).where(
        tournaments.c.due <= now, tournaments.c.format.in_(FORMATS)
    )
    claim = update(tournaments).where(
        tournaments.c.id.in_(overdue.with_for_update(skip_locked=True))
    )
    return list(connection.scalars(claim.values(due=until).returning(tournaments.c.id)))


def set_next_check(connection: Connection, seen: Tournament, due: float | None) -> None:
    """Does nothing if the tournament has changed since `seen` was read: it is then due at once."""
    connection.execute(
        update(tournaments).filter_by(id=seen.id, version=seen.version).values(due=due)
    )


def next_roll_call(connection: Connection, id: str) -> float:
    """When the round's tables must next be checked for no-shows, in uptime."""
    return connection.scalar(select(tournaments.c.roll_call_at).filter_by(id=id)) or 0.0


def set_roll_call(connection: Connection, seen: Tournament, at: float) -> None:
    """Skips the version check, because in a large round results come too fast for it to pass."""
    connection.execute(
        update(tournaments).filter_by(id=seen.id, round=seen.round).values(roll_call_at=at)
    )


def recheck_timed_starts(connection: Connection) -> None:
    """A start is a date, but checks are timed in uptime, which stops while the site is down."""
    timed = select(tournaments.c.id).filter_by(status="waiting").where(tournaments.c.starts_at > 0)
    free = tournaments.c.id.in_(timed.with_for_update(skip_locked=True))
    connection.execute(update(tournaments).where(free).values(due=0.0))


def count_unfinished(connection: Connection, *which: ColumnElement[bool]) -> int:
    counting = select(func.count()).where(tournaments.c.status.in_(UNFINISHED), *which)
    return connection.execute(counting).scalar_one()


def round_at(connection: Connection, table_id: str) -> tuple[int, int, int] | None:
    """The round that is played at a table, the number of rounds, and which game of its match."""
    other = pairings.alias()
    later_games = select(func.count()).where(
        other.c.tournament_id == pairings.c.tournament_id,
        other.c.round == pairings.c.round,
        other.c.follows == pairings.c.follows,
        other.c.number <= pairings.c.number,
    )
    game = (1 + later_games.scalar_subquery()).label("game")
    query = select(pairings.c.round, tournaments.c.rounds, game)
    query = query.where(
        pairings.c.tournament_id == tournaments.c.id, pairings.c.table_id == table_id
    )
    row = connection.execute(query).first()
    return None if row is None else (row.round, row.rounds, row.game)
