"""One server process: its id, its heartbeat, and which of the other nodes are alive.

A heartbeat never waits for another node's lock, since any node may freeze while holding one.
"""

import asyncio
import secrets
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection, select

from tablee.runtime.clock import Clock
from tablee.runtime.presence import SITE_INTERVAL, Presence
from tablee.runtime.single_flight import SingleFlight
from tablee.runtime.tasks import Background
from tablee.runtime.uptime import Uptime
from tablee.storage.database import GAP, Database
from tablee.storage.errors import StorageUnavailable
from tablee.storage.schema.nodes import nodes, uptime
from tablee.storage.statements import upsert

CHANNEL = "uptime"
BEAT = 1.0
INSTANT = 1e-6
MISSED_BEATS = 4
"""A node is dead once this one has beaten so many times without hearing of it."""


class _Heartbeats(NamedTuple):
    """What a heartbeat finds: the latest uptime stored, and when each other node last beat."""

    latest: float
    others: dict[str, float]
    known: bool
    """False if this node had no row: it is new, or the others took it for dead."""


class Node:
    def __init__(self, db: Database, clock: Clock) -> None:
        self.id = secrets.token_hex(8)
        self.uptime = Uptime(clock)
        self._db = db
        self._clock = clock
        self._background = Background()
        self.presence = Presence(self.id, db, self.uptime, self._background)
        self._beating = SingleFlight(self._beat)
        self._others: dict[str, float] = {}
        self._missed: Counter[str] = Counter()
        db.listen(CHANNEL, lambda time: self.uptime.catch_up(float(time)))

    @property
    def alone(self) -> bool:
        return not self._others

    async def start(self) -> None:
        await self.beat()
        if self._others and not self._db.shared:
            # With one machine, any other node is an earlier run of this one.
            await self._db.write(partial(self._forget, list(self._others)))
            self._others = {}
        self._background.repeat(self.beat, partial(self._clock.sleep, BEAT))
        self._background.repeat(self._forget_the_dead, partial(self._clock.sleep, BEAT))
        write_site_changes = self.presence.site_changes.flush_batch
        self._background.repeat(write_site_changes, partial(asyncio.sleep, SITE_INTERVAL))

    async def stop(self) -> None:
        await self._background.stop()
        await self._beating.wait()
        with suppress(StorageUnavailable):
            await self.beat()
            # If notices were lost, keep the row: the others then see a death, and read afresh.
            if await self._db.flush_notices():
                await self._db.write(partial(self._forget, [self.id]))

    async def beat(self) -> None:
        """Show that the site is up. Callers who come during a heartbeat share it."""
        await self._beating.join()

    async def _beat(self) -> None:
        began = self._clock.monotonic()
        try:
            found = await self._db.write(
                partial(self._exchange_heartbeats, self.uptime.at_beat(began))
            )
        except StorageUnavailable:
            self.uptime.note_failure()
            raise
        self.uptime.note_beat(began)
        self.uptime.catch_up(found.latest)
        self._db.broadcast(CHANNEL, str(self.uptime.now()))
        silent = dict(found.others.items() & self._others.items())
        self._missed = Counter({node: self._missed[node] + 1 for node in silent})
        self._others = found.others
        if not found.known:
            self.presence.restore_rows()

    def _exchange_heartbeats(self, own: float, connection: Connection) -> _Heartbeats:
        others = {row.id: row.alive_at for row in connection.execute(select(nodes))}
        stored = connection.scalar(select(uptime.c.seconds))
        if stored is None:
            stored = self._clock.now()
            first = upsert(connection, uptime).values(id=1, seconds=stored)
            connection.execute(first.on_conflict_do_nothing())
        # SQLite does not write a row that is unchanged, and a heartbeat must prove that it can.
        latest = max(own, stored, *others.values()) + INSTANT
        others.pop(self.id, None)
        # A command-line tool reads the uptime, and is not a node to the others.
        known = not self._db.serving or self._write_beat(connection, latest)
        return _Heartbeats(latest, others, known)

    def _write_beat(self, connection: Connection, time: float) -> bool:
        """Return whether this node still had its row."""
        own = nodes.update().where(nodes.c.id == self.id).values(alive_at=time)
        if not (known := connection.execute(own).rowcount > 0):
            connection.execute(nodes.insert().values(id=self.id, alive_at=time))
        # This copy survives when every node stops. Any node may write it, so a lock is skipped.
        free = select(uptime.c.id).where(uptime.c.seconds < time).with_for_update(skip_locked=True)
        connection.execute(uptime.update().where(uptime.c.id.in_(free)).values(seconds=time))
        return known

    async def _forget_the_dead(self) -> None:
        """Kept out of the heartbeat's write, since a frozen node may hold locks on its rows."""
        if silent := [node for node, missed in self._missed.items() if missed >= MISSED_BEATS]:
            await self._db.write(partial(self._remove_if_still_silent, silent))

    def _remove_if_still_silent(self, silent: Collection[str], connection: Connection) -> None:
        still_silent = nodes.c.alive_at <= self.uptime.now() - MISSED_BEATS * BEAT
        query = select(nodes.c.id).where(nodes.c.id.in_(silent), still_silent)
        if dead := connection.scalars(query.with_for_update(skip_locked=True)).all():
            self._forget(dead, connection)
            # It may have died between a commit and the notice of it.
            self._db.notify(connection, GAP)

    def _forget(self, gone: Collection[str], connection: Connection) -> None:
        connection.execute(nodes.delete().where(nodes.c.id.in_(gone)))
        self.presence.remove_nodes(connection, gone)
