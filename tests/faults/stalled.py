"""A spectator who stops reading, with so little room that the server soon cannot write to it."""

import asyncio
import json
import socket
from contextlib import asynccontextmanager

from websockets.asyncio.client import connect

# Each is answered by a refusal: together, more than the buffers on the way can hold.
NONSENSE_MESSAGES = 2_500


@asynccontextmanager
async def stalled_reader(port, game):
    """Stalls during the block, and must then catch up with the table."""
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    narrow.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
    narrow.setblocking(False)
    await asyncio.get_running_loop().sock_connect(narrow, ("127.0.0.1", port))
    address = f"ws://127.0.0.1:{port}/api/tables/{game.id}/ws"
    async with connect(address, sock=narrow, ping_interval=None, close_timeout=0) as reader:
        await reader.recv()
        reader.transport.pause_reading()
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1_000_000)
        for _message in range(NONSENSE_MESSAGES):
            await reader.send("?")
        yield
        reached = len(game.promised)
        reader.transport.resume_reading()
        while json.loads(await reader.recv()).get("ply", -1) < reached:
            pass
