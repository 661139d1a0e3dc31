"""“Download my data”: all that the site knows of a player, except secrets and hidden cards."""

from functools import partial
from typing import Any

import msgspec
from msgspec import Raw, Struct
from sqlalchemy import Connection, select

from tablee.community.people import bot_accounts, players
from tablee.community.people.players import Player
from tablee.community.personal_data.inventory import HOLDINGS
from tablee.community.results import stats
from tablee.community.results.listings import Listing, listings
from tablee.community.results.stats import GameStats
from tablee.community.social.directory import Privacy, privacy_of
from tablee.community.social.visibility.games import shows_nickname
from tablee.community.tournaments.in_person import lookup
from tablee.runtime.fairness import Share, Threads
from tablee.storage.database import Database
from tablee.storage.schema.tables import seats, tables
from tablee.tables.live.replays import CorruptLog, StoredLog, read_log
from tablee.tables.model.referee.reveal import may_reveal

GAMES_AT_ONCE = 25


class Export(Struct):
    """`records` and `views` are by table id, and both have the moves.

    A game that was played out or uploaded has a record, unless its deal is still secret. Any other
    that was dealt has only the player's own view. One in `damaged` has neither.
    """

    player: Player
    created_at: float
    standings: list[GameStats]
    bots: list[Player]
    rating_changes: list[dict[str, Any]]
    opponents: list[dict[str, Any]]
    chat: list[dict[str, Any]]
    relations: list[dict[str, Any]]
    reports: list[dict[str, Any]]
    push_endpoints: list[str]
    games: list[Listing]
    unfinished_games: list[Listing] = []
    records: dict[str, Raw] = {}
    views: dict[str, Raw] = {}
    damaged: list[str] = []
    nicknames: dict[str, list[str]] = {}
    practice: dict[str, list[dict[str, Any]]] = {}
    privacy: Privacy | None = None
    friends: list[str] = []
    tournaments_entered: list[dict[str, Any]] = []
    tournaments_organised: list[dict[str, Any]] = []
    series_organised: list[dict[str, Any]] = []
    games_in_person: list[dict[str, Any]] = []
    former_names: list[str] = []
    daily_games: list[dict[str, Any]] = []
    deals_sent: list[dict[str, Any]] = []
    deals_received: list[dict[str, Any]] = []


async def export(db: Database, threads: Threads, player_id: str) -> Export:
    """The games are read a batch at a time, so that a long history holds up nobody else."""
    data = await db.read(partial(_all_but_games, player_id=player_id))
    table_ids = await db.read(partial(_table_ids, player_id=player_id))
    for start in range(0, len(table_ids), GAMES_AT_ONCE):
        batch = await db.read(
            partial(_read_games, table_ids[start : start + GAMES_AT_ONCE], player_id)
        )
        await threads.run(Share(player_id), partial(_add_games, data, batch))
    return data


def _table_ids(connection: Connection, player_id: str) -> list[str]:
    """The last to end first. They are listed once, since a game may end between two batches."""
    sat_at = select(seats.c.table_id).where(seats.c.player_id == player_id)
    sat_at = sat_at.order_by(seats.c.ended_at.desc().nulls_first(), seats.c.table_id)
    uploaded = select(tables.c.id).where(tables.c.host == player_id, tables.c.uploaded)
    return list(dict.fromkeys([*connection.scalars(sat_at), *connection.scalars(uploaded)]))


def _read_games(
    table_ids: list[str], player_id: str, connection: Connection
) -> list[tuple[Listing, StoredLog]]:
    found = listings(connection, select(tables).where(tables.c.id.in_(table_ids)), player_id)
    found.sort(key=lambda game: table_ids.index(game.id))
    return [(game, read_log(connection, game.id)) for game in found]


def _add_games(data: Export, batch: list[tuple[Listing, StoredLog]]) -> None:
    for game, log in batch:
        if data.player.id in game.player_ids:
            (data.games if game.status == "over" else data.unfinished_games).append(game)
        try:
            table = log.table()
        except CorruptLog:
            data.damaged.append(game.id)
            continue
        own = [seat for seat in table.seats if shows_nickname(table, seat, data.player.id)]
        if nicknames := [seat.nickname for seat in own if seat.nickname]:
            data.nicknames[game.id] = nicknames
        if may_reveal(table, game.sealed):
            data.records[game.id] = Raw(msgspec.json.encode(table.position.record()))
        elif table.state:
            # Seeing a rated hand before the first move must be recorded, so it is left out here.
            unseen = table.awaits_first_rated_move(data.player.id)
            view = table.state.view(None if unseen else table.seat_of(data.player.id))
            data.views[game.id] = Raw(msgspec.json.encode(view))


def _all_but_games(connection: Connection, player_id: str) -> Export:
    row = players.find(connection, player_id)
    return Export(
        player=players.player_in(row),
        created_at=row.created_at,
        standings=stats.standings_of(connection, player_id),
        bots=bot_accounts.owned_by(connection, player_id),
        games=[],
        privacy=privacy_of(connection, player_id),
        games_in_person=lookup.exported(connection, player_id),
        **_plain_rows(connection, player_id),
    )


def _plain_rows(connection: Connection, player_id: str) -> dict[str, Any]:
    """The download's keys that are plain copies of rows. One column gives a list of values."""
    found: dict[str, Any] = {"practice": {}}
    for owner, _fate, key, columns in HOLDINGS:
        if not (key and columns):
            continue
        query = select(*owner.table.c[columns]).where(owner == player_id)
        rows = [dict(row) for row in connection.execute(query).mappings()]
        if key == "practice":
            found[key][owner.table.name] = rows
        else:
            found[key] = rows if len(columns) > 1 else sorted(row[columns[0]] for row in rows)
    return found
