"""uvicorn's WebSocket protocol, extended to be a `Link`.

It keeps state of its own, through asyncio's protocol callbacks. Only `start_keepalive` and `_write`
reach into uvicorn's.
"""

import asyncio
from typing import Any, cast

from uvicorn.config import Config
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from uvicorn.server import ServerState
from websockets.frames import Frame, Opcode
from websockets.protocol import State

from tablee.web import links


class LinkedWebSocket(WebSocketsSansIOProtocol):
    received = True
    _drained: asyncio.Event | None = None
    """Exists only while the transport's write buffer is full."""

    def __init__(
        self, config: Config, server_state: ServerState, app_state: dict[str, Any]
    ) -> None:
        super().__init__(config, server_state, app_state | {links.STATE_KEY: self})

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._wire = cast(asyncio.Transport, transport)
        super().connection_made(transport)

    def start_keepalive(self) -> None:
        # uvicorn calls this once the handshake is done, and never reads its headers again. They
        # would be about 8% of a full server's memory, and no public interface can free them.
        self.request.headers.clear()
        self.response.headers.clear()
        super().start_keepalive()

    def data_received(self, data: bytes) -> None:
        self.received = True
        super().data_received(data)

    def pause_writing(self) -> None:
        self._drained = asyncio.Event()
        super().pause_writing()

    def resume_writing(self) -> None:
        self._wake_writers()
        super().resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        self._wake_writers()
        super().connection_lost(exc)

    def has_room(self) -> bool:
        return self._drained is None

    async def wait_for_room(self) -> None:
        if self._drained:
            await self._drained.wait()

    def ping(self) -> None:
        """Unlike uvicorn's own pings, this one closes nothing if it goes unanswered."""
        self._write(Frame(Opcode.PING, b""))

    def send_text(self, text: bytes) -> None:
        self._write(Frame(Opcode.TEXT, text))

    def _wake_writers(self) -> None:
        if self._drained:
            self._drained.set()
        self._drained = None

    def _write(self, frame: Frame) -> None:
        if self.conn.state is State.OPEN and not self._wire.is_closing():
            self._wire.write(frame.serialize(mask=False))
