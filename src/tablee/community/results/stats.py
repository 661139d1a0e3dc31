"""Ratings and totals as players read them."""

from collections.abc import Collection
from typing import Any

from msgspec import Struct
from sqlalchemy import Connection, Row, select

from tablee.community.people.players import PUBLIC_COLUMNS, Player, player_in
from tablee.community.results.ratings import Skill, Tier, shown_rating, tier_after
from tablee.storage.schema.community import players, rating_changes, standings

LEADERS_SHOWN = 50
CHART_GAMES = 200

_WITH_PLAYERS = select(standings, *PUBLIC_COLUMNS).join_from(
    standings, players, players.c.id == standings.c.player_id
)


class GameStats(Struct):
    """A player at one game. A shared win counts among the `draws`."""

    player: Player
    game: str
    rating: int | None
    provisional: bool
    rated_games: int
    wins: int
    draws: int
    losses: int


class Leaderboard(Struct):
    """`newcomers` are the best of those whose rating is still provisional."""

    game: str
    leaders: list[GameStats]
    newcomers: list[GameStats]


class RatingChange(Struct):
    player: Player
    before: int
    after: int
    provisional: bool


def standings_of(connection: Connection, player_id: str, all_games: bool = True) -> list[GameStats]:
    """Without `all_games`, the totals count only the games that anyone may see."""
    theirs = _WITH_PLAYERS.where(standings.c.player_id == player_id).order_by(standings.c.game)
    found = [_standing(row, all_games) for row in connection.execute(theirs)]
    return [each for each in found if each.wins or each.draws or each.losses or each.rated_games]


def counts_in(row: Row[Any], all_games: bool) -> tuple[int, int, int]:
    """The wins, draws and losses in a row of `standings` or `rivalries`."""
    if all_games:
        return row.wins, row.draws, row.losses
    return row.shown_wins, row.shown_draws, row.shown_losses


def rating_of(connection: Connection, player_id: str, game: str) -> int:
    mu = connection.scalar(select(standings.c.mu).filter_by(player_id=player_id, game=game))
    return (Skill() if mu is None else Skill(mu)).rating


def ratings_of(
    connection: Connection, player_ids: Collection[str]
) -> dict[tuple[str, str], tuple[int | None, bool]]:
    """By player and game: the rating, if there is one, and whether it is provisional."""
    rows = connection.execute(select(standings).where(standings.c.player_id.in_(player_ids)))
    return {(row.player_id, row.game): shown_rating(row.mu, row.tier) for row in rows}


def leaderboard(connection: Connection, game: str) -> Leaderboard:
    def best(tier: Tier) -> list[GameStats]:
        query = _WITH_PLAYERS.where(standings.c.game == game, standings.c.tier == tier)
        query = query.where(~players.c.banned).order_by(standings.c.mu.desc())
        return [
            _standing(row, all_games=False)
            for row in connection.execute(query.limit(LEADERS_SHOWN))
        ]

    return Leaderboard(game, best("established"), best("provisional"))


def chart(connection: Connection, player_id: str, game: str) -> list[tuple[float, int]]:
    """The time and the rating at the player's last rated games, from before the first of them."""
    theirs = select(rating_changes).filter_by(player_id=player_id, game=game)
    latest = theirs.order_by(rating_changes.c.number.desc()).limit(CHART_GAMES)
    rows = connection.execute(latest).all()[::-1]
    start = [(row.ended_at, row.before) for row in rows[:1]]
    return start + [(row.ended_at, row.after) for row in rows]


def changes_at(connection: Connection, table_id: str) -> list[RatingChange]:
    rows = connection.execute(
        select(rating_changes, *PUBLIC_COLUMNS)
        .join_from(rating_changes, players, players.c.id == rating_changes.c.player_id)
        .where(rating_changes.c.table_id == table_id)
        .order_by(rating_changes.c.before - rating_changes.c.after)
    )
    return [
        RatingChange(player_in(row), row.before, row.after, tier_after(row.number) == "provisional")
        for row in rows
    ]


def _standing(row: Row[Any], all_games: bool) -> GameStats:
    totals = row.rated_games, *counts_in(row, all_games)
    return GameStats(player_in(row), row.game, *shown_rating(row.mu, row.tier), *totals)
