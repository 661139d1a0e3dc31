"""When each player was last in contact with each table, which is what decides absence.

Nothing is stored. Nodes tell each other what they hear. One that has just started, or has missed
notices, takes everyone to have been in contact then, so a fault of the site's costs nobody a game.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from sqlalchemy import Connection

from tablee.runtime.uptime import Uptime
from tablee.storage.database import Database
from tablee.tables.live.live_table import LiveTable
from tablee.tables.model.referee.leaving import ABSENCE

CHANNEL = "contacts"
AWAY_AFTER = 4.0
"""Seconds without contact before the others are told: long enough for a page to reload."""
ARRIVAL = 3.5
"""Seconds more at the start of a game, for everyone to reach the table."""
EVERY_TABLE = "*"

Key = tuple[str, str]
"""A table's id, or `EVERY_TABLE`, and a player's."""


class Contacts:
    def __init__(self, db: Database, uptime: Uptime) -> None:
        self._db = db
        self._uptime = uptime
        self._last: dict[Key, float] = {}
        self._unshared: dict[Key, float] = {}
        self._streams: Counter[str] = Counter()
        self._listening_since = 0.0
        db.listen(CHANNEL, self._hear)
        db.on_gap(self.start)

    def start(self) -> None:
        self._listening_since = self._uptime.now()

    def note(self, table_id: str, player: str, ago: float = 0.0) -> None:
        key, time = (table_id, player), self._uptime.now() - ago
        if self._learn(key, time) and self._db.shared:
            self._unshared[key] = time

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
        if player is None or player in self._streams or player in live.present:
            return self._uptime.now()
        here, anywhere = (self._last.get((where, player), 0.0) for where in (live.id, EVERY_TABLE))
        return max(here, anywhere, self._listening_since)

    def has_heard(self, live: LiveTable, player: str) -> bool:
        """Whether there has been real contact lately, as opposed to that presumed after a fault."""
        if player in self._streams or player in live.present:
            return True
        return any((where, player) in self._last for where in (live.id, EVERY_TABLE))

    def is_away(self, live: LiveTable, player: str) -> bool:
        person = live.people.get(player)
        # A program says nothing between two polls, and a person's page takes a while to open.
        patience = ABSENCE if person and person.kind == "program" else AWAY_AFTER
        since = max(self.last(live, player), live.table.dealt_at + ARRIVAL)
        return self._uptime.now() - since >= patience

    def share(self) -> None:
        """Tell the other nodes what is new."""
        for program in self._streams:
            self.note(EVERY_TABLE, program)
        news, self._unshared = self._unshared, {}
        for key, time in news.items():
            self._db.broadcast(CHANNEL, _notice(key, time))

    def share_closed(self, connection: Connection, sockets: Iterable[Key]) -> None:
        """Tell every node when this one's sockets closed, in the write that strikes them off."""
        for key in sockets:
            if key in self._last:
                self._db.notify(connection, CHANNEL, _notice(key, self._last[key]))

    def share_cut_off(self, connection: Connection, sockets: Iterable[Key]) -> None:
        """Likewise for a dead node's sockets, which count until now."""
        for key in sockets:
            self._db.notify(connection, CHANNEL, _notice(key, self._uptime.now()))

    def presume(self, table_id: str, player: str) -> None:
        """A socket on another node has just gone, and word of when may still be on its way."""
        self._learn((table_id, player), self._uptime.now() - AWAY_AFTER)

    def forget_old(self) -> None:
        """A contact this old protects nobody any more."""
        limit = self._uptime.now() - ABSENCE
        self._last = {key: time for key, time in self._last.items() if time > limit}

    def _learn(self, key: Key, time: float) -> bool:
        if is_news := time > self._last.get(key, 0.0):
            self._last[key] = time
        return is_news

    def _hear(self, payload: str) -> None:
        table_id, player, time = payload.split()
        self._learn((table_id, player), float(time))


def _notice(key: Key, time: float) -> str:
    return f"{key[0]} {key[1]} {time}"
