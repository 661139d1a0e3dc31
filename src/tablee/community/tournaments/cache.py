"""An LRU cache of tournaments' snapshots, shared by all their readers."""

import asyncio
from dataclasses import dataclass, field
from functools import partial

from tablee.community.tournaments import store
from tablee.community.tournaments.snapshot import TournamentSnapshot
from tablee.storage.database import Database
from tablee.tables.live.cache import PLAYERS_CHANNEL

TOURNAMENTS_KEPT = 64


@dataclass
class _CacheEntry:
    seen: TournamentSnapshot | None = None
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    asked: int = 0
    answered: int = 0
    """The value of `asked` when the read of `seen` began. Later callers need a fresh read."""
    people_changed: bool = False
    """A name or a ban changes a snapshot without raising the tournament's version."""


class SnapshotCache:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._entries: dict[str, _CacheEntry] = {}
        db.listen(PLAYERS_CHANNEL, self._player_changed)
        db.on_gap(self.clear)

    async def get(self, id: str) -> TournamentSnapshot:
        """The tournament as it is now: the same object for as long as nothing in it changes.

        Callers who arrive during a read share the next one, which is one row if nothing changed.
        """
        # Inserted again, so that the dict stays ordered from least to most recently used.
        entry = self._entries.pop(id, None) or _CacheEntry()
        self._entries[id] = entry
        entry.asked += 1
        turn = entry.asked
        async with entry.lock:
            if entry.seen is None or entry.answered < turn:
                entry.seen = await self._read(id, entry)
            return entry.seen

    def played_by(self, player_id: str) -> list[str]:
        """The kept tournaments that this player is playing in, and any that are being read."""
        return [
            id
            for id, entry in self._entries.items()
            if (seen := entry.seen) is None
            or (seen.tournament.status == "playing" and player_id in seen.entrants)
        ]

    def clear(self) -> None:
        self._entries.clear()

    async def _read(self, id: str, entry: _CacheEntry) -> TournamentSnapshot:
        asked, known = entry.asked, None if entry.people_changed else entry.seen
        entry.seen, entry.people_changed = None, False
        try:
            seen = await self._db.read(partial(store.snapshot, id=id, known=known))
        except Exception:
            self._entries.pop(id, None)
            raise
        entry.answered = asked
        while len(self._entries) > TOURNAMENTS_KEPT:
            del self._entries[next(iter(self._entries))]
        return seen

    def _player_changed(self, player_id: str) -> None:
        for entry in self._entries.values():
            # While a read is under way, nobody knows yet who is in the tournament.
            seen = entry.seen
            if seen is None or player_id in seen.entrants or player_id == seen.organiser.id:
                entry.people_changed = True
