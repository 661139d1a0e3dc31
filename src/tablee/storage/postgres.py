"""The database of a site on several machines: PostgreSQL holds its data, notices and locks."""

import asyncio
import random
from collections.abc import Awaitable, Callable, Collection, Sequence
from functools import partial

import msgspec
from sqlalchemy import URL, Connection, event, exc, func, select
from sqlalchemy.ext.asyncio import create_async_engine
from sqlalchemy.pool import ConnectionPoolEntry

from tablee.extras import needs_extra
from tablee.storage.database import GAP, START_LENGTH, Database, NewEvent, T, Work
from tablee.storage.errors import unusable
from tablee.storage.migrations import (
    check_current,
    current_revision,
    is_outdated,
    known_revisions,
    migrate,
)
from tablee.storage.schema.nodes import nodes

with needs_extra("postgres"):
    from psycopg import errors

    from tablee.storage import postgres_notices
    from tablee.storage.postgres_connection import (
        ANSWER_SECONDS,
        DRIVER_FAILURES,
        DriverConnection,
        cause_of,
        check_server,
        connect,
    )
    from tablee.storage.postgres_url import describe_url

POOL_SIZE = 10
POOL_WAIT_SECONDS = 5.0
"""Seconds to wait for one of the pool's connections before calling the database unavailable."""
FROZEN_AFTER = 5
"""PostgreSQL ends a transaction that is idle for this many seconds, which frees its locks."""
HEARTBEAT_SECONDS = 2.0
"""A running node of any release writes its heartbeat within this time."""
LOCK_TIMEOUT = "50ms"
"""After this, work gives its connection back and tries again later: the holder may be frozen."""
LOCK_RETRIES = (0.02, 0.05, 0.1, 0.2, *[0.5] * 30)
"""The longest pause before each retry, in seconds."""
FAILURES = (exc.DBAPIError, exc.TimeoutError, *DRIVER_FAILURES)

# A single statement, so that a node that freezes midway holds no lock. The group is sent as one
# JSON array of rows, which costs psycopg much less than an array for each column.
_APPEND = f"""
WITH given AS MATERIALIZED (
    SELECT e->>0 AS table_id, (e->>1)::int AS version, e->>2 AS data, e->>3 AS follows,
        (e->>4)::bool AS due_changed, (e->>5)::float8 AS due
    FROM jsonb_array_elements(%s::jsonb) AS e
), added AS (
    INSERT INTO events (table_id, version, data) SELECT table_id, version, data FROM given
    WHERE follows = (
        SELECT substr(data, 1, {START_LENGTH}) FROM events
        WHERE table_id = given.table_id AND version = given.version - 1
    )
    ON CONFLICT DO NOTHING RETURNING table_id
), timed AS (
    UPDATE tables SET due = given.due FROM given JOIN added USING (table_id)
    WHERE tables.id = ANY(ARRAY(SELECT table_id FROM given WHERE due_changed))
    AND tables.id = table_id
)
SELECT table_id FROM given EXCEPT SELECT table_id FROM added
"""


def _replace_if_dropped(_adapter: object, entry: ConnectionPoolEntry, _proxy: object) -> None:
    """Unlike SQLAlchemy's `pool_pre_ping`, this costs no round trip."""
    if entry.driver_connection and entry.driver_connection.was_dropped():
        raise exc.DisconnectionError


