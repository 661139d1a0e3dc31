"""Open public tables and games to watch, worked out once for everyone who is looking."""

import asyncio

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import ColumnElement, Connection, exists, select

from tablee.community.events import LOBBY_CHANGED, Events, StreamEvent
from tablee.community.online import Online
from tablee.community.searches import fullest_pools
from tablee.community.seating import Listing, listings, seats_someone_hidden
from tablee.community.wishes import Pool, Wish
from tablee.storage.database import Database
from tablee.storage.schema.tables import seats, tables
from tablee.tables.clock import Clock
from tablee.tables.uptime import Uptime

TOPIC = "lobby"
TABLES_SHOWN = 50
POOLS_SHOWN = 6
LONGEST_LIFE = 10
SHORTEST_LIFE = 0.25


class Room(Struct):
    """`unattended` has the ids of the open tables at which nobody is online. They come last."""

    online: int
    searches: list[Pool]
    open: list[Listing]
    unattended: list[str]
    playing: list[Listing]


class Snapshot(Struct, eq=False):
    """The room, and what it takes to fit it to a reader without another query.

    `seekers` has the players of each of the room's `searches`.
    """

    room: Room
    seekers: list[set[str]]
    present: set[str]

    def involves(self, player_id: str) -> bool:
        seated = (table.player_ids for table in (*self.room.open, *self.room.playing))
        return any(player_id in players for players in (*self.seekers, *seated))

    def room_for(self, player_id: str | None) -> Room:
        searches = [
            replace(pool, mine=player_id in players)
            for pool, players in zip(self.room.searches, self.seekers, strict=True)
        ]
        return replace(self.room, searches=searches)

    def room_with(self, reader: str) -> Room:
        """A page's reader (a player's id or a visitor's mark) is here before their socket is."""
        room = self.room_for(reader)
        if reader in self.present:
            return room
        own = {table.id for table in room.open if reader in table.player_ids}
        unattended = [table_id for table_id in room.unattended if table_id not in own]
        return replace(room, online=room.online + 1, unattended=unattended)


class Lobby:
    def __init__(
        self, db: Database, clock: Clock, uptime: Uptime, events: Events, online: Online
    ) -> None:
        self._db = db
        self._clock = clock
        self._uptime = uptime
        self._events = events
        self._online = online
        self._snapshot: Snapshot | None = None
        self._read_at = 0.0
        self._reading = asyncio.Lock()

    async def snapshot(self) -> Snapshot:
        async with self._reading:
            if self._snapshot is None or self._clock.monotonic() - self._read_at > LONGEST_LIFE:
                self._snapshot = await self._db.read(self._read)
                self._read_at = self._clock.monotonic()
            return self._snapshot

    async def keep_fresh(self) -> None:
        """However busy the site, onlookers are told only a few times a second."""
        with self._events.stream() as changes:
            self._events.follow(changes, LOBBY_CHANGED[0])
            while True:
                await changes.take()
                async with self._reading:
                    self._snapshot = None
                self._events.deliver(TOPIC, StreamEvent("lobby"))
                await asyncio.sleep(SHORTEST_LIFE)

    def _read(self, connection: Connection) -> Snapshot:
        def newest(status: str, *conditions: ColumnElement[bool]) -> list[Listing]:
            public = select(tables).filter_by(status=status, public=True).where(*conditions)
            ordered = public.order_by(tables.c.created_at.desc())
            return listings(connection, ordered.limit(TABLES_SHOWN))

        # A listed challenge or rematch waits too, but has no seat for a stranger.
        free_seat = exists().where(
            seats.c.table_id == tables.c.id, seats.c.kind == "open", seats.c.player_id.is_(None)
        )
        joinable = newest("waiting", free_seat)
        everyone = self._online.everyone(connection)
        present = set(everyone)
        unattended = [table.id for table in joinable if not table.player_ids & present]
        pools = fullest_pools(connection, self._uptime.now(), POOLS_SHOWN)
        room = Room(
            online=len(everyone),
            searches=[Pool(Wish.of(pool), len(players)) for pool, players in pools.items()],
            open=sorted(joinable, key=lambda table: table.id in unattended),
            unattended=unattended,
            playing=newest("playing", ~seats_someone_hidden()),
        )
        return Snapshot(room, list(pools.values()), present)
