"""Tables as lists show them, read from the index of the log without loading any game."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, Select, select

from tablee.community.players import Player
from tablee.community.ratings import shown_rating
from tablee.core.options import Value
from tablee.storage.schema.community import players, standings
from tablee.storage.schema.tables import seats, tables
from tablee.tables.cache import no_such_table
from tablee.tables.pace import Pace
from tablee.tables.seats import SeatKind


class Sitter(Struct):
    """An open seat that has a `player` is kept for that player. `rating` is today's."""

    kind: SeatKind
    player: Player | None
    level: str | None
    score: int | None
    won: bool | None
    left: str | None
    rating: int | None = None
    provisional: bool = False


class Listing(Struct):
    id: str
    game: str
    options: dict[str, Value]
    pace: Pace | None
    rated: bool
    public: bool
    status: str
    host: str | None
    ended_at: float | None
    seats: list[Sitter]

    @property
    def player_ids(self) -> set[str]:
        return {seat.player.id for seat in self.seats if seat.player}


def listings(connection: Connection, query: Select[*tuple[Any, ...]]) -> list[Listing]:
    """The tables that a `select(tables)` finds, in its order."""
    rows = connection.execute(query).all()
    sitters = _sitters(connection, [row.id for row in rows])
    return [
        Listing(
            id=row.id,
            game=row.game,
            options=row.options,
            pace=msgspec.convert(row.pace, Pace) if row.pace else None,
            rated=row.rated,
            public=row.public,
            status=row.status,
            host=row.host,
            ended_at=row.ended_at,
            seats=sitters[row.id],
        )
        for row in rows
    ]


def listing(connection: Connection, table_id: str) -> Listing:
    for found in listings(connection, select(tables).where(tables.c.id == table_id)):
        return found
    raise no_such_table()


def _sitters(connection: Connection, table_ids: Sequence[str]) -> dict[str, list[Sitter]]:
    found: dict[str, list[Sitter]] = {table_id: [] for table_id in table_ids}
    at_this_game = (standings.c.player_id == seats.c.player_id) & (
        standings.c.game == tables.c.game
    )
    query = (
        select(seats, players.c.name, players.c.kind.label("player_kind"))
        .add_columns(standings.c.mu, standings.c.tier)
        .join_from(seats, tables, tables.c.id == seats.c.table_id)
        .outerjoin(players, players.c.id == seats.c.player_id)
        .outerjoin(standings, at_this_game)
        .where(seats.c.table_id.in_(table_ids))
        .order_by(seats.c.table_id, seats.c.seat)
    )
    for row in connection.execute(query):
        player = Player(row.player_id, row.name, row.player_kind) if row.name else None
        sitter = Sitter(row.kind, player, row.level, row.score, row.won, row.departure)
        sitter.rating, sitter.provisional = shown_rating(row.mu, row.tier)
        found[row.table_id].append(sitter)
    return found
