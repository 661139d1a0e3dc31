"""Who is at each table and who is absent, from its sockets here and from `runtime/presence.py`.

A node that has just started, or has missed notices, takes everyone to have been in contact at that
moment. So a fault of the site's costs nobody a game.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from tablee.runtime.clock import Clock
from tablee.runtime.dirty_set import DirtySet
from tablee.runtime.node import Node
from tablee.runtime.tasks import Background
from tablee.storage.database import Database
from tablee.tables.live.cache import Cache
from tablee.tables.live.live_table import LiveTable, Watcher
from tablee.tables.model.referee.leaving import ABSENCE

AWAY_AFTER = 4.0
"""Seconds without contact before the others are told: long enough for a page to reload."""
ARRIVAL = 3.5
"""Seconds more at the start of a game, for everyone to reach the table."""
EVERY_TABLE = "*"
"""The place of a contact that counts at all of a bot account's tables."""
TABLES_A_READ = 250


class Contacts:
    def __init__(
        self, node: Node, db: Database, clock: Clock, cache: Cache, background: Background
    ) -> None:
        self._presence = node.presence
        self._uptime = node.uptime
        self._db = db
        self._clock = clock
        self._cache = cache
        self._streams: Counter[str] = Counter()
        self._listening_since = 0.0
        self._to_read = DirtySet(self._read, TABLES_A_READ, background)
        node.presence.on_change.append(self._rows_changed)
        cache.on_reseating.append(self._reseated)
        db.on_gap(self.start)

    def start(self) -> None:
        """Also after missed notices: presume that all are in contact, and read who is connected."""
        self._listening_since = self._uptime.now()
        if self._db.shared:
            self._to_read.flush_soon(live.id for live in self._cache if live.watchers)

    def enter(self, live: LiveTable, watcher: Watcher) -> None:
        live.watchers[watcher] = None
        # A table that nobody watches is not kept up to date.
        self._cache.refresh_soon(live)
        self._count(live, watcher, +1)

    def exit(self, live: LiveTable, watcher: Watcher) -> None:
        del live.watchers[watcher]
        live.used_at = self._clock.monotonic()
        if watcher.answering:
            self.fell_silent(live, watcher, 0)

    def fell_silent(self, live: LiveTable, watcher: Watcher, seconds_ago: float) -> None:
        """Stop counting a socket, which may still be open, as contact."""
        watcher.answering = False
        if watcher.player:
            self.note(live.id, watcher.player, seconds_ago)
        self._count(live, watcher, -1)

    def answered(self, live: LiveTable, watcher: Watcher) -> None:
        watcher.answering = True
        self._count(live, watcher, +1)

    def note(self, table_id: str, player: str, seconds_ago: float = 0.0) -> None:
        self._presence.note_contact(table_id, player, self._uptime.now() - seconds_ago)

    @contextmanager
    def streaming(self, program: str) -> Iterator[None]:
        """A bot account that waits on its event stream is in contact with all its tables."""
        self._streams[program] += 1
        self.note(EVERY_TABLE, program)
        try:
            yield
        finally:
            self._streams -= Counter([program])
            self.note(EVERY_TABLE, program)

    def last(self, live: LiveTable, player: str | None) -> float:
        """The uptime of the player's last contact, whether real or presumed after a fault."""
        if player is None:
            return self._uptime.now()
        return max(self._last_real(live, player), self._listening_since)

    def has_heard(self, live: LiveTable, player: str) -> bool:
        """Whether there has been real contact lately."""
        return self._last_real(live, player) > 0

    def is_away(self, live: LiveTable, player: str) -> bool:
        person = live.people.get(player)
        # A program is silent between two polls, so it is given longer.
        allowed = ABSENCE if person and person.kind == "program" else AWAY_AFTER
        since = max(self.last(live, player), live.table.dealt_at + ARRIVAL)
        return self._uptime.now() - since >= allowed

    async def look_up(self, live: LiveTable) -> None:
        """Read who is at this table through other nodes, without waiting for a notice."""
        if self._db.shared:
            await self._read([live.id])

    def share(self) -> None:
        """Once a heartbeat: tell the other nodes what is new, and retry the failed reads."""
        for program in self._streams:
            self.note(EVERY_TABLE, program)
        self._presence.share()
        self._to_read.flush_soon()

    def forget_old(self) -> None:
        self._presence.forget_contacts_before(self._uptime.now() - ABSENCE)

    def _last_real(self, live: LiveTable, player: str) -> float:
        if player in self._streams or player in live.present:
            return self._uptime.now()
        last_contact = self._presence.last_contact
        return max(last_contact(live.id, player), last_contact(EVERY_TABLE, player))

    def _count(self, live: LiveTable, watcher: Watcher, change: int) -> None:
        if (player := watcher.player) is None:
            return
        live.here[player] += change
        if not live.here[player]:
            del live.here[player]
        # Announcing each spectator to all the others would make a crowd's cost quadratic.
        if player in live.table.players:
            live.announce_presence()
            self._presence.set_connected(live.id, player, player in live.here)

    def _reseated(self, live: LiveTable) -> None:
        seated = live.table.players
        for player in live.here:
            self._presence.set_connected(live.id, player, player in seated)

    def _rows_changed(self, place: str) -> None:
        if self._cache.peek(place):
            self._to_read.flush_soon([place])

    async def _read(self, table_ids: list[str]) -> None:
        found = await self._db.read(partial(self._presence.connected_elsewhere, table_ids))
        for live in filter(None, map(self._cache.peek, table_ids)):
            if live.elsewhere != found[live.id]:
                # Until the notice of when a socket closed arrives, assume that it was recent.
                recently = self._uptime.now() - AWAY_AFTER
                for player in live.elsewhere - found[live.id]:
                    self._presence.note_contact(live.id, player, recently, share=False)
                live.elsewhere = found[live.id]
                live.announce_presence()
