"""A client for a site's HTTP API and event stream, which retries through any outage."""

import asyncio
import json
import random
import re
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from typing import Any

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tablee.core.errors import TableeError
from tablee.core.text import Text, excerpt

LONGEST_WAIT = 5.0
RETRIED_STATUSES = (429, 500, 502, 503, 504)


class Refused(Exception):
    """The site refused one request. Others may still succeed."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Remote:
    def __init__(self, url: str, token: str) -> None:
        if not re.fullmatch(r"[\w-]+", token := token.strip(), re.ASCII):
            raise TableeError(Text("That is not a token. Copy it again from the account page."))
        self.address = _address(url)
        self._headers = {"Authorization": f"Bearer {token}"}
        self._http = httpx.AsyncClient(base_url=self.address, headers=self._headers, timeout=20)

    async def close(self) -> None:
        await self._http.aclose()

    async def call(self, method: str, path: str, body: object = None) -> Any:
        """Every request made here is safe to repeat, so it is sent until it is answered."""
        waits = _backoff()
        while True:
            with suppress(httpx.TransportError):
                response = await self._http.request(method, path, json=body)
                if response.status_code not in RETRIED_STATUSES:
                    return self._answer(response)
            await asyncio.sleep(next(waits))

    async def events(self) -> AsyncIterator[dict[str, str]]:
        """Events for ever, and `{"type": "lost"}` each time that the link breaks."""
        stream = self.address.replace("http", "ws", 1) + "/api/events"
        waits = _backoff()
        while True:
            with suppress(OSError, WebSocketException):
                async with connect(stream, additional_headers=self._headers) as socket:
                    async for message in socket:
                        if "error" not in (event := json.loads(message)):
                            waits = _backoff()
                            yield event
            yield {"type": "lost"}
            await asyncio.sleep(next(waits))
            # This waits out an outage, and ends everything if the token no longer works.
            await self.call("GET", "/api/me")

    def _answer(self, response: httpx.Response) -> Any:
        try:
            answer = response.json()
            if response.is_success:
                return answer
            code, message = answer["error"], excerpt(answer["message"], 300)
        except (ValueError, KeyError, TypeError):
            values = {"address": self.address, "status": response.status_code}
            text = Text("{address} does not answer like a Tablée site (HTTP {status}).", values)
            raise TableeError(text) from None
        if code == "unauthenticated":
            raise TableeError(Text("The site does not know this token, or it has been revoked."))
        if code in ("banned", "not-found"):
            raise TableeError(Text("{message}", {"message": message}))
        raise Refused(code, message)


def _address(url: str) -> str:
    """The site's origin, from the address of any of its pages."""
    with suppress(httpx.InvalidURL, ValueError):
        parts = httpx.URL(url.strip())
        if parts.scheme in ("http", "https") and parts.host and (parts.port or 0) < 65536:
            return f"{parts.scheme}://{parts.netloc.decode()}"
    given = {"given": excerpt(url, 80)}
    raise TableeError(Text("Give an address like https://games.example.org, not “{given}”.", given))


def _backoff() -> Iterator[float]:
    wait = 0.2
    while True:
        # Jitter keeps all the clients from returning at once after a restart.
        yield wait * random.uniform(0.5, 1)
        wait = min(2 * wait, LONGEST_WAIT)
