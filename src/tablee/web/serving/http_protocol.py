"""Limits on the size of a request's headers and on its time to arrive. uvicorn has neither.

They are checked in asyncio's and httptools' callbacks, and use none of uvicorn's private state.
"""

import asyncio

import msgspec
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from tablee.web.guards import limits
from tablee.web.messages import Error


class BoundedHttp(HttpToolsProtocol):
    _reading = False
    _header_bytes = 0
    _bytes_outside_body = 0
    """Includes a header that is still arriving, which the parser has not reported yet."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        self._wire = transport
        # uvicorn's idle timer starts only after an answer, and a proxy may connect in advance.
        self._close_in(limits.IDLE_SECONDS)
        super().connection_made(transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if not self._reading:
            self._reading = True
            self._deadline.cancel()
            self._close_in(limits.READ_SECONDS)
        self._bytes_outside_body += len(data)
        super().data_received(data)
        if self._bytes_outside_body > limits.HEAD_BYTES and not self._wire.is_closing():
            self.send_400_response("")

    def on_url(self, url: bytes) -> None:
        self._header_bytes += len(url)
        super().on_url(url)

    def on_header(self, name: bytes, value: bytes) -> None:
        self._header_bytes += len(name) + len(value)
        super().on_header(name, value)

    def on_headers_complete(self) -> None:
        # Stops oversized headers that came in one piece. A callback's error becomes a 400.
        if self._header_bytes > limits.HEAD_BYTES:
            raise ValueError
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._bytes_outside_body -= len(body)
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._deadline.cancel()
        self._reading = False
        self._header_bytes = self._bytes_outside_body = 0
        super().on_message_complete()

    def send_400_response(self, msg: str) -> None:
        """Replaces uvicorn's plain-text answer, so that every error of the API is JSON."""
        cause = f"This is not HTTP, or its headers are over {limits.HEAD_BYTES // 1000} kB."
        body = msgspec.json.encode(Error("malformed", cause))
        self._wire.write(
            b"HTTP/1.1 400 Bad Request\r\ncontent-type: application/json\r\n"
            b"content-length: %d\r\nconnection: close\r\n\r\n%b" % (len(body), body)
        )
        self._wire.close()

    def _close_in(self, seconds: float) -> None:
        self._deadline = asyncio.get_running_loop().call_later(seconds, self._wire.close)
