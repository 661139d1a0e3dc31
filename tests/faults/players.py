"""Clients that play through every fault, and remember all that a server ever told them."""

import asyncio
import json
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.support.servers.site import brisk_move, succeeded

LINK_FAILURES = (OSError, TimeoutError, WebSocketException, httpx.TransportError)
RETRY_SECONDS = 0.1


@dataclass
class Game:
    """What clients were told of one table. Every answer is a promise that its moves stand."""

    id: str
    players: list = field(default_factory=list)
    promised: dict = field(default_factory=dict)
    acknowledged: dict = field(default_factory=dict)
    over: bool = False

    def hear(self, table):
        self.over |= table["status"] == "over"
        for ply, move in enumerate(table["view"]["moves"] if table["view"] else ()):
            assert self.promised.setdefault(ply, move) == move, f"{self.id}: move {ply} changed"


@dataclass
class Network:
    """What the clients share: the nodes' addresses, their pace, and a tally of what they met."""

    urls: list
    http: httpx.AsyncClient
    pause: float
    seen: Counter = field(default_factory=Counter)

    async def insist(self, rng, method, path, body=None, token=None):
        """Ask any node, until one answers."""
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        while True:
            with suppress(*LINK_FAILURES):
                url = rng.choice(self.urls) + path
                answer = await self.http.request(method, url, json=body, headers=headers)
                if answer.status_code != 503:
                    return succeeded(answer)
                self.seen[answer.json()["error"]] += 1
            await asyncio.sleep(RETRY_SECONDS)


class Player:
    """Learns the table from its socket alone, so a missed change leaves it stuck for good."""

    def __init__(self, network, game, token, rng):
        self.network, self.game, self.rng = network, game, rng
        self.headers = {"Authorization": f"Bearer {token}"}
        self.table = None
        self._socket = None
        self._changed = asyncio.Event()
        game.players.append(self)

    async def play_to_the_end(self):
        async with asyncio.TaskGroup() as group:
            moving = group.create_task(self._keep_moving())
            await self._keep_listening()
            moving.cancel()

    async def _keep_listening(self):
        while not (self.table and self.table["status"] == "over"):
            address = self._address("ws").replace("http", "ws", 1)
            with suppress(*LINK_FAILURES):
                async with connect(address, additional_headers=self.headers, proxy=None) as socket:
                    self._socket = socket
                    async for message in socket:
                        self._hear(json.loads(message))
                        if self.table and self.table["status"] == "over":
                            return
            self._socket = None
            self.network.seen["reconnection"] += 1
            await asyncio.sleep(RETRY_SECONDS)

    def _hear(self, message):
        if "error" in message:
            self._note_refusal(message)
            return
        known = self.table["version"] if self.table else 0
        assert message["version"] >= known, f"{self.game.id} went back from version {known}"
        self.game.hear(message)
        self.table = message
        self._changed.set()

    def _note_refusal(self, error):
        # Sending a move again is always safe, so nothing else may ever be refused.
        assert error["error"] == "storage-unavailable", f"{self.game.id}: {error}"
        self.network.seen[error["error"]] += 1

    async def _keep_moving(self):
        while True:
            await self._changed.wait()
            self._changed.clear()
            table = self.table
            if not table["legal"] or table["ply"] in self.game.acknowledged:
                continue
            await asyncio.sleep(self.rng.uniform(0, 2 * self.network.pause))
            move = self.rng.choice([self.rng.choice(table["legal"]), brisk_move(table)])
            await self._insist({"ply": table["ply"], "move": move})

    async def _insist(self, sent):
        """Send one move in unreliable ways until it is acknowledged."""
        ways = [self._by_socket, self._by_request, self._twice, self._cut_off]
        while True:
            with suppress(*LINK_FAILURES):
                if await self.rng.choices(ways, weights=(5, 3, 1, 1))[0](sent):
                    break
            await asyncio.sleep(RETRY_SECONDS)
        self.game.acknowledged[sent["ply"]] = sent["move"]

    async def _by_socket(self, sent):
        if self._socket:
            await self._socket.send(json.dumps(sent))
            async with asyncio.timeout(1):
                while self.table["ply"] <= sent["ply"]:
                    await self._changed.wait()
                    self._changed.clear()
            self._changed.set()
        return self.table["ply"] > sent["ply"]

    async def _by_request(self, sent):
        answer = await self.network.http.post(
            self._address("moves"), json=sent, headers=self.headers
        )
        if answer.status_code != 200:
            self._note_refusal(answer.json())
            assert answer.status_code == 503
            return False
        assert answer.json()["ply"] > sent["ply"]
        self.game.hear(answer.json())
        return True

    async def _twice(self, sent):
        """Two copies race, perhaps through two nodes."""
        self.network.seen["duplicate"] += 1
        copies = (self._by_request(sent), self._by_request(sent))
        outcomes = await asyncio.gather(*copies, return_exceptions=True)
        for outcome in outcomes:
            if isinstance(outcome, Exception) and not isinstance(outcome, LINK_FAILURES):
                raise outcome
        return True in outcomes

    async def _cut_off(self, sent):
        """The line goes dead part way through the request, or before its answer."""
        self.network.seen["drop"] += 1
        url, body = httpx.URL(self._address("moves")), json.dumps(sent)
        request = (
            f"POST {url.path} HTTP/1.1\r\nHost: {url.host}\r\nContent-Length: {len(body)}\r\n"
            f"Authorization: {self.headers['Authorization']}\r\n\r\n{body}"
        ).encode()
        _reader, writer = await asyncio.open_connection(url.host, url.port)
        writer.write(request[: self.rng.choice([None, None, -5, 20])])
        await asyncio.sleep(self.rng.uniform(0, 0.005))
        writer.transport.abort()
        return False

    def _address(self, route):
        return f"{self.rng.choice(self.network.urls)}/api/tables/{self.game.id}/{route}"
