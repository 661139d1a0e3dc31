"""Several machines: PostgreSQL carries the storage, the notices and the locks."""

import asyncio
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from sqlalchemy import URL, Connection, exc, func, select
from sqlalchemy.ext.asyncio import create_async_engine

from tablee.core.extras import needs_extra
from tablee.core.text import Text
from tablee.storage.database import GAP, Database, NewEvent, T, Work
from tablee.storage.errors import StorageUnavailable, UnusableDatabase
from tablee.storage.migrations import current_revision, known_revisions, migrate

with needs_extra("postgres"):
    import asyncpg

    from tablee.storage import notices
    from tablee.storage.postgres_connection import check_server, connect

POOL_SIZE = 10
PATIENCE = 5.0
"""Seconds to wait for one of the pool's connections before calling the database unavailable."""
FROZEN_AFTER = "5s"
"""PostgreSQL ends a transaction that stands still for this long, and so frees its locks."""
GROUP_PATIENCE = "100ms"
"""How long a group of moves waits for a lock on one of its tables."""
FAILURES = (exc.DBAPIError, exc.TimeoutError, *notices.FAILURES)

# One statement, so that no lock is held while this node has something left to do.
_APPEND = """
WITH given AS (
    SELECT * FROM unnest($1::text[], $2::int[], $3::text[], $4::bool[], $5::float8[])
    AS given (table_id, version, data, due_changed, due)
), added AS (
    INSERT INTO events (table_id, version, data) SELECT table_id, version, data FROM given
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
        self._engine = create_async_engine(
            "postgresql+asyncpg://",
            async_creator=partial(
                connect, self._url, idle_in_transaction_session_timeout=FROZEN_AFTER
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

    async def open(self, *, serving: bool = True) -> None:
        self.serving = serving
        try:
            await check_server(self._url)
            await self.write(self._migrate)
            await self._notices.start()
        except (StorageUnavailable, *FAILURES) as error:
            await self.close()
            where = self._url.set(query={}).render_as_string(hide_password=True)
            raise UnusableDatabase(
                Text("Cannot open {where}: {cause}.", {"where": where, "cause": error})
            ) from error
        except BaseException:
            await self.close()
            raise
        self._opened = True

    async def close(self) -> None:
        await self._notices.stop()
        self._drop_connection_for_moves()
        await self._engine.dispose()

    async def read(self, work: Work[T]) -> T:
        with self._failing_as_unavailable():
            async with self._without_transaction.connect() as connection:
                return await connection.run_sync(work)

    async def read_snapshot(self, work: Work[T]) -> T:
        def at_one_instant(connection: Connection) -> T:
            connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            self.take_time(connection)
            return work(connection)

        return await self.write(at_one_instant)

    async def write(self, work: Work[T]) -> T:
        told: list[tuple[str, str]] = []
        committing = False
        try:
            with self._failing_as_unavailable():
                async with self._engine.begin() as connection:
                    connection.info["notices"] = told
                    result = await connection.run_sync(work)
                    committing = True
        except BaseException:
            if committing and told:
                # The commit may have gone through, so the notices may be true or not.
                self.announce(GAP, "")
            raise
        for notice in told:
            self.announce(*notice)
        return result

    async def write_one_statement(self, work: Work[T]) -> T:
        return await self.read(work)

    async def append(self, group: Sequence[NewEvent]) -> Collection[str]:
        # In order of key, so that two nodes cannot each wait for the other.
        columns = zip(*sorted(group), strict=True)
        async with self._appending:
            try:
                if self._for_moves is None or self._for_moves.is_closed():
                    self._for_moves = await connect(self._url, lock_timeout=GROUP_PATIENCE)
                return {row[0] for row in await self._for_moves.fetch(_APPEND, *columns)}
            except (asyncpg.LockNotAvailableError, asyncpg.DeadlockDetectedError):
                return {event.table_id for event in group}
            except FAILURES as error:
                self._drop_connection_for_moves()
                self.broadcast(GAP, "")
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

    def take_time(self, connection: Connection) -> None:
        connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")

    def _migrate(self, connection: Connection) -> None:
        if current_revision(connection) != known_revisions()[-1]:
            self.take_time(connection)
            self.lock(connection, "migrations")
            migrate(connection)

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
