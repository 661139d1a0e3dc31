"""A browser's network side: six connections, a cache and a cookie, at little cost to the client."""

import asyncio
import gzip
import json
import re
from collections import Counter
from functools import lru_cache
from typing import Any, NamedTuple

import httptools
from websockets.asyncio.client import ClientConnection, connect

CONNECTIONS = 6

_IN_PAGE = re.compile(rb'<(?:script|link|img)\b[^<>]*? (?:src|href)="(/[^"]+\.(?:js|css|svg))"')
_IN_SHEET = re.compile(rb"""url\(["']?(/[^"')]+)""")


class Answer(NamedTuple):
    status: int
    headers: dict[bytes, bytes]
    packed: bytes

    @property
    def body(self) -> bytes:
        return gzip.decompress(self.packed) if b"content-encoding" in self.headers else self.packed

    def json(self) -> Any:
        return json.loads(self.body)


class _Connection(asyncio.Protocol):
    def connection_made(self, transport: asyncio.Transport) -> None:
        self.transport, self._parser = transport, httptools.HttpResponseParser(self)
        self._answer: asyncio.Future[Answer] | None = None

    def ask(self, request: bytes) -> asyncio.Future[Answer]:
        self._headers, self._body = {}, b""
        self._answer = asyncio.get_running_loop().create_future()
        self.transport.write(request)
        return self._answer

    def data_received(self, data: bytes) -> None:
        self._parser.feed_data(data)

    def on_header(self, name: bytes, value: bytes) -> None:
        self._headers[name] = value

    def on_body(self, body: bytes) -> None:
        self._body += body

    def on_message_complete(self) -> None:
        if not self._answer.done():
            status = self._parser.get_status_code()
            self._answer.set_result(Answer(status, self._headers, self._body))

    def connection_lost(self, _error: Exception | None) -> None:
        if self._answer and not self._answer.done():
            self._answer.set_exception(ConnectionError("The server closed a connection in use."))


class Browser:
    """`statuses` counts the answers, and may be shared by many."""

    def __init__(self, port: int, statuses: Counter[int]) -> None:
        self.token: str | None = None
        self._port = port
        self._statuses = statuses
        self._idle: list[_Connection] = []
        self._places = asyncio.Semaphore(CONNECTIONS)
        self._cache: dict[str, Answer] = {}

    async def get(self, path: str) -> Answer:
        kept = self._cache.get(path)
        if kept and b"immutable" in kept.headers[b"cache-control"]:
            return kept
        check = f"If-None-Match: {kept.headers[b'etag'].decode()}\r\n" if kept else ""
        answer = await self._ask(f"GET {path}", check)
        if answer.status == 200 and b"etag" in answer.headers:
            self._cache[path] = answer
        return kept if answer.status == 304 else answer

    async def post(self, path: str, body: object = None) -> Any:
        data = json.dumps(body) if body else ""
        answer = await self._ask(f"POST {path}", f"Content-Length: {len(data)}\r\n", data)
        if answer.status != 200:
            raise RuntimeError(f"POST {path}: {answer.status} {answer.body[:200]}")
        return answer.json()

    async def load(self, path: str) -> list[str]:
        """Get a page and the files that it names. Return the pictures that its styles name."""
        page = (await self.get(path)).body
        files = [each.decode() for each in dict.fromkeys(_IN_PAGE.findall(page))]
        # The picture of an invitation is only loaded once its dialog is opened.
        answers = await self.get_all([each for each in files if not each.endswith("/qr.svg")])
        sheets = [each for each in answers if b"css" in each.headers[b"content-type"]]
        return [picture for sheet in sheets for picture in _pictures(sheet.body)]

    async def get_all(self, paths: list[str]) -> list[Answer]:
        waiting, answers = paths[::-1], []

        async def lane() -> None:
            while waiting:
                answers.append(await self.get(waiting.pop()))

        await asyncio.gather(*(lane() for _lane in range(CONNECTIONS)))
        return answers

    async def socket(self, path: str) -> ClientConnection:
        return await connect(
            f"ws://127.0.0.1:{self._port}{path}",
            additional_headers={"Cookie": f"tablee={self.token}"} if self.token else None,
            proxy=None,
            ping_interval=None,
            open_timeout=60,
            compression=None,
        )

    async def _ask(self, line: str, headers: str, body: str = "") -> Answer:
        cookie = f"Cookie: tablee={self.token}\r\n" if self.token else ""
        head = f"{line} HTTP/1.1\r\nHost: 127.0.0.1:{self._port}\r\nAccept-Encoding: gzip\r\n"
        async with self._places:
            connection = await self._connection()
            try:
                answer = await connection.ask(f"{head}{cookie}{headers}\r\n{body}".encode())
            except asyncio.CancelledError:
                connection.transport.close()
                raise
            self._idle.append(connection)
        self._statuses[answer.status] += 1
        return answer

    async def _connection(self) -> _Connection:
        while self._idle:
            if not (connection := self._idle.pop()).transport.is_closing():
                return connection
        loop = asyncio.get_running_loop()
        return (await loop.create_connection(_Connection, "127.0.0.1", self._port))[1]


@lru_cache
def _pictures(sheet: bytes) -> list[str]:
    return [each.decode() for each in dict.fromkeys(_IN_SHEET.findall(sheet))]
