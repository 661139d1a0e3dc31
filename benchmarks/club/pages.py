"""What each page's scripts ask of the site, and when. Keep the waits as the scripts have them."""

import asyncio
import json
import random
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any

from benchmarks.club.browser import Browser

Event = dict[str, Any]


class Page:
    """What all pages do: learn who the visitor is, listen for events, and read the inbox."""

    def __init__(self, browser: Browser, tasks: asyncio.TaskGroup, path: str) -> None:
        self.browser = browser
        self.summons: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        """The table that a tournament's round calls the visitor to."""
        self._path = path
        self._group = tasks
        self._tasks: list[asyncio.Task[Any]] = []
        self._listeners: list[Callable[[Event], None]] = []

    def run(self, work: Coroutine[Any, Any, Any]) -> None:
        self._tasks.append(self._group.create_task(work))

    def leave(self) -> None:
        for task in self._tasks:
            task.cancel()

    def refresh(
        self,
        read: Callable[[], Awaitable[object]],
        when: Callable[[Event], bool],
        rest: float = 0,
        poll: float | None = None,
    ) -> None:
        """As `refresher` in stream.js: one read at a time, and one more if asked meanwhile."""
        asked = asyncio.Event()
        self._listeners.append(lambda event: asked.set() if when(event) else None)

        async def keep_reading() -> None:
            while await asked.wait():
                asked.clear()
                await read()
                await asyncio.sleep(rest)

        async def keep_asking() -> None:
            while True:
                await asyncio.sleep(poll)
                asked.set()

        self.run(keep_reading())
        if poll:
            self.run(keep_asking())

    async def listen(self, *topics: str) -> None:
        if (await self.browser.get("/visitor.json")).json()["player"]:
            topics += ("inbox",)
            self.refresh(self._read_inbox, self._is_for_inbox, rest=0.3)
        socket = await self.browser.socket("/api/events")
        try:
            await socket.recv()
            for topic in topics:
                await socket.send(json.dumps({"follow": topic}))
            async for message in socket:
                event = json.loads(message)
                for listener in self._listeners:
                    listener(event)
            raise ConnectionError("The server closed a stream of events.")
        finally:
            socket.transport.close()

    def _is_for_inbox(self, event: Event) -> bool:
        here = f"/t/{event.get('table')}" == self._path
        return event["type"] in ("sync", "challenge", "table", "turn", "inbox") and not here

    async def _read_inbox(self) -> None:
        for entry in (await self.browser.get("/parts/inbox")).json()["entries"]:
            if entry["summons"] and f"/t/{entry['id']}" != self._path and not self.summons.done():
                self.summons.set_result(entry["id"])


@asynccontextmanager
async def opened(browser: Browser, path: str, *topics: str) -> AsyncIterator[Page]:
    pictures = await browser.load(path)
    async with asyncio.TaskGroup() as tasks:
        page = Page(browser, tasks, path)
        page.run(browser.get_all(pictures))
        page.run(page.listen(*topics))
        try:
            yield page
        finally:
            page.leave()


def _is(kind: str) -> Callable[[Event], bool]:
    return lambda event: event["type"] in (kind, "sync")


def _lobby_changed(event: Event) -> bool:
    """An event that brings the number online needs no read."""
    return event["type"] == "lobby" and "online" not in event


@asynccontextmanager
async def standings(browser: Browser, id: str, entrants: int) -> AsyncIterator[Page]:
    """As tournaments/live.js."""

    async def read() -> None:
        await asyncio.sleep(random.random() * 0.008 * entrants)
        await browser.get(f"/parts/tournaments/{id}")

    async with opened(browser, f"/tournaments/{id}", f"tournament:{id}") as page:
        page.refresh(read, _is("tournament"), rest=0.5 + 0.01 * entrants, poll=30)
        yield page


@asynccontextmanager
async def lobby(browser: Browser) -> AsyncIterator[Page]:
    """As lobby.js and friends.js."""
    async with opened(browser, "/lobby", "lobby", "friends") as page:
        page.refresh(lambda: browser.get("/parts/lobby"), _lobby_changed, rest=1)
        page.refresh(lambda: browser.get("/parts/friends?online_only=1"), _is("friends"), rest=3)
        yield page


@asynccontextmanager
async def table(browser: Browser, id: str) -> AsyncIterator[AsyncIterator[Event]]:
    """As table/main.js and chat.js. Gives the table after each change, less its view."""
    path = f"/api/tables/{id}"
    async with opened(browser, f"/t/{id}", f"lines:{id}") as page:
        page.refresh(lambda: browser.get(f"{path}/chat"), _is("chat"))
        socket = await browser.socket(f"{path}/ws?presence=true&lean=true")

        async def changes() -> AsyncIterator[Event]:
            shown: Event = {"socket": socket}
            async for message in socket:
                if "error" in (news := json.loads(message)):
                    raise RuntimeError(f"A table's socket was refused: {news}")
                shown |= news
                if "ply" in news and shown["seat"] is not None and shown["status"] == "playing":
                    page.run(browser.get(f"{path}/previews"))
                yield shown
            raise ConnectionError("The server closed a table's socket.")

        try:
            yield changes()
        finally:
            socket.transport.close()
