"""Checking an organiser's plan, and making a tournament from it."""

from datetime import datetime
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from sqlalchemy import Connection, func, insert, select, update

from tablee.community.people import players
from tablee.community.people.codes import Id
from tablee.community.people.invisible import one_line, several_lines
from tablee.community.people.names import name_key, name_skeleton
from tablee.community.tournaments.formats.registry import FORMATS
from tablee.community.tournaments.model import (
    LARGEST_TABLE,
    Tournament,
    check_organiser,
    conflict,
    invalid,
)
from tablee.community.tournaments.store import count_unfinished
from tablee.core.registry import game_class
from tablee.core.text import _
from tablee.storage.database import Database
from tablee.storage.schema.tournaments import series, tournaments
from tablee.tables.model import setups
from tablee.tables.model.pace import DAY, Pace
from tablee.tables.model.seats import Seat
from tablee.tables.model.table import new_table_id

MAX_NAME = 60
MAX_DESCRIPTION = 2000
MAX_IN_SERIES = 200
MAX_GAMES = 9
MAX_PAUSE_DAYS = 7
MAX_DAYS_AHEAD = 365
MAX_ORGANISED, MAX_ON_SITE = 20, 2000
"""Unfinished tournaments: of one organiser, and in all."""
CLOCK_SKEW = 120.0
"""A start this many seconds ago means now: the organiser's clock may be a little behind."""

FormatName = Annotated[str, Meta(extra_json_schema={"enum": sorted(FORMATS)})]


class TournamentPlan(Struct, kw_only=True, forbid_unknown_fields=True):
    """`players` is the size of a table, and `pause` the seconds between two rounds.

    `starts_at` is in seconds since 1970, or ISO 8601 with a zone. Without it the organiser starts.
    A knockout's matches are the best of `games`, and it is seeded by rating, or by the places in
    the tournament whose id is `seeded_by`. `in_person` means with real cards, and with no `pace`.
    With `duplicate`, all the tables of a round play the same deal. `series` is the id of one of the
    organiser's series, for which it then counts. `description` is plain text.
    """

    name: str
    game: str
    format: FormatName
    pace: Pace | None = None
    preset: str | None = None
    players: int = 2
    rounds: int | None = None
    rated: bool = False
    public: bool = True
    starts_at: float | Annotated[datetime, Meta(tz=True)] | None = None
    pause: int = 30
    games: int = 1
    seeded_by: Id | None = None
    in_person: bool = False
    duplicate: bool = False
    series: Id | None = None
    description: str = ""

    def __post_init__(self) -> None:
        if self.format not in FORMATS:
            raise ValueError(f"`format` is one of {', '.join(FORMATS)}, not {self.format!r}")


def create(
    db: Database, connection: Connection, organiser_id: str, plan: TournamentPlan, now: float
) -> str:
    if players.locked(db, connection, organiser_id).kind != "account":
        raise players.needs_account()
    # Anyone who has the id can enter, so it is as hard to guess as a table's.
    tournament = checked(connection, plan, new_table_id(), organiser_id, now)
    if count_unfinished(connection, tournaments.c.organiser_id == organiser_id) >= MAX_ORGANISED:
        text = _("You can run {limit} tournaments at once. End one first.", limit=MAX_ORGANISED)
        raise conflict("too-many-tournaments", text)
    if count_unfinished(connection) >= MAX_ON_SITE:
        text = _("This site already has {limit} tournaments going on.", limit=MAX_ON_SITE)
        raise conflict("too-many-tournaments", text)
    connection.execute(insert(tournaments).values(due=0.0, **msgspec.to_builtins(tournament)))
    return tournament.id


def checked(
    connection: Connection, plan: TournamentPlan, id: str, organiser_id: str, now: float
) -> Tournament:
    """The tournament that this plan describes, before anyone has entered it."""
    _check_venue(plan)
    _check_matches(plan)
    _check_duplicate(plan)
    format = FORMATS[plan.format]
    format.check_options(plan.players, plan.rounds)
    if not 2 <= plan.players <= LARGEST_TABLE:
        raise invalid(_("A table has 2 to {limit} players.", limit=LARGEST_TABLE))
    if not 0 <= plan.pause <= MAX_PAUSE_DAYS * DAY:
        raise invalid(_("The break between rounds is 0 to {limit} days.", limit=MAX_PAUSE_DAYS))
    rounds = plan.rounds if "rounds" in format.options else None
    cleaned = {
        "name": checked_name(plan.name),
        "description": checked_description(plan.description),
        "rounds": rounds,
        "planned_rounds": rounds,
        "starts_at": _start(plan.starts_at, now),
    }
    origin = {"id": id, "organiser_id": organiser_id, "created_at": now}
    tournament = msgspec.convert(msgspec.structs.asdict(plan) | cleaned | origin, Tournament)
    for size in {plan.players, *tournament.table_sizes}:
        setups.checked(tournament.terms.setup([Seat("open")] * size, None, plan.public))
    _check_seeding(connection, tournament)
    if plan.series:
        admit_to_series(connection, plan.series, tournament)
    return tournament


