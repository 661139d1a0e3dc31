"""Open public tables and games to watch, worked out once for everyone who is looking."""

import asyncio
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import ColumnElement, Connection, exists, select

from tablee.community.matchmaking.pools import Pool, Wish, fullest_pools
from tablee.community.results.listings import Listing, listings
from tablee.community.social.online import Online
from tablee.community.social.streams import LOBBY_CHANGED, Stream, StreamEvent, Streams
from tablee.community.social.visibility.games import seats_someone_hidden
from tablee.community.social.visibility.presence import hiding, is_offered, kept_apart
from tablee.runtime.clock import Clock
from tablee.runtime.uptime import Uptime
from tablee.storage.database import Database
from tablee.storage.schema.tables import seats, tables
from tablee.tables.live.cache import PLAYERS_CHANNEL

TOPIC = "lobby"
TABLES_SHOWN = 50
POOLS_SHOWN = 6
MIN_AGE, MAX_AGE = 0.25, 10
"""A snapshot is cached for between these many seconds."""
NOTIFIED_AT_ONCE = NOTIFIED_A_SECOND = 25
"""Each viewer who is notified fetches the lobby, so a crowd is notified in batches."""


class LobbyView(Struct):
    """`unattended` has the ids of the open tables at which nobody is online. They come last.

    Players who hide their presence are not counted in `online`, and are never said to be away.
    """

    online: int
    searches: list[Pool]
    open: list[Listing]
    unattended: list[str]
    playing: list[Listing]


class LobbySnapshot(Struct, eq=False):
    """The lobby as all see it, and what is needed to personalise it without another query.

    `seekers` has the players of each of the view's `searches`. `listed` has those and all who sit
    at its tables, and `apart` says from whom a block keeps them.
    """

    view: LobbyView
    seekers: list[set[str]]
    present: set[str]
    listed: set[str]
    apart: dict[str, set[str]]

    def is_personal(self, viewer: str | None) -> bool:
        """Whether the viewer's lists differ from those of an anonymous visitor."""
        return viewer in self.listed or viewer in self.apart

    def view_for(self, viewer: str | None) -> LobbyView:
        view = self.view
        if viewer is None or not self.is_personal(viewer):
            return view
        searches = [
            replace(pool, seekers=len(shown), mine=viewer in shown)
            for pool, players in zip(view.searches, self.seekers, strict=True)
            if (shown := players - self.apart.get(viewer, set()))
        ]
        joinable, playing = (
            [table for table in found if is_offered(table, viewer, self.apart)]
            for found in (view.open, view.playing)
        )
        unattended = [table.id for table in joinable if table.id in view.unattended]
        return LobbyView(view.online, searches, joinable, unattended, playing)

    def view_counting(self, reader: str) -> LobbyView:
        """Count the reader (a player's id or a visitor's mark) before their socket opens."""
        view = self.view_for(reader)
        if reader in self.present:
            return view
        own = {table.id for table in view.open if reader in table.player_ids}
        unattended = [table_id for table_id in view.unattended if table_id not in own]
        return replace(view, online=view.online + 1, unattended=unattended)


class Lobby:
    def __init__(
        self, db: Database, clock: Clock, uptime: Uptime, streams: Streams, online: Online
    ) -> None:
        self._db = db
        self._clock = clock
        self._uptime = uptime
        self._streams = streams
        self._online = online
        self._snapshot: LobbySnapshot | None = None
        self._read_at = 0.0
        self._changes = 0
        self._changes_read = 0
        self._reading = asyncio.Lock()
        self._to_notify: dict[Stream, bool] = {}
        """Those whose lobby has changed, the longest wait first, and whether its lists have."""
        self._last_batch = 0
        # Not throttled, so that someone who hides their presence leaves the lists at once.
        db.listen(PLAYERS_CHANNEL, lambda _player_id: self._invalidate())

    async def snapshot(self) -> LobbySnapshot:
        async with self._reading:
            before, changes = self._snapshot, self._changes
            fresh = self._clock.monotonic() - self._read_at <= MAX_AGE
            if before and fresh and changes == self._changes_read:
                return before
            self._snapshot = await self._db.read(self._read)
            self._read_at, self._changes_read = self._clock.monotonic(), changes
            self._note_changes(before, self._snapshot)
            return self._snapshot

    async def keep_fresh(self) -> None:
        """Invalidate the snapshot when the lobby changes, a few times a second at most."""
        with self._streams.open() as changes:
            self._streams.follow(changes, LOBBY_CHANGED[0])
            while True:
                await changes.take()
                self._invalidate()
                await asyncio.sleep(MIN_AGE)

    async def notify_viewers(self) -> None:
        """Notify the viewers who have waited longest. Call this again after each `pause`."""
        self._last_batch = 0
        if not (self._to_notify or self._streams.listeners(TOPIC)):
            return
        snapshot = await self.snapshot()
        # A stream that has closed must not take the turn of one that is waiting.
        for closed in self._to_notify.keys() - self._streams.listeners(TOPIC):
            del self._to_notify[closed]
        for stream in list(islice(self._to_notify, NOTIFIED_AT_ONCE)):
            self._last_batch += 1
            if self._to_notify.pop(stream):
                stream.put(StreamEvent("lobby"))
            else:
                online = snapshot.view_counting(stream.viewer or stream.mark).online
                stream.put(StreamEvent("lobby", online=online))

    async def pause(self) -> None:
        await asyncio.sleep(max(MIN_AGE, self._last_batch / NOTIFIED_A_SECOND))

    def _invalidate(self) -> None:
        self._changes += 1

    def _note_changes(self, before: LobbySnapshot | None, after: LobbySnapshot) -> None:
        def lists_differ(viewer: str | None) -> bool:
            view = after.view_for(viewer)
            return not before or replace(before.view_for(viewer), online=view.online) != view

        for_anyone = lists_differ(None)
        count_differs = not before or before.view.online != after.view.online
        for stream in self._streams.listeners(TOPIC):
            viewer = stream.viewer
            personal = after.is_personal(viewer) or (before and before.is_personal(viewer))
            if lists_differ(viewer) if personal else for_anyone:
                self._to_notify[stream] = True
            elif count_differs:
                self._to_notify.setdefault(stream, False)

    def _read(self, connection: Connection) -> LobbySnapshot:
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
        maybe_here = present | hiding(connection, _players_at(joinable))
        unattended = [table.id for table in joinable if not table.player_ids & maybe_here]
        pools = fullest_pools(connection, self._uptime.now(), POOLS_SHOWN)
        view = LobbyView(
            online=len(everyone),
            searches=[Pool(Wish.of(pool), len(players)) for pool, players in pools.items()],
            open=sorted(joinable, key=lambda table: table.id in unattended),
            unattended=unattended,
            playing=newest("playing", ~seats_someone_hidden(None)),
        )
        listed = _players_at([*view.open, *view.playing]).union(*pools.values())
        apart = kept_apart(connection, listed)
        return LobbySnapshot(view, list(pools.values()), present, listed, apart)


def _players_at(found: list[Listing]) -> set[str]:
    return {player_id for table in found for player_id in table.player_ids}
