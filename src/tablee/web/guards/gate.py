"""The one middleware that every request and socket goes through. It is on the move path."""

import time
from collections.abc import Awaitable
from contextlib import suppress
from functools import partial

import structlog
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tablee.core.text import _
from tablee.runtime.clock import Clock
from tablee.runtime.refusals import Kind, Refusal
from tablee.web.errors import refusal_response
from tablee.web.guards import limits
from tablee.web.guards.allowances import Allowances, address_of, is_rate_limited
from tablee.web.guards.bodies import bounded_body
from tablee.web.guards.concurrency import ConcurrencyLimit
from tablee.web.guards.headers import add_headers
from tablee.web.guards.metrics import Metrics
from tablee.web.guards.origins import Headers, Origins
from tablee.web.rates import Limiter

SAFE_METHODS = ("GET", "HEAD", "OPTIONS")

log = structlog.get_logger()


class Gate:
    def __init__(
        self, app: ASGIApp, origins: Origins, limiter: Limiter, clock: Clock, metrics: Metrics
    ) -> None:
        self._app = app
        self._origins = origins
        self._limiter = limiter
        self._allowances = Allowances(limiter)
        self._concurrency = ConcurrencyLimit()
        self._clock = clock
        self._metrics = metrics
        self._warned_of_proxy = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            await self._request(scope, receive, send)
        else:
            await self._socket(scope, receive, send)

    async def _request(self, scope: Scope, receive: Receive, send: Send) -> None:
        began, status = time.perf_counter(), 500

        def send_with_headers(message: Message) -> Awaitable[None]:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                add_headers(message, scope)
            return send(message)

        handler: ASGIApp = self._app
        try:
            headers = dict(scope["headers"])
            self._inspect(scope, headers)
            counted = self._limiter.enabled and is_rate_limited(scope["path"])
            player = await self._allowances.spend(scope) if counted else None
            if scope["method"] not in SAFE_METHODS:
                length = headers.get(b"content-length", b"")
                receive = await bounded_body(scope["path"], length, receive)
            if counted:
                caller = player or address_of(scope)
                self._concurrency.check_room(caller)
                handler = partial(self._concurrency.run, caller, self._app)
        except Refusal as refusal:
            handler = refusal_response(Request(scope), refusal)
        except ClientDisconnect:
            return
        try:
            await handler(scope, receive, send_with_headers)
        finally:
            self._metrics.note_request(scope, status, time.perf_counter() - began)

    async def _socket(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            self._inspect(scope, dict(scope["headers"]))
            leave = self._allowances.admit_socket(scope, await self._allowances.spend(scope))
        except Refusal as refusal:
            await refusal_response(HTTPConnection(scope), refusal)(scope, receive, send)
            return
        if self._limiter.enabled:
            receive = self._rate_limited(scope, receive, send)
        self._metrics.sockets.inc()
        try:
            await self._app(scope, receive, send)
        finally:
            self._metrics.sockets.dec()
            leave()

    def _inspect(self, scope: Scope, headers: Headers) -> None:
        if self._origins.shows_https(headers):
            scope["scheme"] = "https" if scope["type"] == "http" else "wss"
        secure = scope["scheme"] in ("https", "wss")
        if scope.get("method") not in SAFE_METHODS and self._origins.is_foreign(headers, secure):
            text = _(
                "This request comes from another site. If this server is behind a tunnel or a "
                "proxy, start it with --public-url."
            )
            raise Refusal(Kind.FORBIDDEN, "foreign-origin", text)
        if not self._warned_of_proxy and b"x-forwarded-for" in headers:
            self._warn_of_untrusted_proxy(scope, headers[b"x-forwarded-for"])
        # PostgreSQL cannot even look for a text that holds a zero.
        if "\0" in scope["path"] or b"%00" in scope["query_string"]:
            raise Refusal(Kind.NOT_FOUND, "not-found", _("There is nothing at this address."))

    def _warn_of_untrusted_proxy(self, scope: Scope, forwarded: bytes) -> None:
        # Behind a trusted proxy, the client has by now been taken from the header.
        peer = scope["client"][0] if scope.get("client") else ""
        if peer.encode() not in forwarded:
            self._warned_of_proxy = True
            log.warning(
                "A request came through a proxy that is not trusted, so all of that proxy's "
                "visitors count as one address. If it is yours, name it with --trusted-proxy.",
                proxy=peer,
            )

    def _rate_limited(self, scope: Scope, receive: Receive, send: Send) -> Receive:
        """A `receive` that answers, and drops, the messages that come too fast."""
        full_at = self._clock.monotonic()

        async def receive_within_rate() -> Message:
            nonlocal full_at
            while (message := await receive())["type"] == "websocket.receive":
                try:
                    full_at = limits.SOCKET_MESSAGES.spend(full_at, self._clock.monotonic())
                    break
                except Refusal as refusal:
                    error = bytes(refusal_response(HTTPConnection(scope), refusal).body)
                    # If the socket is closed, the next `receive` says so.
                    with suppress(OSError, RuntimeError):
                        await send({"type": "websocket.send", "text": error.decode()})
            return message

        return receive_within_rate
