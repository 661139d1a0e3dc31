"""Notices between nodes, by PostgreSQL's LISTEN and NOTIFY on a connection of their own.

A transaction that contains a NOTIFY takes a server-wide lock while it commits. So notices are sent
after the commit that they announce, in batches, by a transaction that writes nothing to disk.
"""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import suppress

import structlog

from tablee.storage.database import GAP
from tablee.storage.errors import UnusableDatabase
from tablee.storage.postgres_connection import DRIVER_FAILURES, DriverConnection

CHANNEL = "tablee"
PACKET_BYTES = 7_900
SEND_SECONDS = 5.0
RECONNECT_SECONDS = 0.5

_NOTIFY = "SELECT pg_notify(%s, unnest(%b::text[]))"

log = structlog.get_logger()


class Notices:
    def __init__(
        self,
        connect: Callable[[], Awaitable[DriverConnection]],
        deliver: Callable[[str, str], None],
    ) -> None:
        self._connect = connect
        self._deliver = deliver
        self._sender = secrets.token_hex(8)
        self._connection: DriverConnection | None = None
        self._watched_socket: int | None = None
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
        await self._hang_up()

    def send(self, channel: str, payload: str) -> None:
        """With no connection the notice is dropped. Reconnecting sends a `GAP` in its place."""
        if self._connection:
            self._outbox.append(f"{channel} {payload}")
            self._waiting.set()

    async def flush(self) -> bool:
        """Send what is waiting. Return False if the connection is down."""
        async with self._sending:
            if self._connection is None:
                return False
            lines, self._outbox = self._outbox, []
            packets = list(self.packets(lines))
            # While a query runs, psycopg watches the socket itself.
            self._stop_watching()
            try:
                async with asyncio.timeout(SEND_SECONDS):
                    await self._connection.execute(_NOTIFY, (CHANNEL, packets))
                self._watch(self._connection)
            except DRIVER_FAILURES:
                await self._hang_up()
        return self._connection is not None

    def packets(self, lines: Iterable[str]) -> Iterator[str]:
        """NOTIFY's payloads: the sender's id, then as many notices as fit, one a line."""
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

    def _watch(self, connection: DriverConnection) -> None:
        """Receive notices between queries. psycopg's `notifies()` would block those queries."""
        self._watched_socket = connection.fileno()
        asyncio.get_running_loop().add_reader(self._watched_socket, self._read, connection)
        self._read(connection)

    def _stop_watching(self) -> None:
        if self._watched_socket is not None:
            asyncio.get_running_loop().remove_reader(self._watched_socket)
        self._watched_socket = None

    def _read(self, connection: DriverConnection) -> None:
        try:
            connection.pgconn.consume_input()
        except DRIVER_FAILURES:
            # Wake the sender, whose next query fails and makes it reconnect.
            self._stop_watching()
            self._waiting.set()
        while notice := connection.pgconn.notifies():
            self._receive(notice.extra.decode())

    def _receive(self, packet: str) -> None:
        if not packet.startswith(self._sender):
            for line in packet.split("\n")[1:]:
                channel, _space, payload = line.partition(" ")
                self._deliver(channel, payload)

    async def _keep_sending(self) -> None:
        while True:
            # Query every second even with nothing to send, to find out if the server is gone.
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
            except (*DRIVER_FAILURES, UnusableDatabase):
                await asyncio.sleep(RECONNECT_SECONDS)
        log.info("hearing the database's notices again")
        self.send(GAP, "")
        self._deliver(GAP, "")

    async def _subscribe(self) -> None:
        connection = await self._connect()
        connection.add_notify_handler(lambda notice: self._receive(notice.payload))
        try:
            async with asyncio.timeout(SEND_SECONDS):
                await connection.execute(f"LISTEN {CHANNEL}")
        except BaseException:
            await connection.close()
            raise
        self._connection = connection
        self._watch(connection)

    async def _hang_up(self) -> None:
        self._stop_watching()
        if self._connection:
            await self._connection.close()
        self._connection, self._outbox = None, []
