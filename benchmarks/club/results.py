"""The server's CPU for one result, while every entrant watches the standings."""

import asyncio
import time
from contextlib import AsyncExitStack

import psutil

from benchmarks.club import pages
from benchmarks.club.night import Club
from benchmarks.load.clients import cpu_seconds

RESULTS = 5
SECONDS_EACH = 6
"""Enough for every reader to have read again. Five of them span one of the pages' own polls."""


async def measure(port: int, server: psutil.Process, entrants: int) -> float:
    """In seconds, less what the same time costs with no result."""
    club = Club(port, entrants)
    # With days for a turn, nobody is called away from the standings.
    await club.announce(3, {"days": 1})
    browsers = [await club.entrant(number) for number in range(entrants)]
    await club.organiser.post(f"{club.path}/start")
    await club.until(lambda seen: seen["round"])
    games = {}
    for browser in browsers:
        for table in (await browser.get("/api/tables")).json()["tables"]:
            games[table["id"]] = browser

    async with AsyncExitStack() as stack:
        for browser in browsers:
            await stack.enter_async_context(pages.standings(browser, club.id, entrants))
        await asyncio.sleep(SECONDS_EACH)
        began, before = time.monotonic(), cpu_seconds([server])
        for id in list(games)[:RESULTS]:
            await games[id].post(f"/api/tables/{id}/resign")
            await asyncio.sleep(SECONDS_EACH)
        busy = cpu_seconds([server])
        await asyncio.sleep(time.monotonic() - began)
        idle = cpu_seconds([server]) - busy
    finished = [each for each in (await club.read())["pairings"] if each["points"]]
    assert len(finished) == RESULTS and max(club.statuses) < 400
    return (busy - before - idle) / RESULTS
