"""uvicorn's WebSocket, lighter, and with the members of a `Link`."""

import struct
from typing import cast

from starlette.types import Scope
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.protocol import OPEN

from tablee.web import links

WHOLE_TEXT = 0x81


class LeanSocket(WebSocketsSansIOProtocol):
    heard = True

    async def run_asgi(self) -> None:
        cast(Scope, self.scope)[links.SCOPE_KEY] = self
        await super().run_asgi()

    def start_keepalive(self) -> None:
        # The handshake's headers are several kilobytes that nothing reads once it is done.
        self.request.headers.clear()
        self.response.headers.clear()
        super().start_keepalive()

    def data_received(self, data: bytes) -> None:
        self.heard = True
        super().data_received(data)

    def send_receive_event_to_app(self) -> None:
        if self.read_paused or not self.queue.empty():
            super().send_receive_event_to_app()
            return
        # uvicorn stops reading after each message, at two system calls. One may as well wait.
        self.read_paused = True
        super().send_receive_event_to_app()
        self.read_paused = False

    def ping(self) -> None:
        """Unlike uvicorn's own pings, this one closes nothing if it goes unanswered."""
        if self._is_open():
            self.conn.send_ping(b"")
            self.transport.write(b"".join(self.conn.data_to_send()))

    def has_room(self) -> bool:
        return self.writable.is_set()

    async def wait_for_room(self) -> None:
        await self.writable.wait()

    def send_text(self, text: bytes) -> None:
        if self._is_open():
            self.transport.write(_header(len(text)) + text)

    def _is_open(self) -> bool:
        return self.conn.state is OPEN and not self.transport.is_closing()


def _header(length: int) -> bytes:
    """RFC 6455, section 5.2. With no mask and no extension, a frame needs nothing else."""
    if length < 126:
        return struct.pack("!BB", WHOLE_TEXT, length)
    if length < 2**16:
        return struct.pack("!BBH", WHOLE_TEXT, 126, length)
    return struct.pack("!BBQ", WHOLE_TEXT, 127, length)