def _check_venue(plan: TournamentPlan) -> None:
    if not plan.in_person and plan.pace is None:
        raise invalid(_("A tournament needs a clock, so that every round ends."))
    if plan.in_person and plan.pace is not None:
        raise invalid(_("A tournament in person has no pace: the site runs no clock for it."))
    if plan.in_person and plan.rated:
        raise invalid(_("A tournament in person cannot be rated."))


def _check_matches(plan: TournamentPlan) -> None:
    options = FORMATS[plan.format].options
    if plan.games != 1 and "games" not in options:
        raise invalid(_("This format has no matches of several games."))
    if plan.games not in range(1, MAX_GAMES + 1, 2):
        raise invalid(_("A match has an odd number of games, from 1 to {limit}.", limit=MAX_GAMES))
    if plan.seeded_by and "seeded_by" not in options:
        raise invalid(_("This format has no seeds."))


def _check_duplicate(plan: TournamentPlan) -> None:
    if not plan.duplicate:
        return
    if "duplicate" not in FORMATS[plan.format].options:
        raise invalid(_("This format cannot be played with duplicate deals."))
    if plan.in_person:
        raise invalid(_("Duplicate deals cannot be played in person: the site deals no cards."))
    if not (game := game_class(plan.game)).duplicate_options:
        text = _(
            "{game} has no duplicate play: a shared deal removes too little of its luck.",
            game=game.title,
        )
        raise invalid(text)
    if plan.players != 2:
        raise invalid(_("Duplicate deals are played at tables of two."))


def _check_seeding(connection: Connection, tournament: Tournament) -> None:
    earlier = select(tournaments.c.id).filter_by(id=tournament.seeded_by)
    if tournament.seeded_by and connection.scalar(earlier) in (None, tournament.id):
        raise invalid(_("There is no such tournament to take the seeds from."))


def admit_to_series(connection: Connection, series_id: str, tournament: Tournament) -> None:
    """Refuse unless the tournament may count for this series. A listed one makes it public."""
    owner_id = connection.scalar(select(series.c.organiser_id).filter_by(id=series_id))
    if owner_id is None:
        raise invalid(_("There is no such series."))
    check_organiser(tournament.organiser_id, owner_id)
    others = (tournaments.c.series == series_id) & (tournaments.c.id != tournament.id)
    if connection.execute(select(func.count()).where(others)).scalar_one() >= MAX_IN_SERIES:
        text = _("A series has {limit} tournaments at most.", limit=MAX_IN_SERIES)
        raise conflict("series-full", text)
    if tournament.public:
        secret = update(series).filter_by(id=series_id, ever_listed=False)
        connection.execute(secret.values(ever_listed=True))


def checked_description(typed: str) -> str:
    if len(description := several_lines(typed)) > MAX_DESCRIPTION:
        raise invalid(
            _("A description can have {limit} characters at most.", limit=MAX_DESCRIPTION)
        )
    return description


def checked_name(typed: str) -> str:
    if len(typed) > 4 * MAX_NAME or len(name := one_line(typed)) > MAX_NAME:
        raise invalid(_("A name can have {limit} characters at most.", limit=MAX_NAME))
    if not (name_key(name) and name_skeleton(name)):
        raise invalid(_("Please enter a name."))
    return name


def _start(given: float | datetime | None, now: float) -> float | None:
    start = given.timestamp() if isinstance(given, datetime) else given
    if start is not None and start < now - CLOCK_SKEW:
        raise invalid(_("That starting time has already passed."))
    if start is not None and start > now + MAX_DAYS_AHEAD * DAY:
        raise invalid(_("A tournament must start within {limit} days.", limit=MAX_DAYS_AHEAD))
    return start
