"""Several machines: PostgreSQL carries the storage, the notices and the locks."""

import asyncio
from contextlib import suppress

import structlog
from sqlalchemy import URL, Connection, exc, func, select
from sqlalchemy.ext.asyncio import create_async_engine

from tablee.core.extras import needs_extra
from tablee.core.text import Text
from tablee.storage.database import Database, T, Work
from tablee.storage.errors import StorageUnavailable, UnusableDatabase
from tablee.storage.migrations import migrate
from tablee.storage.postgres_connection import check_server, connect

with needs_extra("postgres"):
    import asyncpg

CHANNEL = "tablee"
POOL_SIZE = 10
PATIENCE = 5.0
"""Seconds to wait for a connection before calling the database unavailable."""
STATEMENT_PATIENCE = 30.0
FAILURES = (
    OSError,
    exc.DBAPIError,
    exc.TimeoutError,
    asyncpg.PostgresError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
)

log = structlog.get_logger()


class PostgresDatabase(Database):
    shared = True

    def __init__(self, url: URL) -> None:
        super().__init__()
        self._url = url.set(drivername="postgresql")
        self._engine = create_async_engine(
            "postgresql+asyncpg://",
            async_creator=self._connect,
            pool_size=POOL_SIZE,
            max_overflow=0,
            pool_timeout=PATIENCE,
            hide_parameters=True,
        )
        self._listening: asyncio.Task[None] | None = None

    async def open(self, *, serving: bool = True) -> None:
        try:
            await check_server(self._url)
            await self.write(self._migrate)
            self._listening = asyncio.create_task(self._keep_listening(await self._subscribe()))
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
        if self._listening:
            self._listening.cancel()
            await asyncio.wait([self._listening])
        await self._engine.dispose()

    async def read(self, work: Work[T]) -> T:
        return await self.write(work)

    async def write(self, work: Work[T]) -> T:
        try:
            async with self._engine.begin() as connection:
                return await connection.run_sync(work)
        except (exc.IntegrityError, exc.ProgrammingError):
            raise
        except FAILURES as error:
            raise self._unavailable(getattr(error, "orig", error)) from error

    def notify(self, connection: Connection, channel: str, payload: str = "") -> None:
        connection.execute(select(func.pg_notify(CHANNEL, f"{channel} {payload}")))

    def lock(self, connection: Connection, name: str) -> None:
        connection.execute(select(func.pg_advisory_xact_lock(func.hashtext(name))))

    def try_lock(self, connection: Connection, name: str) -> bool:
        return bool(connection.scalar(select(func.pg_try_advisory_xact_lock(func.hashtext(name)))))

    def _migrate(self, connection: Connection) -> None:
        self.lock(connection, "migrations")
        migrate(connection)

    async def _connect(self) -> asyncpg.Connection:
        # A node that freezes mid-write must not keep its locks from the others.
        patience = f"{STATEMENT_PATIENCE:.0f}s"
        return await connect(self._url, idle_in_transaction_session_timeout=patience)

    async def _subscribe(self) -> asyncpg.Connection:
        connection = await self._connect()
        await connection.add_listener(CHANNEL, self._receive)
        return connection

    def _receive(self, _connection: object, _pid: int, _channel: str, message: str) -> None:
        channel, _space, payload = message.partition(" ")
        self._deliver(channel, payload)

    async def _keep_listening(self, connection: asyncpg.Connection) -> None:
        while True:
            await _until_lost(connection)
            log.warning("lost the database's notices")
            connection = await self._resubscribe()
            log.info("hearing the database's notices again")
            for callback in self._gap_listeners:
                callback()

    async def _resubscribe(self) -> asyncpg.Connection:
        while True:
            with suppress(*FAILURES):
                return await self._subscribe()
            await asyncio.sleep(0.5)


async def _until_lost(connection: asyncpg.Connection) -> None:
    # A connection that only listens would never notice that the other end has vanished.
    try:
        with suppress(*FAILURES):
            while True:
                await asyncio.sleep(1)
                await connection.execute("SELECT 1", timeout=PATIENCE)
    finally:
        connection.terminate()
