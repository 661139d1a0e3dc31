"""Who has a socket open anywhere on the site, as far as each viewer may know."""

import secrets
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager

from sqlalchemy import Connection, func, select

from tablee.community.social.streams import LOBBY_CHANGED, Streams
from tablee.community.social.visibility.presence import hides_from, hides_from_all
from tablee.runtime.node import Node
from tablee.runtime.presence import SITE
from tablee.storage.schema.nodes import presence

_ON_THE_SITE = select(presence.c.player_id).filter_by(place=SITE)


class Online:
    def __init__(self, node: Node, streams: Streams) -> None:
        self._presence = node.presence
        self._streams = streams
        self._sockets: Counter[str] = Counter()
        node.presence.on_change.append(self._rows_changed)

    @contextmanager
    def counting(self, player_id: str) -> Iterator[None]:
        self._sockets[player_id] += 1
        self._presence.set_connected(SITE, player_id, True)
        try:
            yield
        finally:
            self._sockets[player_id] -= 1
            if not self._sockets[player_id]:
                del self._sockets[player_id]
                self._presence.set_connected(SITE, player_id, False)

    def counting_visitor(self, mark: str) -> AbstractContextManager[None]:
        """Count one socket of someone who is not a player. Several people may share a `mark`."""
        return self.counting(f"{mark}:{secrets.token_hex(8)}")

    def everyone(self, connection: Connection) -> list[str]:
        """Each player's id once, and a mark for each visitor's socket. Nobody who hides."""
        # One string, since decoding a row for each player would hold up the event loop.
        shown = _ON_THE_SITE.where(~hides_from_all(presence.c.player_id))
        each_once = shown.distinct().subquery()
        joined = connection.scalar(select(func.aggregate_strings(each_once.c.player_id, " ")))
        return [each.partition(":")[0] for each in (joined or "").split()]

    def among(
        self, connection: Connection, player_ids: Collection[str], viewer_id: str | None
    ) -> set[str]:
        """Those of these players whom the viewer may know to be online."""
        here = _ON_THE_SITE.where(
            presence.c.player_id.in_(player_ids),
            ~hides_from(presence.c.player_id, viewer_id),
        )
        return set(connection.scalars(here))

    def _rows_changed(self, place: str) -> None:
        if place == SITE:
            self._streams.deliver(*LOBBY_CHANGED)
