"""What every WebSocket does: learn who is calling, and close with the reason if refused."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

import msgspec
from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from starlette.routing import Match, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from tablee.community.people.players import Player
from tablee.web.errors import EXPECTED, as_refusal, error_of
from tablee.web.identity import socket_caller

TRY_AGAIN_LATER = 1013
CLOSED = (WebSocketDisconnect, RuntimeError)


class DirectSockets:
    """Middleware that sends a router's WebSockets straight to their endpoints.

    Going through FastAPI's routing would add a quarter to each socket's memory, and wrap each send.
    """

    def __init__(self, app: ASGIApp, router: APIRouter) -> None:
        self._app = app
        self._routes = [route for route in router.routes if isinstance(route, WebSocketRoute)]

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        if scope["type"] == "websocket":
            for route in self._routes:
                match, found = route.matches(scope)
                if match is Match.FULL:
                    scope.update(found)
                    serving: Awaitable[None] = route.endpoint(WebSocket(scope, receive, send))
                    return serving
        return self._app(scope, receive, send)


async def serve_socket(
    socket: WebSocket, serve: Callable[[Player | None], Awaitable[None]]
) -> None:
    await socket.accept()
    try:
        async with socket_caller(socket) as caller:
            await serve(caller)
    except WebSocketDisconnect:
        pass
    except EXPECTED as error:
        refusal = as_refusal(error)
        await send(socket, error_of(socket, refusal))
        with suppress(*CLOSED):
            code = TRY_AGAIN_LATER if refusal.retry_after else 4000 + refusal.kind
            await socket.close(code, refusal.code)


async def send(socket: WebSocket, message: object) -> None:
    """Does nothing on a closed socket. The task that receives from it learns of the close."""
    text = msgspec.json.encode(message).decode()
    with suppress(*CLOSED):
        await socket.send({"type": "websocket.send", "text": text})
