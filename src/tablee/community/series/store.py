"""Reading and writing series' rows. Every function here runs inside a transaction."""

from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, Row, func, select, update

from tablee.community.people import players
from tablee.community.people.players import Player
from tablee.community.series.weekly import Weekly
from tablee.community.social.visibility.games import tournament_shown_to
from tablee.community.tournaments import lists
from tablee.community.tournaments.lists import ListedTournament
from tablee.community.tournaments.store import find_pairings
from tablee.core.text import _
from tablee.runtime.refusals import Kind, Refusal
from tablee.storage.schema import community as schema
from tablee.storage.schema.tournaments import entrants, pairings, series, tournaments

SERIES_SHOWN = 50


class Series(Struct, frozen=True):
    """Each player's `best` results count, or with None, all of them.

    `upcoming` is the last tournament that the weekly repeat made, and `due` the date at which it
    makes the next. If it could not, `failure` is the code of the refusal.
    """

    id: str
    organiser_id: str
    name: str
    description: str
    best: int | None
    created_at: float
    weekly: Weekly | None = None
    upcoming: str | None = None
    due: float | None = None
    failure: str | None = None
    ever_listed: bool = False


def find(connection: Connection, id: str) -> Series:
    if found := _found(connection, series.c.id == id):
        return found[0]
    raise Refusal(Kind.NOT_FOUND, "no-such-series", _("There is no such series."))


def name_of(connection: Connection, id: str) -> str | None:
    name: str | None = connection.scalar(select(series.c.name).filter_by(id=id))
    return name


def change(connection: Connection, id: str, /, **values: object) -> None:
    if values:
        connection.execute(update(series).filter_by(id=id).values(msgspec.to_builtins(values)))


def organised_by(connection: Connection, player_id: str) -> list[Series]:
    return _found(connection, series.c.organiser_id == player_id)


def listed(connection: Connection, viewer_id: str | None) -> list[Series]:
    """The viewer's own, then the latest with a tournament that the viewer may know of."""
    banned = select(schema.players.c.id).where(schema.players.c.banned)
    latest = (
        select(tournaments.c.series)
        .where(tournaments.c.series.is_not(None), tournament_shown_to(viewer_id))
        .where(tournaments.c.organiser_id != (viewer_id or ""))
        .where(tournaments.c.organiser_id.not_in(banned))
        .group_by(tournaments.c.series)
        .order_by(func.max(tournaments.c.created_at).desc())
        .limit(SERIES_SHOWN)
    )
    return organised_by(connection, viewer_id or "") + _found(connection, series.c.id.in_(latest))


def due_by(connection: Connection, now: float) -> list[str]:
    return list(connection.scalars(select(series.c.id).where(series.c.due <= now)))


def tournaments_of(connection: Connection, id: str) -> list[ListedTournament]:
    """Those that are over, as they ended. Then those to come, and last the cancelled ones."""

    def order(line: ListedTournament) -> tuple[int, float, str]:
        it = line.tournament
        stage = ("over", "playing", "waiting", "cancelled").index(it.status)
        return stage, it.ended_at or it.starts_at or it.created_at, it.id

    return sorted(lists.matching(connection, tournaments.c.series == id), key=order)


def was_invited(connection: Connection, id: str, viewer_id: str | None) -> bool:
    """Whether the viewer has entered one of its unlisted tournaments, and was not removed."""
    unlisted = select(tournaments.c.id).filter_by(series=id, public=False)
    entry = select(entrants.c.state).filter_by(player_id=viewer_id or "")
    entry = entry.where(entrants.c.tournament_id.in_(unlisted))
    states = set(connection.scalars(entry.distinct()))
    return bool(states) and states.isdisjoint(("removed", "barred"))


def people_in(connection: Connection, id: str) -> dict[str, Player]:
    """All who entered one of its tournaments and are neither banned nor deleted, by name."""
    entered = select(entrants.c.player_id).where(
        entrants.c.tournament_id == tournaments.c.id, tournaments.c.series == id
    )
    person = schema.players.c
    query = select(*players.PUBLIC_COLUMNS).where(person.id.in_(entered))
    query = query.where(~person.banned, person.kind != "deleted")
    rows: list[Row[Any]] = [*connection.execute(query.order_by(person.name_key, person.created_at))]
    return {row.id: players.player_in(row) for row in rows}


def places_in(connection: Connection, tournament_id: str) -> dict[str, int]:
    """The final places of those who played: who had an opponent, and did not always forfeit."""
    played = {
        id
        for game in find_pairings(connection, pairings.c.tournament_id == tournament_id)
        for id in game.players
        if len(game.players) > 1 and not game.was_forfeited_by(id)
    }
    placed = select(entrants.c.player_id, entrants.c.place).filter_by(tournament_id=tournament_id)
    return {id: place for id, place in connection.execute(placed) if place and id in played}


def _found(connection: Connection, which: ColumnElement[bool]) -> list[Series]:
    rows = connection.execute(select(series).where(which).order_by(series.c.created_at.desc()))
    return msgspec.convert(rows.all(), list[Series], from_attributes=True)
