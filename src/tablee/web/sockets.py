"""What every WebSocket does: learn who is calling, and close with the reason if refused."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

import msgspec
from fastapi import WebSocket, WebSocketDisconnect

from tablee.community.players import Player
from tablee.tables.refusals import Kind
from tablee.web.errors import EXPECTED, as_refusal, error_of
from tablee.web.identity import socket_caller

TRY_AGAIN_LATER = 1013


async def serve_socket(
    socket: WebSocket, serve: Callable[[Player | None], Awaitable[None]]
) -> None:
    await socket.accept()
    # Starlette raises RuntimeError for a socket that the other end has already closed.
    with suppress(WebSocketDisconnect, RuntimeError):
        try:
            async with socket_caller(socket) as caller:
                await serve(caller)
        except EXPECTED as error:
            refusal = as_refusal(error)
            await send(socket, error_of(socket, refusal))
            passing = refusal.kind is Kind.UNAVAILABLE and refusal.retry_after
            await socket.close(TRY_AGAIN_LATER if passing else 4000 + refusal.kind, refusal.code)


async def send(socket: WebSocket, message: object) -> None:
    await socket.send({"type": "websocket.send", "text": msgspec.json.encode(message).decode()})
