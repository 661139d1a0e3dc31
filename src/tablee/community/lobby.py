"""Open public tables and games to watch, worked out once for everyone who is looking."""

import asyncio

from msgspec import Struct
from sqlalchemy import Connection, select

from tablee.community.events import LOBBY_CHANGED, Event, Events
from tablee.community.matching import Pool, pools
from tablee.community.online import Online
from tablee.community.seating import Listing, listings
from tablee.storage.database import Database
from tablee.storage.schema.tables import tables
from tablee.tables.clock import Clock

TOPIC = "lobby"
TABLES_SHOWN = 50
POOLS_SHOWN = 6
LONGEST_LIFE = 10
SHORTEST_LIFE = 0.25


class Room(Struct, eq=False):
    """`unattended` has the ids of the open tables at which nobody is online. They come last."""

    online: int
    searches: list[Pool]
    open: list[Listing]
    unattended: list[str]
    playing: list[Listing]


class Lobby:
    def __init__(self, db: Database, clock: Clock, events: Events, online: Online) -> None:
        self._db = db
        self._clock = clock
        self._events = events
        self._online = online
        self._room: Room | None = None
        self._read_at = 0.0
        self._reading = asyncio.Lock()

    async def room(self) -> Room:
        async with self._reading:
            if self._room is None or self._clock.now() - self._read_at > LONGEST_LIFE:
                self._room, self._read_at = await self._db.read(self._read), self._clock.now()
            return self._room

    async def keep_fresh(self) -> None:
        """However busy the site, onlookers are told only a few times a second."""
        with self._events.stream() as changes:
            self._events.follow(changes, LOBBY_CHANGED[0])
            while True:
                await changes.take()
                async with self._reading:
                    self._room = None
                self._events.deliver(TOPIC, Event("lobby"))
                await asyncio.sleep(SHORTEST_LIFE)

    def _read(self, connection: Connection) -> Room:
        def newest(status: str) -> list[Listing]:
            public = select(tables).filter_by(status=status, public=True)
            ordered = public.order_by(tables.c.created_at.desc())
            return listings(connection, ordered.limit(TABLES_SHOWN))

        joinable = [
            table
            for table in newest("waiting")
            if any(seat.kind == "open" and seat.player is None for seat in table.seats)
        ]
        here = self._online.among(connection, {id for each in joinable for id in each.player_ids})
        unattended = [table.id for table in joinable if not table.player_ids & here]
        return Room(
            online=self._online.count(connection),
            searches=pools(connection, self._clock.now(), POOLS_SHOWN),
            open=sorted(joinable, key=lambda table: table.id in unattended),
            unattended=unattended,
            playing=newest("playing"),
        )
