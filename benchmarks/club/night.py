"""A Swiss of Lost Cities on phones, with spectators at its first table and a crowd in the lobby.

Every browser starts with an empty cache. People move in about a second, which is several times as
fast as real ones, go back to the standings after a game, and wait there to be called.
"""

import asyncio
import json
import random
import statistics
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Coroutine
from typing import Any

from benchmarks.club import pages
from benchmarks.club.browser import Browser

ARRIVALS_A_SECOND = 40
BREAK_SECONDS = 10
MOVES_A_REMARK = 10


class Club:
    """A tournament, its organiser, and the browsers that come to it."""

    def __init__(self, port: int, entrants: int) -> None:
        self.port, self.entrants = port, entrants
        self.statuses: Counter[int] = Counter()
        self.organiser = self.browser()

    def browser(self) -> Browser:
        return Browser(self.port, self.statuses)

    async def announce(self, rounds: int, pace: dict[str, int]) -> None:
        account = {"name": "Organiser", "password": "a long password"}
        self.organiser.token = (await self.organiser.post("/api/accounts", account))["token"]
        plan = {"name": "Club night", "game": "lost-cities", "format": "swiss", "pace": pace}
        plan |= {"rounds": rounds, "pause": BREAK_SECONDS}
        self.id = (await self.organiser.post("/api/tournaments", plan))["id"]
        self.path = f"/api/tournaments/{self.id}"

    async def guest(self, name: str) -> Browser:
        browser = self.browser()
        browser.token = (await browser.post("/api/guests", {"name": name}))["token"]
        return browser

    async def entrant(self, number: int) -> Browser:
        browser = await self.guest(f"Player {number}")
        await browser.load(f"/tournaments/{self.id}")
        await browser.post(f"{self.path}/join")
        return browser

    async def read(self) -> dict[str, Any]:
        return (await self.organiser.get(self.path)).json()

    async def until(self, condition: Callable[[dict[str, Any]], object]) -> None:
        while True:
            if condition(await self.read()):
                return
            await asyncio.sleep(0.5)


class Night:
    def __init__(self, port: int, entrants: int, rounds: int, spectators: int, idlers: int) -> None:
        self._club = Club(port, entrants)
        self._rounds, self._spectators, self._idlers = rounds, spectators, idlers
        self._starts: list[float] = []
        self._seatings: list[list[float]] = [[] for _round in range(rounds)]
        self._delays: list[float] = []
        loop = asyncio.get_running_loop()
        self._first_tables = [loop.create_future() for _round in range(rounds)]

    async def measure(self) -> dict[str, float]:
        """A run's figures, by their units."""
        club = self._club
        await club.announce(self._rounds, {"bank": 300, "increment": 10})
        people = [self._idle(number) for number in range(self._idlers)]
        people += [self._watch() for _number in range(self._spectators)]
        people += [self._play(number) for number in range(club.entrants)]
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(person) async for person in _arriving(people)]
            await club.until(lambda seen: seen["entrants"] == club.entrants)
            await asyncio.sleep(3)
            ended = await self._organise()
            for task in tasks:
                task.cancel()
        seated = [
            max(each) - start for each, start in zip(self._seatings, self._starts, strict=True)
        ]
        tables = [each["table"] for each in ended["pairings"] if len(each["players"]) > 1]
        games = [(await club.organiser.get(f"/api/tables/{id}")).json() for id in tables]
        cuts = statistics.quantiles(self._delays, n=100)
        return {
            "requests": club.statuses.total(),
            "refused": sum(count for status, count in club.statuses.items() if status >= 400),
            "games forfeited": sum(not _was_played_out(game) for game in games),
            **{f"s to seat round {number}": took for number, took in enumerate(seated, 1)},
            "moves": len(self._delays),
            "ms a move, median": 1000 * cuts[49],
            "ms a move, p99": 1000 * cuts[98],
        }

    async def _organise(self) -> dict[str, Any]:
        """A round starts at the organiser's click, or when the countdown reaches zero."""
        club, start = self._club, time.monotonic()
        await club.organiser.post(f"{club.path}/start")
        while (seen := await club.read())["status"] != "over":
            if seen["next_round_in"]:
                start = time.monotonic() + seen["next_round_in"] / 1000
            if seen["round"] > len(self._starts):
                self._starts.append(start)
                first = next(each for each in seen["pairings"] if each["round"] == seen["round"])
                self._first_tables[seen["round"] - 1].set_result(first["table"])
            await asyncio.sleep(2)
        return seen

    async def _idle(self, number: int) -> None:
        club = self._club
        browser = await club.guest(f"Idler {number}") if number % 2 else club.browser()
        async with pages.lobby(browser):
            await asyncio.Future()

    async def _watch(self) -> None:
        club, browser = self._club, self._club.browser()
        for first_table in self._first_tables:
            async with pages.standings(browser, club.id, club.entrants):
                id = await asyncio.shield(first_table)
                await asyncio.sleep(random.uniform(2, 12))
            async with pages.table(browser, id) as changes:
                async for table in changes:
                    if table["status"] != "playing":
                        break

    async def _play(self, number: int) -> None:
        club, browser = self._club, await self._club.entrant(number)
        for seatings, first_table in zip(self._seatings, self._first_tables, strict=True):
            async with pages.standings(browser, club.id, club.entrants) as page:
                id = await page.summons
            async with pages.table(browser, id) as changes:
                first = await anext(changes)
                seatings.append(time.monotonic())
                await self._play_out(browser, first, changes, first_table)
            await asyncio.sleep(random.uniform(1, 4))
        async with pages.standings(browser, club.id, club.entrants):
            await asyncio.Future()

    async def _play_out(
        self,
        browser: Browser,
        table: pages.Event,
        changes: AsyncIterator[pages.Event],
        first_table: asyncio.Future[str],
    ) -> None:
        tempo = random.Random(table["id"]).uniform(0.6, 1.4)
        while table["status"] == "playing":
            if not (legal := [move for move in table["legal"] if move.endswith("deck")]):
                table = await anext(changes)
                continue
            ply = table["ply"]
            if ply % MOVES_A_REMARK == 9 and await asyncio.shield(first_table) == table["id"]:
                await browser.post(f"/api/tables/{table['id']}/chat", {"phrase": "nice"})
            await asyncio.sleep(tempo * random.uniform(0.5, 1.5))
            sent = time.perf_counter()
            await table["socket"].send(json.dumps({"ply": ply, "move": random.choice(legal)}))
            while table["ply"] == ply and table["status"] == "playing":
                table = await anext(changes)
            self._delays.append(time.perf_counter() - sent)


def _was_played_out(table: pages.Event) -> bool:
    return table.get("status") == "over" and not any(seat["left"] for seat in table["seats"])


async def _arriving(people: list[Coroutine[Any, Any, None]]) -> AsyncIterator[Coroutine]:
    random.shuffle(people)
    for person in people:
        yield person
        await asyncio.sleep(1 / ARRIVALS_A_SECOND)
