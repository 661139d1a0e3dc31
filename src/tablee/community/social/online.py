"""Who has a socket open, on any node. Each node writes down only what has changed."""

import secrets
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager

from sqlalchemy import Connection, bindparam, delete, func, insert, select

from tablee.community.social.streams import LOBBY_CHANGED, Streams
from tablee.community.social.visibility.presence import hides_from, hides_from_all
from tablee.runtime.node import Node
from tablee.storage.database import Database
from tablee.storage.schema.community import online

CHANGES_AT_ONCE = 1000


class Online:
    def __init__(self, db: Database, node: Node, streams: Streams) -> None:
        self._streams = streams
        self._db = db
        self._node = node.id
        self._sockets: Counter[str] = Counter()
        self._changed: set[str] = set()
        node.on_joining.append(lambda: self._changed.update(self._sockets))
        node.on_forgetting.append(self._forget)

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
        """Each player's id once, and a mark for each visitor's socket. Nobody who hides."""
        # As one text: a row for each would hold up the event loop.
        shown = select(online.c.player_id).where(~hides_from_all(online.c.player_id))
        each_once = shown.distinct().subquery()
        joined = connection.scalar(select(func.aggregate_strings(each_once.c.player_id, " ")))
        return [each.partition(":")[0] for each in (joined or "").split()]

    def among(
        self, connection: Connection, player_ids: Collection[str], viewer_id: str | None
    ) -> set[str]:
        """Those of these players whom the viewer may know to be online."""
        here = select(online.c.player_id).where(
            online.c.player_id.in_(player_ids),
            ~hides_from(online.c.player_id, viewer_id),
        )
        return set(connection.scalars(here))

    async def write_down(self) -> None:
        """Call this often: it writes only if someone came or went."""
        count = min(len(self._changed), CHANGES_AT_ONCE)
        if not (changed := {self._changed.pop() for _player in range(count)}):
            return
        came = changed & self._sockets.keys()
        try:
            await self._db.write(lambda connection: self._write(connection, changed, came))
        except BaseException:
            self._changed |= changed
            raise

    def _write(self, connection: Connection, changed: set[str], came: set[str]) -> None:
        mine = (online.c.node_id == self._node, online.c.player_id == bindparam("player"))
        connection.execute(delete(online).where(*mine), [{"player": id} for id in changed])
        if came:
            rows = [{"node_id": self._node, "player_id": player_id} for player_id in came]
            connection.execute(insert(online), rows)
        self._streams.publish(connection, [LOBBY_CHANGED])

    def _forget(self, connection: Connection, nodes: Collection[str]) -> None:
        if connection.execute(delete(online).where(online.c.node_id.in_(nodes))).rowcount:
            self._streams.publish(connection, [LOBBY_CHANGED])
