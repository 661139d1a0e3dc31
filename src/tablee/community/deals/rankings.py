"""A day's results as one viewer may see them: on the site, among friends, and their own."""

from collections.abc import Iterable
from datetime import date
from typing import Any, Literal

from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, Row, Select, func, select

from tablee.community.deals.daily import closing_time, daily_game
from tablee.community.people.players import PUBLIC_COLUMNS, Player, player_in
from tablee.community.results.days import GRACE, date_of, day_number, day_of, days_in_a_row
from tablee.community.social.visibility.daily import is_named_to, is_ranked_for
from tablee.core.text import _
from tablee.runtime.refusals import Kind, Refusal
from tablee.storage.schema.community import follows, players
from tablee.storage.schema.deals import daily_deals, daily_games
from tablee.storage.schema.tables import tables

PLACES_SHOWN = 50
PAST_DAYS_SHOWN = 14

GameProgress = Literal["playing", "finished", "unfinished"]
"""`unfinished` is a game that has ended without being played out."""


class DailyResult(Struct):
    """`margin` is the player's score less the expert's. Equal margins share a `place`.

    `player` is null if the caller may not know who it is. `table` is given once the deal closes.
    """

    place: int
    player: Player | None
    score: int
    margin: int
    table: str | None


class OwnDailyGame(Struct):
    """The figures are null unless the game is `finished`."""

    table: str
    status: GameProgress
    score: int | None
    margin: int | None
    place: int | None = None


class DailyDeal(Struct):
    """`ranking` and `friends` are null until the caller's game has ended, or the deal has closed.

    `ranked` counts the players who have a place.
    """

    day: date
    game: str
    closes_at: float
    closed: bool
    ranked: int
    streak: int
    mine: OwnDailyGame | None
    ranking: list[DailyResult] | None = None
    friends: list[DailyResult] | None = None
    share: str | None = None


class PastDay(Struct):
    day: date
    closed: bool
    mine: OwnDailyGame | None


def daily_deal(
    connection: Connection, wanted: date | None, viewer: str | None, now: float
) -> DailyDeal:
    """Today's, unless another day is `wanted`."""
    day = day_number(wanted) if wanted else day_of(now)
    row = connection.execute(select(*daily_deals.c["game", "closed"]).filter_by(day=day)).first()
    if row is None and day != day_of(now):
        raise Refusal(Kind.NOT_FOUND, "no-such-deal", _("No deal was played on that day."))
    game, closed = row or (daily_game().name, False)
    results = _results(day, viewer, closed)
    mine = own_game(connection, viewer, day)
    if mine and mine.margin is not None:
        mine.place = 1 + _count(connection, results.where(daily_games.c.margin > mine.margin))
    ranked, streak = _count(connection, results), streak_of(connection, viewer, now)
    deal = DailyDeal(date_of(day), game, closing_time(day), closed, ranked, streak, mine)
    # Knowing what the cards are worth to others would tell a player how much to risk.
    if closed or (mine and mine.status != "playing"):
        named = is_named_to(viewer)
        best = results.add_columns(named.label("named")).order_by(
            daily_games.c.margin.desc(), daily_games.c.table_id
        )
        deal.ranking = _placed(connection.execute(best.limit(PLACES_SHOWN)), closed)
        deal.friends = _placed(connection.execute(best.where(named, _in_circle_of(viewer))), closed)
    return deal


def own_game(connection: Connection, player_id: str | None, day: int) -> OwnDailyGame | None:
    return _own_games(connection, player_id, [day]).get(day)


def streak_of(connection: Connection, player_id: str | None, now: float) -> int:
    """The days in a row on which the player has played the deal to its end, won or lost."""
    theirs = select(daily_games.c.day).filter_by(player_id=player_id or "")
    days = set(connection.scalars(theirs.where(daily_games.c.margin.is_not(None))))
    # Yesterday's game may still be finished until its deal closes.
    return max(days_in_a_row(days, day_of(time)) for time in (now, now - GRACE))


def days_before(connection: Connection, before: date, viewer: str | None) -> list[PastDay]:
    """The last few on which anyone played, newest first."""
    earlier = daily_deals.c.day < day_number(before)
    query = (
        select(*daily_deals.c["day", "closed"]).where(earlier).order_by(daily_deals.c.day.desc())
    )
    rows = connection.execute(query.limit(PAST_DAYS_SHOWN)).all()
    mine = _own_games(connection, viewer, [row.day for row in rows])
    return [PastDay(date_of(row.day), row.closed, mine.get(row.day)) for row in rows]


def _own_games(
    connection: Connection, player_id: str | None, days: list[int]
) -> dict[int, OwnDailyGame]:
    # An outer join, since a table that was called off is removed in the end.
    query = select(daily_games, tables.c.status).outerjoin_from(
        daily_games, tables, daily_games.c.table_id == tables.c.id
    )
    query = query.where(daily_games.c.player_id == (player_id or ""), daily_games.c.day.in_(days))
    return {
        row.day: OwnDailyGame(row.table_id, _progress(row), row.score, row.margin)
        for row in connection.execute(query)
    }


def _progress(row: Row[Any]) -> GameProgress:
    if row.status == "playing":
        return "playing"
    return "unfinished" if row.margin is None else "finished"


def _results(day: int, viewer: str | None, closed: bool) -> Select[*tuple[Any, ...]]:
    results = select(*daily_games.c["table_id", "score", "margin"], *PUBLIC_COLUMNS)
    return results.join_from(daily_games, players, daily_games.c.player_id == players.c.id).where(
        daily_games.c.day == day, daily_games.c.margin.is_not(None), is_ranked_for(viewer, closed)
    )


def _in_circle_of(viewer: str | None) -> ColumnElement[bool]:
    followed = select(follows.c.other_id).filter_by(player_id=viewer or "")
    return (players.c.id == (viewer or "")) | players.c.id.in_(followed)


def _count(connection: Connection, results: Select[*tuple[Any, ...]]) -> int:
    return connection.scalar(select(func.count()).select_from(results.subquery())) or 0


def _placed(best_first: Iterable[Row[*tuple[Any, ...]]], closed: bool) -> list[DailyResult]:
    places: dict[int, int] = {}
    return [
        DailyResult(
            places.setdefault(row.margin, number),
            player_in(row) if row.named else None,
            row.score,
            row.margin,
            row.table_id if row.named and closed else None,
        )
        for number, row in enumerate(best_first, 1)
    ]
