"""Players that cost little, so that what is measured is the server."""

import asyncio
import json
import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPConnection

import msgspec
import psutil
from websockets.asyncio.client import connect

SETTING_UP_AT_ONCE = 8


class Seen(msgspec.Struct):
    """A lean message leaves out what has not changed. Turns alternate, so `legal` always has."""

    ply: int
    status: str = "playing"
    legal: list[str] = []


_decode = msgspec.json.Decoder(Seen).decode


def call(http, method, path, body=None, token=None):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    http.request(method, path, body and json.dumps(body), headers)
    response = http.getresponse()
    answer = response.read()
    if response.status != 200:
        raise RuntimeError(f"{method} {path}: {response.status} {answer[:200]}")
    return answer


class Table:
    """Two guests at a Lost Cities table, each with an authenticated socket to any of the nodes."""

    def __init__(self, ports, lean):
        self._ports = [random.choice(ports) for _seat in range(2)]
        with closing(HTTPConnection("127.0.0.1", self._ports[0])) as http:

            def post(path, body=None, token=None):
                return json.loads(call(http, "POST", path, body, token))

            self._tokens = [post("/api/guests", {"name": name})["token"] for name in ("Ada", "Bo")]
            wish = {"game": "lost-cities", "seats": ["me", "open"]}
            path = f"/api/tables/{post('/api/tables', wish, self._tokens[0])['id']}"
            post(f"{path}/join", token=self._tokens[1])
        self._path = f"{path}/ws?lean=true" if lean else f"{path}/ws"
        self._sockets = []

    async def connect(self):
        for token, port in zip(self._tokens, self._ports, strict=True):
            headers = {"Authorization": f"Bearer {token}"}
            socket = await connect(
                f"ws://127.0.0.1:{port}{self._path}",
                additional_headers=headers,
                proxy=None,
                ping_interval=None,
            )
            self._sockets.append(socket)
        self._seen = _decode(await self._sockets[0].recv())
        await self._sockets[1].recv()

    @property
    def over(self):
        return self._seen.status == "over"

    async def move(self):
        """Play at random. Return the seconds from sending the move to the opponent seeing it."""
        ply = self._seen.ply
        mover, opponent = self._sockets[ply % 2], self._sockets[1 - ply % 2]
        move = msgspec.json.encode({"ply": ply, "move": random.choice(self._seen.legal)})
        sent = time.perf_counter()
        await mover.send(move, text=True)
        # The mover's answer is read too, and first, since a refusal would go nowhere else.
        _decode(await mover.recv(decode=False))
        self._seen = _decode(await opponent.recv(decode=False))
        assert self._seen.ply == ply + 1
        return time.perf_counter() - sent

    def hang_up(self):
        for socket in self._sockets:
            socket.transport.abort()


async def open_tables(ports, count, lean):
    loop = asyncio.get_running_loop()
    with ThreadPoolExecutor(SETTING_UP_AT_ONCE) as pool:
        tables = await asyncio.gather(
            *(loop.run_in_executor(pool, Table, ports, lean) for _table in range(count))
        )
    for start in range(0, count, 50):
        await asyncio.gather(*(table.connect() for table in tables[start : start + 50]))
    return tables


def cpu_seconds(processes):
    """Of every thread and every child, living or not, in user code and in the kernel."""
    total = 0.0
    for process in processes:
        for member in (process, *process.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += sum(member.cpu_times()[:4])
    return total
