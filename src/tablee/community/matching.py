"""Quick match. Seekers ask again every few seconds, and whichever node hears them pairs them.

So no node is in charge, and someone who has gone stops being paired without saying goodbye.
"""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

import msgspec
from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from tablee.community import players, standings
from tablee.community.events import LOBBY_CHANGED, Events
from tablee.community.players import Player
from tablee.community.relations import blocks_among
from tablee.community.terms import Terms
from tablee.core.options import Value
from tablee.core.text import _
from tablee.storage.database import Database
from tablee.storage.schema import community as schema
from tablee.storage.schema.community import seeks
from tablee.tables.clock import Clock
from tablee.tables.refusals import Kind, Refusal
from tablee.tables.seats import Seat
from tablee.tables.service import Tables

FIRST_REACH = 150
REACH_A_SECOND = 25
BOT_OFFER_SECONDS = 20
SILENCE_SECONDS = 8
"""A seeker who has not asked for this long is not paired."""
FORGOTTEN_SECONDS = 90
MOST_CANDIDATES = 200


class Wish(Terms, kw_only=True):
    players: int = 2


class Search(msgspec.Struct):
    """`table` is set once a game is found. `seekers` counts the caller too."""

    table: str | None
    waited: int
    seekers: int
    offer_bot: bool
    options: dict[str, Value]


class Pool(msgspec.Struct):
    """People who are looking for the same game."""

    wish: Wish
    seekers: int


class Seeker(NamedTuple):
    id: str
    rating: float
    waited: float

    def accepts(self, other: "Seeker") -> bool:
        return abs(self.rating - other.rating) <= FIRST_REACH + REACH_A_SECOND * self.waited


def choose_group(
    me: Seeker, others: Sequence[Seeker], size: int, blocks: set[frozenset[str]]
) -> list[Seeker] | None:
    """The seekers nearest in rating to `me` who all accept one another, if there are enough."""
    group = [me]
    for other in sorted(others, key=lambda other: (abs(other.rating - me.rating), -other.waited)):
        if all(
            one.accepts(other)
            and other.accepts(one)
            and frozenset((one.id, other.id)) not in blocks
            for one in group
        ):
            group.append(other)
        if len(group) == size:
            return group
    return None


class Matching:
    def __init__(self, db: Database, clock: Clock, tables: Tables, events: Events) -> None:
        self._events = events
        self._db = db
        self._clock = clock
        self._tables = tables

    async def seek(self, player: Player, wish: Wish) -> Search:
        """Start a search, or go on with the same one."""
        if player.kind == "program":
            raise Refusal(Kind.FORBIDDEN, "people-only", _("Quick match is for people, not bots."))
        if wish.rated and not player.registered:
            raise players.needs_account()
        game = wish.game_for(wish.players)
        # Two ways of asking for the same game must land in the same pool.
        preset = game.preset.name if game.preset else None
        pool = msgspec.json.encode(msgspec.structs.replace(wish, preset=preset)).decode()

        def work(connection: Connection) -> Search:
            self._db.lock(connection, "seeks")
            now = self._clock.now()
            me = self._renew(connection, player.id, game.name, pool, now)
            others = _others(connection, player.id, pool, now)
            if (table_id := _collect(connection, player.id)) is None:
                # Someone who can take no seat would spoil every group that they were put in.
                self._tables.check_room_for_more(connection, player.id)
                table_id = self._pair(connection, me, others, wish)
            if table_id is None and me.waited == 0:
                self._events.publish(connection, [LOBBY_CHANGED])
            offer_bot = table_id is None and me.waited >= BOT_OFFER_SECONDS
            return Search(table_id, int(me.waited), 1 + len(others), offer_bot, game.options)

        return await self._db.write(work)

    async def cancel(self, player_id: str) -> str | None:
        """Stop searching. Return the table if it is too late."""

        def work(connection: Connection) -> str | None:
            self._db.lock(connection, "seeks")
            self._events.publish(connection, [LOBBY_CHANGED])
            return _end_search(connection, seeks.c.player_id == player_id)

        return await self._db.write(work)

    def _renew(
        self, connection: Connection, player_id: str, game: str, pool: str, now: float
    ) -> Seeker:
        mine = seeks.c.player_id == player_id
        # Once a game is found, others are waiting at it: it is too late for another wish.
        changed = mine & (seeks.c.pool != pool) & seeks.c.table_id.is_(None)
        connection.execute(
            delete(seeks).where(changed | (seeks.c.seen_at < now - FORGOTTEN_SECONDS))
        )
        renewal = update(seeks).where(mine).values(seen_at=now)
        if row := connection.execute(renewal.returning(seeks.c.rating, seeks.c.since)).first():
            return Seeker(player_id, row.rating, now - row.since)
        rating = standings.rating_of(connection, player_id, game)
        new = {"player_id": player_id, "pool": pool, "rating": rating, "since": now, "seen_at": now}
        connection.execute(insert(seeks), new)
        return Seeker(player_id, rating, 0)

    def _pair(
        self, connection: Connection, me: Seeker, others: list[Seeker], wish: Wish
    ) -> str | None:
        blocks = blocks_among(connection, [seeker.id for seeker in (me, *others)])
        group = choose_group(me, others, wish.players, blocks)
        if group is None:
            return None
        ids = secrets.SystemRandom().sample([seeker.id for seeker in group], len(group))
        setup = wish.setup([Seat("human", each) for each in ids], host=None, public=True)
        table = self._tables.create_within(connection, setup)
        connection.execute(
            update(seeks).where(seeks.c.player_id.in_(ids)).values(table_id=table.id)
        )
        return _collect(connection, me.id)


def pools(connection: Connection, now: float, limit: int) -> list[Pool]:
    """The fullest first."""
    seekers = func.count().label("seekers")
    query = select(seeks.c.pool, seekers).where(_searching(now)).group_by(seeks.c.pool)
    rows = connection.execute(query.order_by(seekers.desc(), seeks.c.pool).limit(limit))
    return [Pool(msgspec.json.decode(row.pool, type=Wish), row.seekers) for row in rows]


def _searching(now: float) -> ColumnElement[bool]:
    return seeks.c.table_id.is_(None) & (seeks.c.seen_at >= now - SILENCE_SECONDS)


def _others(connection: Connection, player_id: str, pool: str, now: float) -> list[Seeker]:
    rows = connection.execute(
        select(seeks)
        .join(schema.players, schema.players.c.id == seeks.c.player_id)
        .where(seeks.c.pool == pool, _searching(now))
        .where(seeks.c.player_id != player_id, ~schema.players.c.banned)
        .order_by(seeks.c.since)
        .limit(MOST_CANDIDATES)
    )
    return [Seeker(row.player_id, row.rating, now - row.since) for row in rows]


def _collect(connection: Connection, player_id: str) -> str | None:
    """The table that was found for a player, which ends their search."""
    return _end_search(connection, (seeks.c.player_id == player_id) & seeks.c.table_id.is_not(None))


def _end_search(connection: Connection, which: ColumnElement[bool]) -> str | None:
    table_id: str | None = connection.scalar(delete(seeks).where(which).returning(seeks.c.table_id))
    return table_id
