"""Who is connected to each table. With several nodes, the database tells each about the others."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import partial

from sqlalchemy import ColumnElement, Connection, select

from tablee.runtime.clock import Clock
from tablee.runtime.node import Node
from tablee.runtime.tasks import Background
from tablee.storage.database import Database
from tablee.storage.schema.nodes import attendance
from tablee.tables.live.cache import Cache
from tablee.tables.live.contacts import Contacts
from tablee.tables.live.live_table import LiveTable, Watcher

CHANNEL = "attendance"
TABLES_AT_ONCE = 250


class Presence:
    def __init__(
        self,
        node: Node,
        db: Database,
        clock: Clock,
        cache: Cache,
        contacts: Contacts,
        background: Background,
    ) -> None:
        self._node = node.id
        self._db = db
        self._clock = clock
        self._cache = cache
        self._contacts = contacts
        self._background = background
        self._to_write: set[str] = set()
        self._to_read: set[str] = set()
        self._exchanging = False
        db.listen(CHANNEL, lambda table_id: self.exchange_soon(read=[table_id]))
        db.on_gap(lambda: self.exchange_soon(read=self._watched()))
        node.on_joining.append(lambda: self.exchange_soon(write=self._watched()))
        node.on_forgetting.append(self._forget)
        cache.on_reseating.append(self._reseated)

    def enter(self, live: LiveTable, watcher: Watcher) -> None:
        live.watchers[watcher] = None
        # A notice that came while nobody was watching has not been acted on.
        if live.behind:
            self._cache.settle_soon(live)
        self._count(live, watcher, +1)

    def exit(self, live: LiveTable, watcher: Watcher) -> None:
        del live.watchers[watcher]
        live.used_at = self._clock.monotonic()
        if watcher.player and watcher.answering:
            self._contacts.note(live.id, watcher.player)
            self._count(live, watcher, -1)

    def fell_silent(self, live: LiveTable, watcher: Watcher, seconds: float) -> None:
        """A socket is still open, but nothing has come through it for this long."""
        watcher.answering = False
        if watcher.player:
            self._contacts.note(live.id, watcher.player, ago=seconds)
        self._count(live, watcher, -1)

    def answered(self, live: LiveTable, watcher: Watcher) -> None:
        watcher.answering = True
        self._count(live, watcher, +1)

    async def look_up(self, live: LiveTable) -> None:
        """Learn now who is at this table through other nodes."""
        if self._db.shared:
            await self._read([live.id])

    def exchange_soon(self, write: Collection[str] = (), read: Collection[str] = ()) -> None:
        """Bring these tables' rows up to date, with any for which that failed before."""
        if not self._db.shared:
            return
        self._to_write.update(write)
        self._to_read.update(filter(self._cache.peek, read))
        if not self._exchanging and (self._to_write or self._to_read):
            self._exchanging = True
            self._background.run(self._exchange())

    def _count(self, live: LiveTable, watcher: Watcher, change: int) -> None:
        if (player := watcher.player) is None:
            return
        live.here[player] += change
        if not live.here[player]:
            del live.here[player]
        # Nobody is told of spectators, or each would cost as much as there are others.
        if player in live.table.players:
            live.announce_presence()
            self.exchange_soon(write=[live.id])

    def _reseated(self, live: LiveTable) -> None:
        if live.here:
            self.exchange_soon(write=[live.id])

    def _watched(self) -> list[str]:
        return [live.id for live in self._cache if live.watchers]

    async def _exchange(self) -> None:
        try:
            while pending := self._to_write or self._to_read:
                some = [pending.pop() for _ in range(min(len(pending), TABLES_AT_ONCE))]
                try:
                    await (self._write(some) if pending is self._to_write else self._read(some))
                except BaseException:
                    pending.update(some)
                    raise
        finally:
            self._exchanging = False

    async def _write(self, ids: Collection[str]) -> None:
        here: dict[str, set[str]] = {table_id: set() for table_id in ids}
        for live in filter(None, map(self._cache.peek, ids)):
            if live.here:
                here[live.id] = live.seated_here
        await self._db.write(partial(self._replace_rows, here))

    async def _read(self, ids: Collection[str]) -> None:
        query = select(attendance).where(
            attendance.c.table_id.in_(ids), attendance.c.node_id != self._node
        )
        found = defaultdict(set)
        for row in await self._db.read(lambda connection: connection.execute(query).all()):
            found[row.table_id].add(row.player_id)
        for live in filter(None, map(self._cache.peek, ids)):
            if live.elsewhere != found[live.id]:
                for player in live.elsewhere - found[live.id]:
                    self._contacts.presume(live.id, player)
                live.elsewhere = frozenset(found[live.id])
                live.announce_presence()

    def _replace_rows(self, here: Mapping[str, set[str]], connection: Connection) -> None:
        mine = attendance.c.node_id == self._node
        before = _remove(connection, mine & attendance.c.table_id.in_(here))
        self._contacts.share_closed(
            connection, [(id_, player) for id_, player in before if player not in here[id_]]
        )
        rows = [
            {"table_id": table_id, "node_id": self._node, "player_id": player}
            for table_id, players in here.items()
            for player in players
        ]
        if rows:
            connection.execute(attendance.insert(), rows)
        for table_id in here:
            self._db.notify(connection, CHANNEL, table_id)

    def _forget(self, connection: Connection, gone: Collection[str]) -> None:
        cut_off = _remove(connection, attendance.c.node_id.in_(gone))
        self._contacts.share_cut_off(connection, cut_off)
        for table_id in {table_id for table_id, _player in cut_off}:
            self._db.notify(connection, CHANNEL, table_id)


def _remove(connection: Connection, which: ColumnElement[bool]) -> list[tuple[str, str]]:
    removal = attendance.delete().where(which)
    rows = connection.execute(removal.returning(attendance.c.table_id, attendance.c.player_id))
    return [(row.table_id, row.player_id) for row in rows]
