"""Quick match. Seekers ask again every few seconds, and whichever node hears them pairs them.

So no node is in charge, and someone who has gone stops being paired without saying goodbye.
"""

import secrets
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection

from tablee.community import players, standings
from tablee.community.events import LOBBY_CHANGED, Events
from tablee.community.players import Player
from tablee.community.relations import blocks_among
from tablee.community.searches import Searches, mark_found, seeking
from tablee.community.wishes import Pool, Wish
from tablee.core.text import _
from tablee.storage.database import Database
from tablee.storage.schema.matchmaking import seeks
from tablee.tables.clock import Clock
from tablee.tables.refusals import Kind, Refusal
from tablee.tables.seats import Seat
from tablee.tables.service import Tables

FIRST_REACH = 150
REACH_A_SECOND = 25
ANYONE_SECONDS = 10
"""After this wait any rating will do, so that a person always comes before the offer of a bot."""
BOT_OFFER_SECONDS = 20
MOST_CANDIDATES = 200
NEARBY_SHOWN = 3


class Progress(NamedTuple):
    """`nearby` has the others who want the same game on other terms, the closest terms first."""

    table: str | None
    waited: float = 0
    seekers: int = 1
    nearby: Sequence[Pool] = ()


class Seeker(NamedTuple):
    id: str
    rating: float
    waited: float

    def accepts(self, other: "Seeker") -> bool:
        reach = FIRST_REACH + REACH_A_SECOND * self.waited
        return self.waited >= ANYONE_SECONDS or abs(self.rating - other.rating) <= reach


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

    async def seek(self, player: Player, wish: Wish) -> Progress:
        """Start a search, or go on with the same one."""
        if player.kind == "program":
            raise Refusal(Kind.FORBIDDEN, "people-only", _("Quick match is for people, not bots."))
        asked = [wish, *(wish.also or ())]
        if any(each.rated for each in asked) and not player.registered:
            raise players.needs_account()
        wishes = {each.pool(): each.plain() for each in asked}

        def work(connection: Connection) -> Progress | Refusal:
            self._db.lock(connection, "seeks")
            now = self._clock.now()
            mine = Searches(connection, player.id, now)
            search = wish.search or mine.identify(wishes)
            if found := mine.collect(search, wishes):
                return found if isinstance(found, Refusal) else Progress(found)
            # Someone who can take no seat would spoil every group that they were put in.
            self._tables.check_room_for_more(connection, player.id)
            waited = now - mine.renew(search, wishes)
            if table_id := mine.just_found(wishes):
                mark_found(connection, [player.id], table_id)
                return Progress(None, waited)
            progress = self._look(connection, player, wishes, waited, now)
            if progress.table:
                mine.mark_told(search)
            elif not mine.pools() >= wishes.keys():
                self._events.publish(connection, [LOBBY_CHANGED])
            return progress

        outcome = await self._db.write(work)
        if isinstance(outcome, Refusal):
            raise outcome
        return outcome

    async def cancel(self, player_id: str, search: str | None) -> str | None:
        """Stop searching. Return the table if it is too late."""

        def work(connection: Connection) -> str | None:
            self._db.lock(connection, "seeks")
            self._events.publish(connection, [LOBBY_CHANGED])
            return Searches(connection, player_id, self._clock.now()).end(search)

        return await self._db.write(work)

    def _look(
        self,
        connection: Connection,
        player: Player,
        wishes: Mapping[str, Wish],
        waited: float,
        now: float,
    ) -> Progress:
        """Pair the player in the first pool that allows it, or else say who is about."""
        company = {player.id}
        fullest = 1
        for pool, wish in wishes.items():
            pools, blocks = _others(connection, player.id, seeks.c.pool == pool, now)
            others = pools.get(pool, [])
            me = Seeker(player.id, standings.rating_of(connection, player.id, wish.game), waited)
            fullest = max(fullest, 1 + len(others))
            if group := choose_group(me, others, wish.players, blocks):
                return Progress(self._seat(connection, group, wish), waited, fullest)
            company.update(other.id for other in others)
        first = next(iter(wishes.values()))
        pools, _blocks = _others(connection, player.id, seeks.c.game == first.game, now)
        return Progress(None, waited, fullest, _nearby(player, first, pools, company))

    def _seat(self, connection: Connection, group: list[Seeker], wish: Wish) -> str:
        ids = secrets.SystemRandom().sample([seeker.id for seeker in group], len(group))
        setup = wish.setup([Seat("human", each) for each in ids], host=None, public=True)
        table = self._tables.create_within(connection, setup)
        mark_found(connection, ids, table.id)
        return table.id


def _others(
    connection: Connection, player_id: str, which: ColumnElement[bool], now: float
) -> tuple[dict[str, list[Seeker]], set[frozenset[str]]]:
    """Those whom a player may meet, once in each of their pools, and the blocks among them."""
    query = seeking(now).where(which, seeks.c.player_id != player_id).limit(MOST_CANDIDATES)
    rows = connection.execute(query).all()
    if not rows:
        return {}, set()
    blocks = blocks_among(connection, {player_id, *(row.player_id for row in rows)})
    pools: dict[str, dict[str, Seeker]] = {}
    for row in rows:
        if frozenset((player_id, row.player_id)) not in blocks:
            seeker = Seeker(row.player_id, row.rating, now - row.since)
            pools.setdefault(row.pool, {}).setdefault(seeker.id, seeker)
    return {pool: list(seekers.values()) for pool, seekers in pools.items()}, blocks


def _nearby(
    player: Player, wish: Wish, pools: Mapping[str, list[Seeker]], company: set[str]
) -> list[Pool]:
    """Each seeker who is not yet in the player's `company`, under their closest terms."""
    nearby, counted = [], set(company)
    for pool in sorted(pools, key=lambda pool: wish.distance(Wish.of(pool))):
        theirs = Wish.of(pool)
        if newcomers := {seeker.id for seeker in pools[pool]} - counted:
            nearby.append(Pool(theirs, len(newcomers)))
            # A guest cannot take up rated terms, and should hear of any others.
            if player.registered or not theirs.rated:
                counted |= newcomers
    return nearby[:NEARBY_SHOWN]
