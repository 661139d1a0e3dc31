"""Telling a tournament's followers that it has changed."""

import asyncio

from tablee.community.social.streams import Streams, tournament_changed
from tablee.storage.database import Database

CHANNEL = "tournaments"
"""Its payload is a tournament's id."""
INTERVAL = 0.5
"""In real seconds: it spares the machine, and no rule depends on it."""


class ChangeNotifier:
    """A change is told at once. Those that follow within `INTERVAL` are told together after it."""

    def __init__(self, db: Database, streams: Streams) -> None:
        self._streams = streams
        self._just_told: set[str] = set()
        self._held: set[str] = set()
        db.listen(CHANNEL, self._tell)

    def _tell(self, id: str) -> None:
        if id in self._just_told:
            self._held.add(id)
            return
        self._just_told.add(id)
        self._streams.deliver(*tournament_changed(id))
        asyncio.get_running_loop().call_later(INTERVAL, self._tell_held, id)

    def _tell_held(self, id: str) -> None:
        self._just_told.remove(id)
        if id in self._held:
            self._held.remove(id)
            self._tell(id)
