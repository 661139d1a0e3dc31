"""A player's profile. Every query uses an index, so a long history does not slow it."""

from typing import Any

from msgspec import Struct
from sqlalchemy import Connection, Select, exists, select

from tablee.community.people import players
from tablee.community.people.players import Player
from tablee.community.results import stats
from tablee.community.results.listings import ListedSeat, Listing, listings
from tablee.community.results.stats import GameStats
from tablee.community.social import friends, relations
from tablee.community.social.online import Online
from tablee.community.social.visibility.games import (
    game_shown_to,
    may_link,
    seats_someone_hidden,
    sees_all_results,
)
from tablee.community.social.visibility.presence import is_offered, kept_apart
from tablee.core.options import Value
from tablee.storage.schema import community as schema
from tablee.storage.schema.community import rating_changes, rivalries
from tablee.storage.schema.tables import seats, tables
from tablee.tables.live import index

GAMES_A_PAGE = 20
RIVALS_SHOWN = 20
PLAYING_SHOWN = 20


class Rival(Struct):
    """How a player has done against `player`: finished ahead, level or behind."""

    player: Player
    online: bool
    wins: int
    draws: int
    losses: int
    last_at: float


class Profile(Struct):
    """`charts` has times and ratings for each game. `against_me` is the score with the caller.

    `playing` has the player's listed games in progress, the newest first. `friend` says whether
    the caller follows them, and `takes_challenges` whether they take the caller's.
    """

    player: Player
    created_at: float
    online: bool
    banned: bool
    owner: Player | None
    standings: list[GameStats]
    charts: dict[str, list[tuple[float, int]]]
    rivals: list[Rival]
    against_me: Rival | None
    relation: relations.Relation
    playing: list[Listing]
    friend: bool
    takes_challenges: bool


class PastGame(Struct):
    """`table` is null for an unlisted table, unless the caller played at it.

    A `practice` game counts in no total. A `sealed` one has scores only for its own players.
    """

    table: str | None
    game: str
    options: dict[str, Value]
    ended_at: float | None
    rated: bool
    rating_change: int | None
    seats: list[ListedSeat]
    practice: bool
    sealed: bool


class PastGames(Struct):
    games: list[PastGame]
    more: bool


def profile(
    connection: Connection, online: Online, player_id: str, viewer_id: str | None
) -> Profile:
    row = players.find(connection, player_id)
    all_games = sees_all_results(player_id, viewer_id)
    theirs = stats.standings_of(connection, player_id, all_games)
    opponents = _rivals(connection, online, player_id, viewer_id)
    silenced = relations.relations_of(connection, viewer_id) if viewer_id else {}
    return Profile(
        player=players.player_in(row),
        created_at=row.created_at,
        online=bool(online.among(connection, [player_id], viewer_id)),
        banned=row.banned,
        owner=players.player_in(players.find(connection, row.owner_id)) if row.owner_id else None,
        standings=theirs,
        charts={each.game: stats.chart(connection, player_id, each.game) for each in theirs},
        rivals=opponents[:RIVALS_SHOWN],
        against_me=next((each for each in opponents if each.player.id == viewer_id), None),
        relation=silenced.get(player_id, "none"),
        playing=_playing(connection, player_id, viewer_id),
        friend=player_id in friends.followed_by(connection, viewer_id),
        takes_challenges=bool(friends.challengeable(connection, [player_id], viewer_id)),
    )


def opponents_to_challenge(connection: Connection, online: Online, player_id: str) -> list[Rival]:
    recent = _rivals(connection, online, player_id, player_id)
    willing = friends.challengeable(connection, [each.player.id for each in recent], player_id)
    return [each for each in recent if each.player.id in willing]


def _rivals(
    connection: Connection, online: Online, player_id: str, viewer_id: str | None
) -> list[Rival]:
    """The player's last opponents, the most recent first, and the viewer if they ever were one."""
    theirs = (
        select(rivalries, *players.PUBLIC_COLUMNS)
        .join_from(rivalries, schema.players, schema.players.c.id == rivalries.c.other_id)
        .where(rivalries.c.player_id == player_id)
    )
    sees_all = sees_all_results(player_id, viewer_id)
    last_met = rivalries.c.last_at if sees_all else rivalries.c.shown_at
    latest = theirs.where(last_met.is_not(None)).order_by(last_met.desc(), rivalries.c.other_id)
    queries = latest.limit(RIVALS_SHOWN), theirs.where(rivalries.c.other_id == (viewer_id or ""))
    rows = {row.id: row for query in queries for row in connection.execute(query)}
    here = online.among(connection, rows, viewer_id)
    found = []
    for id, row in rows.items():
        all_games = sees_all_results(player_id, viewer_id, against=id)
        counts, last_at = (
            stats.counts_in(row, all_games),
            row.last_at if all_games else row.shown_at,
        )
        found.append(Rival(players.player_in(row), id in here, *counts, last_at))
    return sorted(found, key=lambda rival: -rival.last_at)


def history(connection: Connection, player_id: str, viewer_id: str | None, page: int) -> PastGames:
    players.find(connection, player_id)
    shown = finished_games(player_id).where(game_shown_to(viewer_id))
    on_page = shown.offset((page - 1) * GAMES_A_PAGE).limit(GAMES_A_PAGE + 1)
    found = listings(connection, on_page, viewer_id)
    ids = [table.id for table in found]
    practice = set(
        connection.scalars(select(tables.c.id).where(tables.c.id.in_(ids), tables.c.practice))
    )
    changes = select(rating_changes).where(
        rating_changes.c.player_id == player_id,
        rating_changes.c.table_id.in_(ids),
    )
    change = {row.table_id: row.after - row.before for row in connection.execute(changes)}
    games = [
        PastGame(
            table=table.id if may_link(table, viewer_id) else None,
            game=table.game,
            options=table.options,
            ended_at=table.ended_at,
            rated=table.rated,
            rating_change=change.get(table.id),
            seats=table.seats,
            practice=table.id in practice,
            sealed=table.sealed,
        )
        for table in found
    ]
    return PastGames(games[:GAMES_A_PAGE], more=len(games) > GAMES_A_PAGE)


def finished_games(player_id: str) -> Select[*tuple[Any, ...]]:
    """The newest first, and each once even if the player had several seats."""
    other = seats.alias()
    has_earlier_seat = exists().where(
        other.c.table_id == seats.c.table_id,
        other.c.seat < seats.c.seat,
        other.c.player_id == seats.c.player_id,
    )
    # Only a game that was played out has scores.
    played_out = seats.c.ended_at.is_not(None) & seats.c.score.is_not(None)
    return (
        select(tables)
        .join_from(seats, tables, tables.c.id == seats.c.table_id)
        .where(seats.c.player_id == player_id, played_out, ~has_earlier_seat)
        .order_by(seats.c.ended_at.desc(), seats.c.table_id)
    )


def _playing(connection: Connection, player_id: str, viewer_id: str | None) -> list[Listing]:
    query = index.unfinished_tables([player_id]).order_by(tables.c.created_at.desc())
    query = query.where(~seats_someone_hidden(viewer_id))
    shown = [row.id for row in connection.execute(query) if row.public and row.status == "playing"]
    found = listings(connection, query.where(tables.c.id.in_(shown[:PLAYING_SHOWN])))
    apart = kept_apart(connection, {id for table in found for id in table.player_ids})
    return [table for table in found if is_offered(table, viewer_id, apart)]
