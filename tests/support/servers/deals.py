"""The deal of the day, against an expert that needs no worker."""

import random
from contextlib import contextmanager
from unittest.mock import patch

from tablee.community.deals.daily import closing_time
from tablee.community.results.days import day_of
from tablee.tables.thinking.bot_service import BotMove, BotService
from tablee.tables.thinking.pool import WorkerPool
from tests.support.servers.community import read
from tests.support.servers.site import succeeded
from tests.support.waiting import eventually


@contextmanager
def quick_expert():
    """In this context, the daily expert makes its first legal move that draws from the deck."""

    async def move(_service, _game, view, *_more):
        return BotMove(next(move for move in view.legal if move.endswith("deck")))

    with (
        patch.object(BotService, "move_without_stand_in", move),
        patch.object(WorkerPool, "can_play", return_value=True),
    ):
        yield


async def begin(player):
    return succeeded(await player.post("/api/daily/play"))


async def play_out(player, table, style=0):
    """Finish a game of Lost Cities. The same `style` makes the same moves with the same cards."""
    choose, answered = random.Random(style).choice, None
    async with player.watch(table) as socket:
        while (seen := await socket.receive())["status"] == "playing":
            if seen["legal"] and seen["ply"] != answered:
                answered = seen["ply"]
                brisk = [move for move in seen["legal"] if move.endswith("deck")]
                await socket.send(ply=answered, move=choose(brisk))
    return seen


async def play_daily(player, style=0):
    return await play_out(player, await begin(player), style)


async def close_the_day(node):
    """Go on to the moment at which today's deal closes. Return the path of that day."""
    clock, today = node.clock, await read(node.nobody, "/api/daily")
    clock.advance(closing_time(day_of(clock.now())) - clock.now())
    path = f"/api/daily?day={today['day']}"
    await until_closed(node, path)
    return path


async def until_closed(node, path):
    async def closed():
        return (await read(node.nobody, path))["closed"]

    await eventually(closed)
