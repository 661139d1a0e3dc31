"""Notices between nodes, by PostgreSQL's LISTEN and NOTIFY on a connection of their own.

A transaction that has a NOTIFY locks the whole server while it commits. So notices leave after
the commit that they tell of, many in one transaction that has nothing to put on disk.
"""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import suppress

import asyncpg
import structlog

from tablee.storage.database import GAP
from tablee.storage.errors import UnusableDatabase

CHANNEL = "tablee"
PACKET_BYTES = 7_900
PATIENCE = 5.0
RECONNECT_SECONDS = 0.5
FAILURES = (OSError, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError)

log = structlog.get_logger()


class Notices:
    def __init__(
        self,
        connect: Callable[[], Awaitable[asyncpg.Connection]],
        deliver: Callable[[str, str], None],
    ) -> None:
        self._connect = connect
        self._deliver = deliver
        self._sender = secrets.token_hex(8)
        self._connection: asyncpg.Connection | None = None
        self._outbox: list[str] = []
        self._waiting = asyncio.Event()
        self._sending = asyncio.Lock()
        self._task: asyncio.Task[None] | None = None

    async def start(self) -> None:
        await self._subscribe()
        self._task = asyncio.create_task(self._keep_sending())

    async def stop(self) -> None:
        if self._task:
            await self.flush()
            self._task.cancel()
            await asyncio.wait([self._task])
        self._hang_up()

    def send(self, channel: str, payload: str) -> None:
        """With no connection the notice is dropped, and a `GAP` later stands for it."""
        if self._connection:
            self._outbox.append(f"{channel} {payload}")
            self._waiting.set()

    async def flush(self) -> bool:
        async with self._sending:
            if self._connection is None:
                return False
            lines, self._outbox = self._outbox, []
            packets = list(self.packets(lines))
            try:
                await self._connection.execute(
                    "SELECT pg_notify($1, unnest($2::text[]))", CHANNEL, packets, timeout=PATIENCE
                )
            except FAILURES:
                self._hang_up()
        return self._connection is not None

    def packets(self, lines: Iterable[str]) -> Iterator[str]:
        """NOTIFY's payloads: the sender's mark, then as many notices as fit, one a line."""
        packet, size = [self._sender], len(self._sender)
        for line in lines:
            length = 1 + len(line.encode())
            if size + length > PACKET_BYTES:
                yield "\n".join(packet)
                packet, size = [self._sender], len(self._sender)
            packet.append(line)
            size += length
        if len(packet) > 1:
            yield "\n".join(packet)

    def _receive(self, _connection: object, _pid: int, _channel: str, packet: str) -> None:
        if not packet.startswith(self._sender):
            for line in packet.split("\n")[1:]:
                channel, _space, payload = line.partition(" ")
                self._deliver(channel, payload)

    async def _keep_sending(self) -> None:
        while True:
            # Even with nothing to say: a listener would never notice that the server is gone.
            with suppress(TimeoutError):
                async with asyncio.timeout(1):
                    await self._waiting.wait()
            self._waiting.clear()
            if not await self.flush():
                await self._reconnect()

    async def _reconnect(self) -> None:
        log.warning("lost the database's notices")
        while self._connection is None:
            try:
                await self._subscribe()
            except (*FAILURES, UnusableDatabase):
                await asyncio.sleep(RECONNECT_SECONDS)
        log.info("hearing the database's notices again")
        self.send(GAP, "")
        self._deliver(GAP, "")

    async def _subscribe(self) -> None:
        connection = await self._connect()
        try:
            await connection.add_listener(CHANNEL, self._receive)
        except BaseException:
            connection.terminate()
            raise
        self._connection = connection

    def _hang_up(self) -> None:
        if self._connection:
            self._connection.terminate()
        self._connection, self._outbox = None, []
