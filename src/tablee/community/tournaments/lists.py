"""Tournaments as lists show them, without their pairings."""

from typing import Any

from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, Select, bindparam, func, select

from tablee.community.social.visibility.games import tournament_shown_to
from tablee.community.tournaments.formats.base import Format
from tablee.community.tournaments.formats.registry import FORMATS
from tablee.community.tournaments.model import UNFINISHED, Tournament
from tablee.community.tournaments.store import tournament_in
from tablee.storage.schema.community import players
from tablee.storage.schema.tournaments import entrants, tournaments

UNFINISHED_SHOWN = 100
FINISHED_SHOWN = 20
EVENING = 6 * 3600
"""Seconds for which a tournament that is going on is still the next event, unlike a long league."""

# Built once, because every page's inbox runs these, and building costs more than running.
_PLAYING = select(tournaments).filter_by(status="playing")
_AWAY = select(entrants.c.tournament_id).filter_by(player_id=bindparam("player"), state="away")
_SAT_OUT = _PLAYING.where(tournaments.c.id.in_(_AWAY))
_UNTOLD = select(entrants.c.tournament_id).filter_by(
    player_id=bindparam("player"), state="in", rescheduled=True
)
_RESCHEDULED = select(tournaments).filter_by(status="waiting").where(tournaments.c.id.in_(_UNTOLD))
_PAUSED = _PLAYING.filter_by(organiser_id=bindparam("player"), paused=True)


class ListedTournament(Struct):
    """`place` is that of the player for whom the list was made. It is `mine` if the viewer
    organised it or entered it.
    """

    tournament: Tournament
    entrants: int
    place: int | None = None
    mine: bool = False

    @property
    def format(self) -> Format:
        return FORMATS[self.tournament.format]


def listed(connection: Connection, viewer_id: str | None) -> list[ListedTournament]:
    """The viewer's own and the public ones: those to come or going on, then the last to end."""
    columns, public = tournaments.c, select(tournaments).filter_by(public=True)
    going = columns.status.in_(UNFINISHED)
    newest, last_ended = columns.created_at.desc(), columns.ended_at.desc()
    queries = [
        public.where(going).order_by(newest).limit(UNFINISHED_SHOWN),
        public.filter_by(status="over").order_by(last_ended).limit(FINISHED_SHOWN),
    ]
    own: dict[str, Tournament] = {}
    if viewer_id:
        entered = select(entrants.c.tournament_id).filter_by(player_id=viewer_id)
        for theirs in columns.organiser_id == viewer_id, columns.id.in_(entered):
            mine = select(tournaments).where(theirs)
            own |= _found(connection, mine.where(going))
            own |= _found(connection, mine.where(~going).order_by(last_ended).limit(FINISHED_SHOWN))
    found = own | {id: each for query in queries for id, each in _found(connection, query).items()}
    lines = _lines(connection, list(found.values()), viewer_id)
    for line in lines:
        line.mine = line.tournament.id in own
    return sorted(lines, key=lambda line: _order(line.tournament))


def matching(connection: Connection, which: ColumnElement[bool]) -> list[ListedTournament]:
    found = _found(connection, select(tournaments).where(which))
    return _lines(connection, list(found.values()), None)


def known_to(connection: Connection, viewer_id: str | None, which: ColumnElement[bool]) -> set[str]:
    """The ids of those of these tournaments that are listed, or that the viewer ran or entered."""
    query = select(tournaments.c.id).where(which, tournament_shown_to(viewer_id))
    return set(connection.scalars(query))


def outside_any_series(connection: Connection, organiser_id: str) -> list[ListedTournament]:
    """The organiser's latest, but for the cancelled ones."""
    latest = select(tournaments.c.id).filter_by(organiser_id=organiser_id, series=None)
    latest = latest.filter_by(cancelled=None).order_by(tournaments.c.created_at.desc())
    return matching(connection, tournaments.c.id.in_(latest.limit(UNFINISHED_SHOWN)))


def next_event(
    connection: Connection, viewer_id: str | None, now: float
) -> ListedTournament | None:
    """This evening's or else the next to start, of those that the viewer may know of. Anyone can
    make a tournament, so the moderators' come first, and a banned organiser's not at all.
    """
    columns, organiser = tournaments.c, players.c
    is_recent = func.coalesce(columns.starts_at, columns.created_at) > now - EVENING
    is_on = (columns.status == "waiting") | ((columns.status == "playing") & is_recent)
    query = select(tournaments).where(is_on, tournament_shown_to(viewer_id))
    query = query.where(organiser.id == columns.organiser_id, ~organiser.banned)
    query = query.order_by(organiser.moderator.desc(), columns.status == "waiting")
    query = query.order_by(columns.starts_at.nulls_last(), columns.created_at)
    found = _found(connection, query.limit(1))
    return next(iter(_lines(connection, list(found.values()), viewer_id)), None)


def played_by(
    connection: Connection, player_id: str, viewer_id: str | None
) -> list[ListedTournament]:
    """A player's last finished tournaments, of those that the viewer may know of."""
    query = select(tournaments).where(
        tournaments.c.id == entrants.c.tournament_id,
        entrants.c.player_id == player_id,
        entrants.c.place.is_not(None),
        tournament_shown_to(viewer_id),
    )
    found = _found(connection, query.order_by(entrants.c.joined_at.desc()).limit(FINISHED_SHOWN))
    return _lines(connection, sorted(found.values(), key=_order), player_id)


def sat_out_by(connection: Connection, player_id: str) -> list[Tournament]:
    """The tournaments that will not pair this player until they say that they are back."""
    found = map(tournament_in, connection.execute(_SAT_OUT, {"player": player_id}))
    paired_again = [name for name, format in FORMATS.items() if not format.eliminates]
    return [each for each in found if each.has_rounds_to_pair and each.format in paired_again]


def rescheduled_for(connection: Connection, player_id: str) -> list[Tournament]:
    """The tournaments whose start has moved, if this entrant has yet to read the notice."""
    return [tournament_in(row) for row in connection.execute(_RESCHEDULED, {"player": player_id})]


def stalled_for(connection: Connection, organiser_id: str) -> list[Tournament]:
    """The tournaments that paused after a missed round, and wait for this organiser."""
    found = map(tournament_in, connection.execute(_PAUSED, {"player": organiser_id}))
    return [each for each in found if each.is_stalled]


def _found(connection: Connection, query: Select[*tuple[Any, ...]]) -> dict[str, Tournament]:
    """A tournament in an unknown format is left out, so that it does not break the whole list."""
    rows = connection.execute(query.where(tournaments.c.format.in_(FORMATS)))
    return {row.id: tournament_in(row) for row in rows}


def _lines(
    connection: Connection, found: list[Tournament], player_id: str | None
) -> list[ListedTournament]:
    id = entrants.c.tournament_id
    these = id.in_([each.id for each in found]) & (entrants.c.state != "barred")
    counts = dict(connection.execute(select(id, func.count()).where(these).group_by(id)).all())
    theirs = select(id, entrants.c.place).where(these, entrants.c.player_id == (player_id or ""))
    places = dict(connection.execute(theirs).all())
    return [ListedTournament(each, counts.get(each.id, 0), places.get(each.id)) for each in found]


def _order(tournament: Tournament) -> tuple[int, float]:
    if tournament.ended_at:
        return 2, -tournament.ended_at
    return tournament.status == "waiting", tournament.starts_at or tournament.created_at
