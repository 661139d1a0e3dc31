"""The time by which tables run. It stands still while the site is down, so nobody is charged."""

from sqlalchemy import Connection, select

from tablee.storage.database import Database
from tablee.storage.errors import StorageUnavailable
from tablee.storage.schema.nodes import uptime
from tablee.storage.statements import upsert
from tablee.tables.clock import Clock

SILENCE = 3.0
"""After a start or a failure, this many seconds without a beat from any node were downtime."""


class Uptime:
    """Wall time minus all the downtime so far. Every node beats once a second to show it is up."""

    def __init__(self, db: Database, clock: Clock) -> None:
        self._db = db
        self._clock = clock
        self._beaten_at = 0.0
        self._downtime = 0.0
        self._interrupted = True

    @property
    def in_doubt(self) -> bool:
        """Whether there may be downtime that `now` does not know of until the next beat."""
        return self._clock.now() - self._beaten_at > self._allowed_silence

    @property
    def _allowed_silence(self) -> float:
        return SILENCE if self._interrupted else self._clock.longest_stall

    def now(self) -> float:
        wall = min(self._clock.now(), self._beaten_at + self._allowed_silence)
        return round(wall - self._downtime, 3)

    async def beat(self) -> None:
        try:
            self._beaten_at, self._downtime = await self._db.write(self._record_beat)
        except StorageUnavailable:
            self._interrupted = True
            raise
        self._interrupted = False

    def _record_beat(self, connection: Connection) -> tuple[float, float]:
        last = connection.execute(select(uptime).with_for_update()).first()
        now = self._clock.now()
        if last is None:
            first = upsert(connection, uptime).values(id=1, alive_at=now, downtime=0.0)
            connection.execute(first.on_conflict_do_nothing())
            return now, 0.0
        silence = now - last.alive_at
        downtime = last.downtime + (silence if silence > self._allowed_silence else 0.0)
        connection.execute(uptime.update().values(alive_at=now, downtime=downtime))
        return now, downtime
