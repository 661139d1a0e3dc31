"""Tables as lists show them, read from their summary rows without replaying any game."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, Select, select

from tablee.community.people.players import Player, by_id
from tablee.community.results.stats import ratings_of
from tablee.core.options import Value
from tablee.storage.schema.tables import seats, tables
from tablee.tables.live.cache import no_such_table
from tablee.tables.live.shared_deals import sealed_tables
from tablee.tables.model.pace import Pace
from tablee.tables.model.referee.reveal import may_watch
from tablee.tables.model.seats import SeatKind


class ListedSeat(Struct):
    """An open seat that has a `player` is kept for that player. `rating` is today's.

    `cause` says why the player `left`, if it was neither their choice nor their clock.
    `stand_in` says that a simpler bot made some of a bot's moves.
    """

    kind: SeatKind
    player: Player | None
    level: str | None
    score: int | None
    won: bool | None
    left: str | None
    cause: str | None
    rating: int | None
    provisional: bool
    stand_in: bool


class Listing(Struct):
    """While its deal is `sealed`, only its own players are given its scores."""

    id: str
    game: str
    options: dict[str, Value]
    pace: Pace | None
    rated: bool
    public: bool
    status: str
    host: str | None
    ended_at: float | None
    seats: list[ListedSeat]
    sealed: bool

    @property
    def player_ids(self) -> set[str]:
        return {seat.player.id for seat in self.seats if seat.player}

    def may_be_watched_by(self, viewer: str | None) -> bool:
        return may_watch(viewer, self.player_ids, self.sealed)


def listings(
    connection: Connection, query: Select[*tuple[Any, ...]], viewer: str | None = None
) -> list[Listing]:
    """The tables that a `select(tables)` finds, in its order."""
    rows = connection.execute(query).all()
    seats_at = _seats_of(connection, {row.id: row.game for row in rows})
    shared = [row.id for row in rows if row.shared_deal]
    sealed = sealed_tables(connection, shared) if shared else set()
    found = [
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
            seats=seats_at[row.id],
            sealed=row.id in sealed,
        )
        for row in rows
    ]
    for table in found:
        if not table.may_be_watched_by(viewer):
            for seat in table.seats:
                seat.score = seat.won = None
    return found


def listing(connection: Connection, table_id: str) -> Listing:
    for found in listings(connection, select(tables).where(tables.c.id == table_id)):
        return found
    raise no_such_table()


def _seats_of(connection: Connection, games: Mapping[str, str]) -> dict[str, list[ListedSeat]]:
    """The seats of some tables, given the game at each."""
    # Three look-ups by key: given one join, PostgreSQL often prefers to scan every player.
    query = select(seats).where(seats.c.table_id.in_(games)).order_by(seats.c.seat)
    rows = connection.execute(query).all()
    people = by_id(connection, (row.player_id for row in rows if row.player_id))
    ratings = ratings_of(connection, people)
    found: dict[str, list[ListedSeat]] = {table_id: [] for table_id in games}
    for row in rows:
        rating = ratings.get((row.player_id, games[row.table_id]), (None, False))
        result = row.score, row.won, row.departure, row.cause
        stand_in = row.kind == "bot" and row.stand_in
        seat = ListedSeat(
            row.kind, people.get(row.player_id), row.level, *result, *rating, stand_in
        )
        found[row.table_id].append(seat)
    return found