class PostgresDatabase(Database):
    shared = True

    def __init__(self, url: URL) -> None:
        super().__init__()
        self._url = url.set(drivername="postgresql")
        self.place = describe_url(self._url)
        self._engine = create_async_engine(
            "postgresql+psycopg://",
            async_creator=self._connect_for_pool,
            use_native_hstore=False,
            pool_size=POOL_SIZE,
            max_overflow=0,
            pool_timeout=POOL_WAIT_SECONDS,
            hide_parameters=True,
        )
        event.listen(self._engine.sync_engine, "checkout", _replace_if_dropped)
        self._without_transaction = self._engine.execution_options(isolation_level="AUTOCOMMIT")
        self._notices = postgres_notices.Notices(partial(connect, self._url), self._deliver)
        self._for_moves: DriverConnection | None = None
        self._appending = asyncio.Lock()
        self._late_gap: asyncio.TimerHandle | None = None

    async def _open(self, if_outdated: Work[None] | None) -> None:
        await check_server(self._url, connections=POOL_SIZE + 2 if self.serving else 2)
        try:
            await (self._upgrade(if_outdated) if self.serving else self.read(check_current))
            await self._notices.start()
        except FAILURES as error:
            raise self._unavailable(cause_of(error)) from error

    async def close(self) -> None:
        if self._late_gap:
            self._late_gap.cancel()
        await self._notices.stop()
        await self._drop_connection_for_moves()
        await self._engine.dispose()

    async def read(self, work: Work[T]) -> T:
        return await self._retrying_locks(partial(self._autocommit, work))

    async def read_snapshot(self, work: Work[T]) -> T:
        def at_one_instant(connection: Connection) -> T:
            connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            self.disable_timeouts(connection)
            return work(connection)

        return await self.write(at_one_instant)

    async def write(self, work: Work[T]) -> T:
        return await self._retrying_locks(partial(self._transact, work))

    async def write_one_statement(self, work: Work[T]) -> T:
        return await self._retrying_locks(partial(self._autocommit, work))

    async def append(self, group: Sequence[NewEvent]) -> Collection[str]:
        # Sorted by key, so that two nodes cannot deadlock.
        rows = msgspec.json.encode(sorted(group)).decode()
        async with self._appending:
            try:
                if self._for_moves is None or self._for_moves.was_dropped():
                    await self._drop_connection_for_moves()
                    self._for_moves = await connect(self._url, lock_timeout=LOCK_TIMEOUT)
                async with asyncio.timeout(ANSWER_SECONDS):
                    left_out = await self._for_moves.execute(_APPEND, [rows], prepare=True)
                return {row[0] for row in await left_out.fetchall()}
            except (errors.LockNotAvailable, errors.DeadlockDetected):
                return {new.table_id for new in group}
            except FAILURES as error:
                await self._drop_connection_for_moves()
                self.broadcast(GAP, "")
                self._announce_gap_later()
                raise self._unavailable(cause_of(error)) from error

    def notify(self, connection: Connection, channel: str, payload: str = "") -> None:
        if self.serving:
            connection.info["notices"].append((channel, payload))
            return
        # A command has no heartbeat, so no node would notice if it died between its commit and its
        # notice. It sends the notice inside the transaction instead.
        for packet in self._notices.packets([f"{channel} {payload}"]):
            connection.execute(select(func.pg_notify(postgres_notices.CHANNEL, packet)))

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
        connection.info["deadline"].reschedule(None)

    async def _connect_for_pool(self) -> DriverConnection:
        connection = await connect(
            self._url,
            idle_in_transaction_session_timeout=f"{FROZEN_AFTER}s",
            lock_timeout=LOCK_TIMEOUT,
        )
        await connection.set_autocommit(False)
        return connection

    async def _autocommit(self, work: Work[T]) -> T:
        async with (
            asyncio.timeout(ANSWER_SECONDS),
            self._without_transaction.connect() as connection,
        ):
            return await connection.run_sync(work)

    async def _transact(self, work: Work[T]) -> T:
        notices: list[tuple[str, str]] = []
        committing = False
        try:
            async with (
                asyncio.timeout(ANSWER_SECONDS) as deadline,
                self._engine.begin() as connection,
            ):
                connection.info.update(notices=notices, deadline=deadline)
                result = await connection.run_sync(work)
                committing = True
        except BaseException:
            if committing and notices:
                # The commit may have gone through, so the notices may be true or not.
                self.announce(GAP, "")
                self._announce_gap_later()
            raise
        for notice in notices:
            self.announce(*notice)
        return result

    async def _retrying_locks(self, attempt: Callable[[], Awaitable[T]]) -> T:
        pauses = iter(LOCK_RETRIES)
        while True:
            try:
                return await attempt()
            except (exc.IntegrityError, exc.ProgrammingError):
                raise
            except FAILURES as error:
                met_a_lock = isinstance(getattr(error, "orig", None), errors.LockNotAvailable)
                if not met_a_lock or (pause := next(pauses, None)) is None:
                    raise self._unavailable(cause_of(error)) from error
            await asyncio.sleep(random.uniform(pause / 2, pause))

    def _announce_gap_later(self) -> None:
        """A commit whose connection was lost may still succeed after the nodes have reloaded."""
        if self._late_gap:
            self._late_gap.cancel()
        self._late_gap = asyncio.get_running_loop().call_later(FROZEN_AFTER, self.announce, GAP, "")

    async def _upgrade(self, if_outdated: Work[None] | None) -> None:
        if await self.read(is_outdated):
            if if_outdated:
                await self.read(if_outdated)
            # Check again: the heartbeat may be from a new node that has just migrated.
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
                if not isinstance(error.orig, errors.InsufficientPrivilege):
                    raise
                raise unusable(
                    "This role may not create or change the site's tables. Make it the database's "
                    "owner (ALTER DATABASE … OWNER TO …), or use the owner's URL."
                ) from error

    async def _drop_connection_for_moves(self) -> None:
        if self._for_moves:
            await self._for_moves.close()
        self._for_moves = None
