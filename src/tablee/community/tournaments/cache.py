"""The latest snapshot of each tournament in use, which all its readers share."""

import asyncio
from dataclasses import dataclass, field
from functools import partial

from tablee.community.tournaments import store
from tablee.community.tournaments.snapshot import TournamentSnapshot
from tablee.storage.database import Database
from tablee.tables.live.cache import PLAYERS_CHANNEL

TOURNAMENTS_KEPT = 64


@dataclass
class _Kept:
    seen: TournamentSnapshot | None = None
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    asked: int = 0
    answered: int = 0
    """How many had asked when the read of `seen` began."""
    people_changed: bool = False
    """A name or a ban changes a snapshot without raising the tournament's version."""


class SnapshotCache:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._kept: dict[str, _Kept] = {}
        db.listen(PLAYERS_CHANNEL, self._player_changed)
        db.on_gap(self.clear)

    async def get(self, id: str) -> TournamentSnapshot:
        """The tournament as it is now: the same object for as long as nothing in it changes.

        Those who ask during one read share the next, which takes one row if nothing has changed.
        """
        # Put back last, so that the first is always the one that was used least lately.
        kept = self._kept.pop(id, None) or _Kept()
        self._kept[id] = kept
        kept.asked += 1
        turn = kept.asked
        async with kept.lock:
            if kept.seen is None or kept.answered < turn:
                kept.seen = await self._read(id, kept)
            return kept.seen

    def clear(self) -> None:
        self._kept.clear()

    async def _read(self, id: str, kept: _Kept) -> TournamentSnapshot:
        asked, known = kept.asked, None if kept.people_changed else kept.seen
        kept.seen, kept.people_changed = None, False
        try:
            seen = await self._db.read(partial(store.snapshot, id=id, known=known))
        except Exception:
            self._kept.pop(id, None)
            raise
        kept.answered = asked
        while len(self._kept) > TOURNAMENTS_KEPT:
            del self._kept[next(iter(self._kept))]
        return seen

    def _player_changed(self, player_id: str) -> None:
        for kept in self._kept.values():
            # While a read is under way, nobody knows yet who is in the tournament.
            seen = kept.seen
            if seen is None or player_id in seen.entrants or player_id == seen.organiser.id:
                kept.people_changed = True
