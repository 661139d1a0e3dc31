"""A case for each socket and each of its messages. The clients' own costs are in the figures."""

from contextlib import AsyncExitStack

from benchmarks.costs.routes import TABLE
from benchmarks.costs.world import SPECTATORS
from tests.support.servers.site import brisk_move


async def _gather_crowd(world, stack, path):
    visitor, sockets = world.node.nobody, []
    for _spectator in range(SPECTATORS * world.scale):
        sockets.append(await stack.enter_async_context(visitor.socket(path)))
        await sockets[-1].receive()
    return sockets


async def crowd_arrives(world):
    async def arrive_and_leave():
        async with AsyncExitStack() as stack:
            await _gather_crowd(world, stack, f"/api/tables/{world.watched['id']}/ws?presence=true")

    return arrive_and_leave


async def move_before_a_crowd(world):
    table = await world.ada.create(seats=["me", "me"])
    crowd = await _gather_crowd(world, world.leftovers, f"/api/tables/{table['id']}/ws")

    async def play():
        for _move in range(5):
            await world.ada.move(table)
            for socket in crowd:
                await socket.connection.recv()

    return play


def move_in_a_long_game(query):
    async def prepare(world):
        table = await world.long_table()
        player = world.ada.at(world.node)
        socket = await world.leftovers.enter_async_context(player.watch(table, query))
        seen = await socket.receive()

        async def play():
            await socket.send(ply=seen["ply"], move=brisk_move(seen))
            assert "error" not in await socket.connection.recv()

        return play

    return prepare


async def chat_before_a_crowd(world):
    crowd = await _gather_crowd(world, world.leftovers, "/api/events")

    async def follow_and_hear():
        for socket in crowd:
            await socket.send(follow=f"chat:{world.watched['id']}")
            await socket.receive()
        await world.ada.do(world.watched, "chat", phrase="hello")
        for socket in crowd:
            await socket.receive()

    return follow_and_hear


CASES = {
    f"WS {TABLE}/ws (spectators arrive)": crowd_arrives,
    f"WS {TABLE}/ws (moves before spectators)": move_before_a_crowd,
    f"WS {TABLE}/ws (a move)": move_in_a_long_game(""),
    f"WS {TABLE}/ws (a lean move)": move_in_a_long_game("?lean=true"),
    "WS /api/events (chat before spectators)": chat_before_a_crowd,
}
