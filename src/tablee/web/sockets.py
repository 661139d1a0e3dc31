"""What every WebSocket does: learn who is calling, and close with the reason if refused."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

import msgspec
from fastapi import WebSocket, WebSocketDisconnect

from tablee.community.players import Player
from tablee.web.errors import EXPECTED, as_refusal, error_of
from tablee.web.identity import socket_caller

TRY_AGAIN_LATER = 1013
CLOSED = (WebSocketDisconnect, RuntimeError)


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
    """Writing to a closed socket does nothing: whoever reads it learns of the end."""
    text = msgspec.json.encode(message).decode()
    with suppress(*CLOSED):
        await socket.send({"type": "websocket.send", "text": text})
