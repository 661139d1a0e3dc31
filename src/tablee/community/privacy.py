"""A player's right to take their data away, and to have it erased."""

from functools import partial
from typing import Any

from msgspec import Struct
from sqlalchemy import Column, Connection, delete, select

from tablee.community import players, profiles, programs, standings
from tablee.community.players import Player
from tablee.community.seating import Listing, listings
from tablee.community.standings import Standing
from tablee.storage.database import Database
from tablee.storage.schema import community as schema
from tablee.storage.schema.matchmaking import seeks

GAMES_AT_ONCE = 500
NO_NAME = "?"


class Export(Struct):
    """Each game's moves are at `/api/tables/ID/record`."""

    player: Player
    created_at: float
    standings: list[Standing]
    bots: list[Player]
    rating_changes: list[dict[str, Any]]
    opponents: list[dict[str, Any]]
    chat: list[dict[str, Any]]
    relations: list[dict[str, Any]]
    reports: list[dict[str, Any]]
    push_endpoints: list[str]
    games: list[Listing]


async def export(db: Database, player_id: str) -> Export:
    """The games are read a batch at a time, so that a long history holds up nobody else."""
    data = await db.read(lambda connection: _all_but_games(connection, player_id))
    while True:
        batch = profiles.finished_games(player_id).offset(len(data.games)).limit(GAMES_AT_ONCE)
        games = await db.read(partial(listings, query=batch))
        data.games += games
        if len(games) < GAMES_AT_ONCE:
            return data


def erase(db: Database, connection: Connection, player_id: str) -> None:
    """All that is left is an id without a name, in the seats of past games."""
    players.lock(db, connection, player_id)
    rivalries = schema.rivalries
    opponents = select(rivalries.c.other_id).where(rivalries.c.player_id == player_id)
    connection.execute(
        delete(rivalries).where(
            rivalries.c.player_id.in_(opponents), rivalries.c.other_id == player_id
        )
    )
    connection.execute(delete(schema.relations).filter_by(other_id=player_id))
    for table in (
        rivalries,
        schema.chat_lines,
        schema.rating_changes,
        schema.relations,
        schema.reports,
        seeks,
        schema.standings,
        schema.transfer_codes,
    ):
        connection.execute(delete(table).filter_by(player_id=player_id))
    players.revoke_tokens(db, connection, player_id)
    nothing = dict.fromkeys(("password_hash", "recovery_hash", "owner_id"))
    players.change(db, connection, player_id, kind="deleted", name=NO_NAME, name_key="", **nothing)


def _all_but_games(connection: Connection, player_id: str) -> Export:
    def rows(owner: Column[str], *columns: str) -> list[dict[str, Any]]:
        query = select(*owner.table.c[columns]).where(owner == player_id)
        return [dict(row) for row in connection.execute(query).mappings()]

    row = players.find(connection, player_id)
    devices = rows(schema.push_subscriptions.c.player_id, "endpoint")
    return Export(
        player=players.player_in(row),
        created_at=row.created_at,
        standings=standings.standings_of(connection, player_id),
        bots=programs.owned_by(connection, player_id),
        rating_changes=rows(schema.rating_changes.c.player_id, "table_id", "before", "after"),
        opponents=rows(schema.rivalries.c.player_id, "other_id", "wins", "draws", "losses"),
        chat=rows(schema.chat_lines.c.player_id, "table_id", "text", "phrase", "said_at"),
        relations=rows(schema.relations.c.player_id, "other_id", "kind"),
        reports=rows(schema.reports.c.reporter_id, "player_id", "reason", "details", "created_at"),
        push_endpoints=[device["endpoint"] for device in devices],
        games=[],
    )
