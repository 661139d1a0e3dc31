"""Who is connected to each table. With several nodes, the database tells each about the others."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import partial

from sqlalchemy import ColumnElement, Connection, select

from tablee.storage.database import Database
from tablee.storage.schema.nodes import attendance, nodes
from tablee.storage.statements import upsert
from tablee.tables.cache import Cache
from tablee.tables.clock import Clock
from tablee.tables.contacts import Contacts
from tablee.tables.live import LiveTable, Watcher
from tablee.tables.tasks import Background

CHANNEL = "attendance"
NODE_SILENCE = 4.0
TABLES_A_NOTICE = 250


class Attendance:
    def __init__(
        self,
        node: str,
        db: Database,
        clock: Clock,
        cache: Cache,
        contacts: Contacts,
        background: Background,
    ) -> None:
        self._node = node
        self._db = db
        self._clock = clock
        self._cache = cache
        self._contacts = contacts
        self._background = background
        self._to_write: set[str] = set()
        self._to_read: set[str] = set()
        self._exchanging = False
        db.listen(CHANNEL, lambda payload: self._exchange_soon(read=payload.split()))
        db.on_gap(self._exchange_all)

    def enter(self, live: LiveTable, watcher: Watcher) -> None:
        live.watchers.append(watcher)
        # A notice that came while nobody was watching has not been acted on.
        if live.behind:
            self._cache.settle_soon(live)
        self._changed(live, watcher)

    def exit(self, live: LiveTable, watcher: Watcher) -> None:
        live.watchers.remove(watcher)
        live.used_at = self._clock.now()
        if watcher.player and watcher.answering:
            self._contacts.note(live.id, watcher.player)
        self._changed(live, watcher)

    def fell_silent(self, live: LiveTable, watcher: Watcher, seconds: float) -> None:
        """A socket is still open, but nothing has come through it for this long."""
        watcher.answering = False
        if watcher.player:
            self._contacts.note(live.id, watcher.player, ago=seconds)
        self._changed(live, watcher)

    def answered(self, live: LiveTable, watcher: Watcher) -> None:
        watcher.answering = True
        self._changed(live, watcher)

    async def look_up(self, live: LiveTable) -> None:
        """Learn now who is at this table through other nodes."""
        if self._db.shared:
            await self._read([live.id])

    async def beat(self) -> None:
        """Show that this node lives, and forget the players of any that has died."""
        if self._db.shared:
            if not await self._db.write(self._record_beat):
                self._exchange_all()
            self._exchange_soon()

    async def sign_off(self) -> None:
        if self._db.shared:
            await self._db.write(lambda connection: self._forget(connection, [self._node]))

    def _changed(self, live: LiveTable, watcher: Watcher) -> None:
        if watcher.player:
            if watcher.player in live.table.players:
                live.announce_company()
            self._exchange_soon(write=[live.id])

    def _exchange_all(self) -> None:
        everything = [live.id for live in self._cache]
        self._exchange_soon(write=everything, read=everything)

    def _exchange_soon(self, write: Collection[str] = (), read: Collection[str] = ()) -> None:
        if not self._db.shared:
            return
        self._to_write.update(write)
        self._to_read.update(filter(self._cache.peek, read))
        if not self._exchanging and (self._to_write or self._to_read):
            self._exchanging = True
            self._background.run(self._exchange())

    async def _exchange(self) -> None:
        try:
            while pending := self._to_write or self._to_read:
                some = [pending.pop() for _ in range(min(len(pending), TABLES_A_NOTICE))]
                try:
                    await (self._write(some) if pending is self._to_write else self._read(some))
                except BaseException:
                    pending.update(some)
                    raise
        finally:
            self._exchanging = False

    async def _write(self, ids: Collection[str]) -> None:
        here = {id_: live.here if (live := self._cache.peek(id_)) else set() for id_ in ids}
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
                live.announce_company()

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
        self._db.notify(connection, CHANNEL, " ".join(here))

    def _record_beat(self, connection: Connection) -> bool:
        """Return whether the others still knew of this node."""
        now = self._clock.now()
        renewal = nodes.update().where(nodes.c.id == self._node).values(alive_at=now)
        known = connection.execute(renewal).rowcount > 0
        if not known:
            connection.execute(upsert(connection, nodes).values(id=self._node, alive_at=now))
        silent = select(nodes.c.id).where(nodes.c.alive_at < now - NODE_SILENCE)
        if dead := list(connection.scalars(silent.with_for_update(skip_locked=True))):
            self._forget(connection, dead)
        return known

    def _forget(self, connection: Connection, gone: Collection[str]) -> None:
        connection.execute(nodes.delete().where(nodes.c.id.in_(gone)))
        cut_off = _remove(connection, attendance.c.node_id.in_(gone))
        self._contacts.share_cut_off(connection, cut_off)
        ids = list({table_id for table_id, _player in cut_off})
        for first in range(0, len(ids), TABLES_A_NOTICE):
            self._db.notify(connection, CHANNEL, " ".join(ids[first : first + TABLES_A_NOTICE]))


def _remove(connection: Connection, which: ColumnElement[bool]) -> list[tuple[str, str]]:
    removal = attendance.delete().where(which)
    rows = connection.execute(removal.returning(attendance.c.table_id, attendance.c.player_id))
    return [(row.table_id, row.player_id) for row in rows]
