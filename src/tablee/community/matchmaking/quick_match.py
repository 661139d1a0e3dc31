"""Quick match. Seekers poll every few seconds, and the node that gets a request tries to pair them.

So no node is in charge, and a seeker who stops polling drops out. Each lock covers one player, and
a request never waits for an opponent's lock: it skips that opponent and tries again.
"""

import asyncio
import random
import secrets
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection

from tablee.community.matchmaking.pools import Pool, Wish, seeking
from tablee.community.matchmaking.searches import DEFAULT_ID, Searches, lock_name, mark_found
from tablee.community.people import players
from tablee.community.people.players import Player
from tablee.community.results import stats
from tablee.community.social.relations import blocks_among
from tablee.community.social.streams import LOBBY_CHANGED, Streams
from tablee.core.text import _
from tablee.runtime.refusals import Kind, Refusal
from tablee.storage.database import Database
from tablee.storage.schema.matchmaking import seeks
from tablee.tables.live.service import Tables
from tablee.tables.model.seats import Seat

FIRST_RANGE = 150
RANGE_A_SECOND = 25
"""The accepted difference in rating starts at the first, and widens by this as a seeker waits."""
ANYONE_SECONDS = 10
"""After this wait any rating will do, so that a person always comes before the offer of a bot."""
BOT_OFFER_SECONDS = 20
MOST_CANDIDATES = 200
NEARBY_SHOWN = 3
MOST_ATTEMPTS = 8
RETRY_JITTER_SECONDS = 0.1


class SearchStatus(NamedTuple):
    """`nearby` has the others who want the same game on other terms, the closest terms first."""

    table: str | None
    waited: float = 0
    seekers: int = 1
    nearby: Sequence[Pool] = ()
    retry: bool = False
    """A concurrent request may have hidden an opponent."""


class Seeker(NamedTuple):
    id: str
    rating: float
    waited: float

    def accepts(self, other: "Seeker") -> bool:
        widest = FIRST_RANGE + RANGE_A_SECOND * self.waited
        return self.waited >= ANYONE_SECONDS or abs(self.rating - other.rating) <= widest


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


class QuickMatch:
    def __init__(self, db: Database, tables: Tables, streams: Streams) -> None:
        self._streams = streams
        self._db = db
        self._uptime = tables.uptime
        self._tables = tables

    async def seek(self, player: Player, wish: Wish) -> SearchStatus:
        """Start a search, or go on with the same one."""
        if player.kind == "program":
            raise Refusal(Kind.FORBIDDEN, "people-only", _("Quick match is for people, not bots."))
        asked = [wish, *(wish.also or ())]
        if any(each.rated for each in asked) and not player.registered:
            raise players.needs_account()
        wishes = {each.pool(): each.canonical() for each in asked}
        search = wish.search or DEFAULT_ID
        for _attempt in range(MOST_ATTEMPTS):
            outcome = await self._db.write(partial(self._ask, player, wishes, search))
            if isinstance(outcome, Refusal):
                raise outcome
            if not (status := outcome).retry:
                break
            # A random delay keeps two requests from colliding again.
            await asyncio.sleep(random.uniform(0, RETRY_JITTER_SECONDS))
        return status

    async def cancel(self, player_id: str, search: str | None) -> str | None:
        """Stop searching. Return the table if a game was already found."""

        def work(connection: Connection) -> str | None:
            self._db.lock(connection, lock_name(player_id))
            self._streams.publish(connection, [LOBBY_CHANGED])
            return Searches(connection, player_id, self._uptime.now()).end(search or DEFAULT_ID)

        return await self._db.write(work)

    def _ask(
        self, player: Player, wishes: Mapping[str, Wish], search: str, connection: Connection
    ) -> SearchStatus | Refusal:
        self._db.lock(connection, lock_name(player.id))
        now = self._uptime.now()
        mine = Searches(connection, player.id, now)
        if found := mine.collect(search, wishes):
            return found if isinstance(found, Refusal) else SearchStatus(found)
        # Someone who can take no seat would spoil every group that they were put in.
        self._tables.check_room_for_more(connection, player.id)
        waited = now - mine.renew(search, wishes)
        if recent := mine.just_found(wishes):
            mark_found(connection, [player.id], recent.table_id, recent.since)
            return SearchStatus(None, waited)
        status = self._pair(connection, player, wishes, waited, now)
        if status.table:
            mine.mark_told(search)
        elif not mine.pools() >= wishes.keys():
            self._streams.publish(connection, [LOBBY_CHANGED])
            # Two who arrive at once do not see each other until both have committed.
            status = status._replace(retry=self._db.shared)
        return status

    def _pair(
        self,
        connection: Connection,
        player: Player,
        wishes: Mapping[str, Wish],
        waited: float,
        now: float,
    ) -> SearchStatus:
        """Pair the player in the first pool that allows it, or else say who else is waiting."""
        in_my_pools = {player.id}
        fullest, retry = 1, False
        for pool, wish in wishes.items():
            pools, blocks = _others(connection, player.id, seeks.c.pool == pool, now)
            others = pools.get(pool, [])
            me = Seeker(player.id, stats.rating_of(connection, player.id, wish.game), waited)
            fullest = max(fullest, 1 + len(others))
            in_my_pools.update(other.id for other in others)
            while group := choose_group(me, others, wish.players, blocks):
                taken = [each for each in group[1:] if not self._claim(connection, each, pool, now)]
                if not taken:
                    return SearchStatus(
                        self._start_game(connection, group, wish, now), waited, fullest
                    )
                others, retry = [other for other in others if other not in taken], True
        first = next(iter(wishes.values()))
        pools, _blocks = _others(connection, player.id, seeks.c.game == first.game, now)
        return SearchStatus(
            None, waited, fullest, _nearby(player, first, pools, in_my_pools), retry
        )

    def _claim(self, connection: Connection, seeker: Seeker, pool: str, now: float) -> bool:
        """Lock a seeker against other pairings. Return False if they are locked or have gone."""
        theirs = seeking(now).where(seeks.c.player_id == seeker.id, seeks.c.pool == pool)
        locked = self._db.try_lock(connection, lock_name(seeker.id))
        return locked and connection.execute(theirs).first() is not None

    def _start_game(
        self, connection: Connection, group: list[Seeker], wish: Wish, now: float
    ) -> str:
        ids = secrets.SystemRandom().sample([seeker.id for seeker in group], len(group))
        setup = wish.setup([Seat("human", each) for each in ids], host=None, public=True)
        table = self._tables.create_within(connection, setup)
        mark_found(connection, ids, table.id, now)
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
    player: Player, wish: Wish, pools: Mapping[str, list[Seeker]], in_my_pools: set[str]
) -> list[Pool]:
    """Count each seeker who is in none of the player's pools once, under their closest terms."""
    nearby, counted = [], set(in_my_pools)
    for pool in sorted(pools, key=lambda pool: wish.distance(Wish.of(pool))):
        theirs = Wish.of(pool)
        if newcomers := {seeker.id for seeker in pools[pool]} - counted:
            nearby.append(Pool(theirs, len(newcomers)))
            # A guest cannot take up rated terms, and should hear of any others.
            if player.registered or not theirs.rated:
                counted |= newcomers
    return nearby[:NEARBY_SHOWN]
