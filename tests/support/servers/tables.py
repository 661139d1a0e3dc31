"""Tables in a known situation, reached through the public routes."""

from sqlalchemy import select

from tablee.storage.schema.tables import events
from tablee.tables.model.events import read_event
from tests.support.servers.site import brisk_move
from tests.support.waiting import eventually

NAMES = ("Ada", "Ben", "Cléo", "Dan")


async def sit_down(node, count=2, **details):
    """A table that has just started, then its players in seat order."""
    players = [await node.guest(name) for name in NAMES[:count]]
    game = "lost-cities" if count == 2 else "time-splicers"
    details = {"game": game, "seats": ["me", *["open"] * (count - 1)]} | details
    table = await players[0].create(**details)
    for player in players[1:]:
        table = await player.do(table, "join")
    return table, *players


async def play_turn(player, table):
    """All the moves of the player's turn."""
    seen = await player.see(table)
    seat = seen["turn"]
    while seen["legal"] and seen["turn"] == seat:
        seen = await player.do(table, "moves", ply=seen["ply"], move=brisk_move(seen))
    return seen


async def under_way(node, count=2, **details):
    """Like `sit_down`, once everyone has had a turn."""
    table, *players = await sit_down(node, count, **details)
    for player in players:
        table = await play_turn(player, table)
    return table, *players


async def play_to_the_end(player, table):
    async with player.watch(table) as socket:
        while (seen := await socket.receive())["status"] == "playing":
            if seen["legal"]:
                await socket.send(ply=seen["ply"], move=brisk_move(seen))
    return seen


async def seen_when(player, table, condition):
    async def look():
        seen = await player.see(table)
        return seen if condition(seen) else None

    return await eventually(look)


async def logged(node, table):
    """The table's events as they are stored."""
    query = select(events.c.data).where(events.c.table_id == table["id"]).order_by(events.c.version)
    stored = await node.site.db.read(lambda connection: connection.scalars(query).all())
    return [read_event(data) for data in stored]


async def ticking(clock, condition):
    """Let the seconds pass until something is true."""

    def tick():
        clock.advance(1)
        return condition()

    return await eventually(tick)
