"""Several machines: PostgreSQL carries the storage, the notices and the locks."""

import asyncio
import random
from collections.abc import Awaitable, Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from sqlalchemy import URL, Connection, exc, func, select
from sqlalchemy.ext.asyncio import create_async_engine

from tablee.core.extras import needs_extra
from tablee.core.text import Text
from tablee.storage.database import GAP, START_LENGTH, Database, NewEvent, T, Work
from tablee.storage.errors import StorageUnavailable, UnusableDatabase, unusable
from tablee.storage.migrations import (
    check_current,
    current_revision,
    is_outdated,
    known_revisions,
    migrate,
)
from tablee.storage.postgres_url import describe_url
from tablee.storage.schema.nodes import nodes

with needs_extra("postgres"):
    import asyncpg

    from tablee.storage import notices
    from tablee.storage.postgres_connection import check_server, connect

POOL_SIZE = 10
PATIENCE = 5.0
"""Seconds to wait for one of the pool's connections before calling the database unavailable."""
FROZEN_AFTER = 5
"""PostgreSQL ends a transaction that stands still for so many seconds, and so frees its locks."""
HEARTBEAT_SECONDS = 2.0
"""A running node of any release writes its heartbeat within this time."""
LOCK_PATIENCE = "50ms"
"""After this, work gives its connection back and tries again later: the holder may be frozen."""
LOCK_RETRIES = (0.02, 0.05, 0.1, 0.2, *[0.5] * 30)
"""Seconds before each new try, at most."""
FAILURES = (exc.DBAPIError, exc.TimeoutError, *notices.FAILURES)

# One statement, so that no lock is held while this node has something left to do.
_APPEND = f"""
WITH given AS (
    SELECT * FROM unnest($1::text[], $2::int[], $3::text[], $4::text[], $5::bool[], $6::float8[])
    AS given (table_id, version, data, follows, due_changed, due)
), added AS (
    INSERT INTO events (table_id, version, data) SELECT table_id, version, data FROM given
    WHERE follows = (
        SELECT substr(data, 1, {START_LENGTH}) FROM events
        WHERE table_id = given.table_id AND version = given.version - 1
    )
    ON CONFLICT DO NOTHING RETURNING table_id
), timed AS (
    UPDATE tables SET due = given.due FROM given JOIN added USING (table_id)
    WHERE tables.id = ANY($1) AND tables.id = table_id AND due_changed
)
SELECT table_id FROM given EXCEPT SELECT table_id FROM added
"""


