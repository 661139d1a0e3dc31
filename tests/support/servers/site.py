"""A whole site inside the test's own event loop, and people who use it over real sockets."""

import asyncio
import json
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext

import httpx
from fastapi.routing import iter_route_contexts
from websockets.asyncio.client import connect

from tablee.web.serving.server import Server, listen
from tablee.web.settings import Settings
from tablee.web.site import Site

PATIENCE = 60


class TableSocket:
    def __init__(self, connection):
        self.connection = connection

    async def send(self, **message):
        await self.connection.send(json.dumps(message))

    async def receive(self):
        return json.loads(await asyncio.wait_for(self.connection.recv(), PATIENCE))

    async def until(self, condition):
        """The first message that meets the condition."""
        while not condition(message := await self.receive()):
            pass
        return message


class Client:
    """Someone with a token, or nobody. `get` and `post` give responses; the rest expect success."""

    def __init__(self, http, token=None, id=None, name=None):
        self.http, self.token, self.id, self.name = http, token, id, name
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    def at(self, node):
        """The same person, through another node or after a restart."""
        return Client(node.http, self.token, self.id, self.name)

    async def request(self, method, path, body=None, headers=None, **details):
        headers = self.headers | (headers or {})
        response = await self.http.request(method, path, json=body, headers=headers, **details)
        # The connection pool is shared, and must not pass one person's cookie to the next.
        self.http.cookies.clear()
        return response

    async def get(self, path, **details):
        return await self.request("GET", path, **details)

    async def post(self, path, body=None, **details):
        return await self.request("POST", path, body, **details)

    async def guest(self, name):
        made = succeeded(await self.post("/api/guests", {"name": name}))
        return Client(self.http, made["token"], made["id"], made["name"])

    async def create(self, game="lost-cities", seats=("me", "open"), **more):
        return succeeded(await self.post("/api/tables", {"game": game, "seats": seats, **more}))

    async def see(self, table):
        return succeeded(await self.get(f"/api/tables/{table['id']}"))

    async def attempt(self, table, action, **body):
        return await self.post(f"/api/tables/{table['id']}/{action}", body or None)

    async def do(self, table, action, **body):
        return succeeded(await self.attempt(table, action, **body))

    async def move(self, table, move=None):
        """Make a move, by default one that brings the game nearer to its end."""
        seen = await self.see(table)
        return await self.do(table, "moves", ply=seen["ply"], move=move or brisk_move(seen))

    @asynccontextmanager
    async def socket(self, path):
        address = str(self.http.base_url.join(path)).replace("http", "ws", 1)
        async with connect(address, additional_headers=self.headers, proxy=None) as connection:
            yield TableSocket(connection)

    def watch(self, table, query=""):
        return self.socket(f"/api/tables/{table['id']}/ws{query}")


def succeeded(response):
    assert response.status_code == 200, response.text
    return response.json()


def refusal(response):
    """The status and code of an error."""
    assert set(response.json()) == {"error", "message"}, response.text
    return response.status_code, response.json()["error"]


def brisk_move(table):
    legal = table["legal"]
    return next((move for move in legal if move == "end" or move.endswith("deck")), legal[0])


def http_client(url):
    return httpx.AsyncClient(base_url=url, timeout=PATIENCE, trust_env=False, verify=False)


class Node:
    """`site` and `app` are the running objects; `nobody` is a client without a token."""

    def __init__(self, clock, **settings):
        self.clock = clock
        self.settings = {"bot_pause": 0, "bot_workers": 0, "rate_limits": False} | settings
        self._stack = AsyncExitStack()

    async def start(self):
        listener = self._stack.enter_context(listen("127.0.0.1", self.settings.get("port", 0)))
        self.settings["port"] = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.settings['port']}"
        self.site = Site(Settings(**self.settings), self.clock)
        server = Server(self.site)
        server.capture_signals = nullcontext
        self.app = server.config.app
        await self._stack.enter_async_context(self.site.running())
        serving = asyncio.create_task(server.serve([listener]))

        async def shut_down():
            server.should_exit = True
            await serving

        self._stack.push_async_callback(shut_down)
        self.http = await self._stack.enter_async_context(http_client(self.url))
        self.nobody = Client(self.http)
        return self

    def routes(self):
        """All that it serves, as `METHOD PATH`."""
        return {
            f"{method} {route.path}"
            for route in iter_route_contexts(self.app.routes)
            for method in route.methods or ["WS"]
            if method != "HEAD"
        }

    async def stop(self):
        await self._stack.aclose()

    async def guest(self, name):
        return await self.nobody.guest(name)
