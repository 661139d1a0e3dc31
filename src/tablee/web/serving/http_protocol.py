"""Bounds on a request's headers and on its time to arrive, of which uvicorn has none."""

import asyncio

import msgspec
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from tablee.web.guards import limits
from tablee.web.messages import Error


class BoundedHttp(HttpToolsProtocol):
    _bytes_outside_body = 0
    _reading: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        # uvicorn starts this timer only after an answer. A proxy may open a connection ahead.
        self.timeout_keep_alive_task = self.loop.call_later(
            self.timeout_keep_alive, self.timeout_keep_alive_handler
        )

    def connection_lost(self, exc: Exception | None) -> None:
        self._end_reading()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._begin_reading()
        self._bytes_outside_body += len(data)
        super().data_received(data)
        if self._bytes_outside_body > limits.HEAD_BYTES and not self.transport.is_closing():
            self.send_400_response("")

    def on_headers_complete(self) -> None:
        # Headers that came in one piece. The parser turns this into a 400.
        size = len(self.url) + sum(len(name) + len(value) for name, value in self.headers)
        if size > limits.HEAD_BYTES:
            raise ValueError
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._bytes_outside_body -= len(body)
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._end_reading()
        super().on_message_complete()

    def send_400_response(self, msg: str) -> None:
        cause = f"This is not HTTP, or its headers are over {limits.HEAD_BYTES // 1000} kB."
        body = msgspec.json.encode(Error("malformed", cause))
        self.transport.write(
            b"HTTP/1.1 400 Bad Request\r\ncontent-type: application/json\r\n"
            b"content-length: %d\r\nconnection: close\r\n\r\n%b" % (len(body), body)
        )
        self.transport.close()

    def _begin_reading(self) -> None:
        if self._reading is None:
            self._reading = self.loop.call_later(limits.READ_SECONDS, self.transport.close)

    def _end_reading(self) -> None:
        self._bytes_outside_body = 0
        if self._reading is not None:
            self._reading.cancel()
            self._reading = None