class PostgresDatabase(Database):
    shared = True

    def __init__(self, url: URL) -> None:
        super().__init__()
        self._url = url.set(drivername="postgresql")
        self.place = describe_url(self._url)
        self._engine = create_async_engine(
            "postgresql+asyncpg://",
            async_creator=partial(
                connect,
                self._url,
                idle_in_transaction_session_timeout=f"{FROZEN_AFTER}s",
                lock_timeout=LOCK_PATIENCE,
            ),
            pool_size=POOL_SIZE,
            max_overflow=0,
            pool_timeout=PATIENCE,
            hide_parameters=True,
        )
        self._without_transaction = self._engine.execution_options(isolation_level="AUTOCOMMIT")
        self._notices = notices.Notices(partial(connect, self._url), self._deliver)
        self._for_moves: asyncpg.Connection | None = None
        self._appending = asyncio.Lock()
        self._late_gap: asyncio.TimerHandle | None = None

    async def open(self, *, serving: bool = True, if_outdated: Work[None] | None = None) -> None:
        self.serving = serving
        try:
            await check_server(self._url, connections=POOL_SIZE + 2 if serving else 2)
            await (self._upgrade(if_outdated) if serving else self.read(check_current))
            await self._notices.start()
        except (StorageUnavailable, *FAILURES) as error:
            await self.close()
            raise UnusableDatabase(
                Text("Cannot open {where}: {cause}.", {"where": self.place, "cause": error})
            ) from error
        except BaseException:
            await self.close()
            raise
        self._opened = True

    async def close(self) -> None:
        if self._late_gap:
            self._late_gap.cancel()
        await self._notices.stop()
        self._drop_connection_for_moves()
        await self._engine.dispose()

    async def read(self, work: Work[T]) -> T:
        return await self._persisting(partial(self._autocommit, work))

    async def read_snapshot(self, work: Work[T]) -> T:
        def at_one_instant(connection: Connection) -> T:
            connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            self.disable_timeouts(connection)
            return work(connection)

        return await self.write(at_one_instant)

    async def write(self, work: Work[T]) -> T:
        return await self._persisting(partial(self._transact, work))

    async def write_one_statement(self, work: Work[T]) -> T:
        return await self._persisting(partial(self._autocommit, work))

    async def append(self, group: Sequence[NewEvent]) -> Collection[str]:
        # In order of key, so that two nodes cannot each wait for the other.
        columns = zip(*sorted(group), strict=True)
        async with self._appending:
            try:
                if self._for_moves is None or self._for_moves.is_closed():
                    self._for_moves = await connect(self._url, lock_timeout=LOCK_PATIENCE)
                return {row[0] for row in await self._for_moves.fetch(_APPEND, *columns)}
            except (asyncpg.LockNotAvailableError, asyncpg.DeadlockDetectedError):
                return {event.table_id for event in group}
            except FAILURES as error:
                self._drop_connection_for_moves()
                self.broadcast(GAP, "")
                self._announce_gap_later()
                raise self._unavailable(error) from error

    def notify(self, connection: Connection, channel: str, payload: str = "") -> None:
        if self.serving:
            connection.info["notices"].append((channel, payload))
            return
        # No heartbeat would tell the nodes that a command had died before it could speak.
        for packet in self._notices.packets([f"{channel} {payload}"]):
            connection.execute(select(func.pg_notify(notices.CHANNEL, packet)))

    def broadcast(self, channel: str, payload: str) -> None:
        self._notices.send(channel, payload)

    async def flush_notices(self) -> bool:
        return await self._notices.flush()

    def lock(self, connection: Connection, name: str) -> None:
        connection.execute(select(func.pg_advisory_xact_lock(func.hashtext(name))))

    def try_lock(self, connection: Connection, name: str) -> bool:
        return bool(connection.scalar(select(func.pg_try_advisory_xact_lock(func.hashtext(name)))))

    def disable_timeouts(self, connection: Connection) -> None:
        connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")

    async def _autocommit(self, work: Work[T]) -> T:
        async with self._without_transaction.connect() as connection:
            return await connection.run_sync(work)

    async def _transact(self, work: Work[T]) -> T:
        told: list[tuple[str, str]] = []
        committing = False
        try:
            async with self._engine.begin() as connection:
                connection.info["notices"] = told
                result = await connection.run_sync(work)
                committing = True
        except BaseException:
            if committing and told:
                # The commit may have gone through, so the notices may be true or not.
                self.announce(GAP, "")
                self._announce_gap_later()
            raise
        for notice in told:
            self.announce(*notice)
        return result

    async def _persisting(self, attempt: Callable[[], Awaitable[T]]) -> T:
        with self._failing_as_unavailable():
            for pause in LOCK_RETRIES:
                try:
                    return await attempt()
                except exc.DBAPIError as error:
                    if not _is_caused_by(error, asyncpg.LockNotAvailableError):
                        raise
                await asyncio.sleep(random.uniform(pause / 2, pause))
            return await attempt()

    def _announce_gap_later(self) -> None:
        """A commit whose connection was lost may yet land, after the nodes have looked."""
        if self._late_gap:
            self._late_gap.cancel()
        self._late_gap = asyncio.get_running_loop().call_later(FROZEN_AFTER, self.announce, GAP, "")

    async def _upgrade(self, if_outdated: Work[None] | None) -> None:
        if await self.read(is_outdated):
            if if_outdated:
                await self.read(if_outdated)
            # A node that started with this one may have migrated, and be the one that is heard.
            if await self._hears_a_heartbeat() and await self.read(is_outdated):
                raise unusable(
                    "An earlier release of Tablée is still serving from this database, so it was "
                    "not upgraded. Stop every node, then start them with this release."
                )
        await self.write(self._migrate)

    async def _hears_a_heartbeat(self) -> bool:
        def last_beat(connection: Connection) -> float | None:
            latest: float | None = connection.scalar(select(func.max(nodes.c.alive_at)))
            return latest

        if (before := await self.read(last_beat)) is None:
            return False
        await asyncio.sleep(HEARTBEAT_SECONDS)
        return await self.read(last_beat) not in (before, None)

    def _migrate(self, connection: Connection) -> None:
        if current_revision(connection) != known_revisions()[-1]:
            self.disable_timeouts(connection)
            self.lock(connection, "migrations")
            try:
                migrate(connection)
            except exc.ProgrammingError as error:
                if not _is_caused_by(error, asyncpg.InsufficientPrivilegeError):
                    raise
                raise unusable(
                    "This role may not create or change the site's tables. Make it the database's "
                    "owner (ALTER DATABASE … OWNER TO …), or use the owner's URL."
                ) from error

    def _drop_connection_for_moves(self) -> None:
        if self._for_moves:
            self._for_moves.terminate()
        self._for_moves = None

    @contextmanager
    def _failing_as_unavailable(self) -> Iterator[None]:
        try:
            yield
        except (exc.IntegrityError, exc.ProgrammingError):
            raise
        except FAILURES as error:
            raise self._unavailable(getattr(error, "orig", error)) from error


def _is_caused_by(error: exc.DBAPIError, kind: type[asyncpg.PostgresError]) -> bool:
    return bool(getattr(error.orig, "sqlstate", None) == kind.sqlstate)
