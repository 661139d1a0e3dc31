"""Notifying a tournament's open pages of its changes, at a throttled rate."""

import asyncio

from tablee.community.social.streams import Streams, tournament_changed
from tablee.storage.database import Database

CHANNEL = "tournaments"
"""Its payload is a tournament's id."""
INTERVAL = 0.5
"""In real seconds, not the site's clock, because it only limits load."""


class ChangeNotifier:
    """A change is sent at once. Any more within `INTERVAL` are sent as one at its end."""

    def __init__(self, db: Database, streams: Streams) -> None:
        self._streams = streams
        self._throttled: set[str] = set()
        self._pending: set[str] = set()
        db.listen(CHANNEL, self._notify)

    def _notify(self, id: str) -> None:
        if id in self._throttled:
            self._pending.add(id)
            return
        self._throttled.add(id)
        self._streams.deliver(*tournament_changed(id))
        asyncio.get_running_loop().call_later(INTERVAL, self._end_interval, id)

    def _end_interval(self, id: str) -> None:
        self._throttled.remove(id)
        if id in self._pending:
            self._pending.remove(id)
            self._notify(id)
