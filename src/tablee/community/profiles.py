"""A player's page. Each part is a short walk along an index, however many games are stored."""

from typing import Any

from msgspec import Struct
from sqlalchemy import Connection, Select, exists, select

from tablee.community import friends, players, relations, standings
from tablee.community.online import Online
from tablee.community.players import Player
from tablee.community.seating import Listing, Sitter, listings, seats_someone_hidden
from tablee.community.standings import Standing
from tablee.core.options import Value
from tablee.storage.schema import community as schema
from tablee.storage.schema.community import rating_changes, rivalries
from tablee.storage.schema.tables import seats, tables
from tablee.tables import index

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
    standings: list[Standing]
    charts: dict[str, list[tuple[float, int]]]
    rivals: list[Rival]
    against_me: Rival | None
    relation: relations.Relation
    playing: list[Listing]
    friend: bool
    takes_challenges: bool


class PastGame(Struct):
    """`table` is null for an unlisted table, unless the caller played at it."""

    table: str | None
    game: str
    options: dict[str, Value]
    ended_at: float | None
    rated: bool
    rating_change: int | None
    seats: list[Sitter]


class History(Struct):
    games: list[PastGame]
    more: bool


def profile(
    connection: Connection, online: Online, player_id: str, viewer_id: str | None
) -> Profile:
    row = players.find(connection, player_id)
    theirs = standings.standings_of(connection, player_id)
    with_viewer = (
        rivals(connection, online, player_id, viewer_id, only=viewer_id) if viewer_id else []
    )
    silenced = relations.relations_of(connection, viewer_id) if viewer_id else {}
    return Profile(
        player=players.player_in(row),
        created_at=row.created_at,
        online=bool(online.among(connection, [player_id], viewer_id)),
        banned=row.banned,
        owner=players.player_in(players.find(connection, row.owner_id)) if row.owner_id else None,
        standings=theirs,
        charts={each.game: standings.chart(connection, player_id, each.game) for each in theirs},
        rivals=rivals(connection, online, player_id, viewer_id),
        against_me=with_viewer[0] if with_viewer else None,
        relation=silenced.get(player_id, "none"),
        playing=_playing(connection, player_id, viewer_id),
        friend=player_id in friends.followed_by(connection, viewer_id),
        takes_challenges=friends.takes_challenges(connection, player_id, viewer_id),
    )


def rivals(
    connection: Connection,
    online: Online,
    player_id: str,
    viewer_id: str | None,
    only: str | None = None,
) -> list[Rival]:
    """The player's opponents, the most recent first."""
    query = (
        select(rivalries, *players.PUBLIC_COLUMNS)
        .join_from(rivalries, schema.players, schema.players.c.id == rivalries.c.other_id)
        .where(rivalries.c.player_id == player_id)
    )
    if only:
        query = query.where(rivalries.c.other_id == only)
    query = query.order_by(rivalries.c.last_at.desc(), rivalries.c.other_id)
    rows = connection.execute(query.limit(RIVALS_SHOWN)).all()
    here = online.among(connection, [row.id for row in rows], viewer_id)
    return [
        Rival(players.player_in(row), row.id in here, row.wins, row.draws, row.losses, row.last_at)
        for row in rows
    ]


def history(connection: Connection, player_id: str, viewer_id: str | None, page: int) -> History:
    players.find(connection, player_id)
    query = finished_games(player_id).offset((page - 1) * GAMES_A_PAGE).limit(GAMES_A_PAGE + 1)
    found = listings(connection, query)
    changes = select(rating_changes).where(
        rating_changes.c.player_id == player_id,
        rating_changes.c.table_id.in_([table.id for table in found]),
    )
    change = {row.table_id: row.after - row.before for row in connection.execute(changes)}
    games = [_past_game(table, viewer_id, change.get(table.id)) for table in found]
    return History(games[:GAMES_A_PAGE], more=len(games) > GAMES_A_PAGE)


def finished_games(player_id: str) -> Select[*tuple[Any, ...]]:
    """The newest first, and each once even if the player had several seats."""
    twin = seats.alias()
    has_earlier_seat = exists().where(
        twin.c.table_id == seats.c.table_id,
        twin.c.seat < seats.c.seat,
        twin.c.player_id == seats.c.player_id,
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
    if viewer_id != player_id:
        query = query.where(~seats_someone_hidden())
    shown = [row.id for row in connection.execute(query) if row.public and row.status == "playing"]
    return listings(connection, query.where(tables.c.id.in_(shown[:PLAYING_SHOWN])))


def _past_game(table: Listing, viewer_id: str | None, change: int | None) -> PastGame:
    # Knowing a table's id is all it takes to open it.
    table_id = table.id if table.public or viewer_id in table.player_ids else None
    return PastGame(
        table_id, table.game, table.options, table.ended_at, table.rated, change, table.seats
    )
