"""Who has a socket open, on any node. Each node writes down only what has changed."""

import secrets
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager

from sqlalchemy import Connection, Select, bindparam, delete, insert, select, update

from tablee.community import codes
from tablee.community.events import LOBBY_CHANGED, Events
from tablee.storage.database import Database
from tablee.storage.schema.community import online, online_nodes
from tablee.tables.clock import Clock

HEARTBEAT_SECONDS = 10
SILENCE_SECONDS = 30


class Online:
    def __init__(self, db: Database, clock: Clock, events: Events) -> None:
        self._events = events
        self._db = db
        self._clock = clock
        self._node = codes.new_id()
        self._sockets: Counter[str] = Counter()
        self._changed: set[str] = set()
        self._written_at: float | None = None

    @contextmanager
    def counting(self, player_id: str) -> Iterator[None]:
        self._sockets[player_id] += 1
        self._changed.add(player_id)
        try:
            yield
        finally:
            self._sockets[player_id] -= 1
            if not self._sockets[player_id]:
                del self._sockets[player_id]
                self._changed.add(player_id)

    def counting_visitor(self, mark: str) -> AbstractContextManager[None]:
        """Count one socket of someone who is not a player. Several people may share a `mark`."""
        return self.counting(f"{mark}:{secrets.token_hex(8)}")

    def everyone(self, connection: Connection) -> list[str]:
        """Each player's id once, and a mark for each visitor's socket."""
        return [each.partition(":")[0] for each in connection.scalars(self._present())]

    def among(self, connection: Connection, player_ids: Collection[str]) -> set[str]:
        return set(connection.scalars(self._present().where(online.c.player_id.in_(player_ids))))

    async def write_down(self) -> None:
        """Call this often: it writes only if someone came or went, or a heartbeat is due."""
        now = self._clock.now()
        fresh = self._written_at is not None and now - self._written_at < HEARTBEAT_SECONDS
        if not self._changed and (fresh or not self._sockets):
            return
        changed, self._changed = self._changed, set()
        here = set(self._sockets)
        try:
            await self._db.write(lambda connection: self._write(connection, here, changed, now))
        except BaseException:
            self._changed |= changed
            raise
        self._written_at = now

    async def leave(self) -> None:
        if self._written_at is not None:
            await self._db.write(lambda connection: _drop_node(connection, self._node))

    def _present(self) -> Select[str]:
        heard = online_nodes.c.seen_at > self._clock.now() - SILENCE_SECONDS
        nodes = select(online_nodes.c.id).where(heard)
        return select(online.c.player_id).where(online.c.node_id.in_(nodes)).distinct()

    def _write(self, connection: Connection, here: set[str], changed: set[str], now: float) -> None:
        self._db.lock(connection, "online")
        others = online_nodes.c.id != self._node
        # With one machine, any other node is an earlier run of this one.
        silent = online_nodes.c.seen_at < (now - SILENCE_SECONDS if self._db.shared else now + 1)
        for node in connection.scalars(select(online_nodes.c.id).where(others, silent)).all():
            _drop_node(connection, node)
        if not connection.execute(update(online_nodes).where(~others).values(seen_at=now)).rowcount:
            # This node is new, or was silent for so long that it was given up for dead.
            connection.execute(insert(online_nodes).values(id=self._node, seen_at=now))
            changed = here
        if changed:
            mine = (online.c.node_id == self._node, online.c.player_id == bindparam("player"))
            connection.execute(delete(online).where(*mine), [{"player": id} for id in changed])
            self._events.publish(connection, [LOBBY_CHANGED])
        if came := changed & here:
            rows = [{"node_id": self._node, "player_id": player_id} for player_id in came]
            connection.execute(insert(online), rows)


def _drop_node(connection: Connection, node: str) -> None:
    connection.execute(delete(online).where(online.c.node_id == node))
    connection.execute(delete(online_nodes).where(online_nodes.c.id == node))
