"""Following others, hiding from them, and listening to the event stream."""

from contextlib import asynccontextmanager

from tests.support.servers.site import succeeded


async def follow(player, other):
    succeeded(await player.request("PUT", f"/api/friends/{other.id}"))


async def choose(player, **privacy):
    return succeeded(await player.request("PATCH", "/api/me/privacy", privacy))


@asynccontextmanager
async def following(client, *topics):
    """An event stream, past the first events of these topics."""
    async with client.socket("/api/events") as stream:
        for topic in topics:
            await stream.send(follow=topic)
        await events_so_far(stream)
        yield stream


async def events_so_far(stream):
    """All that the server has for this stream, up to a marker that it is asked to send."""
    await stream.send(follow="tournament:marker")
    events = []
    while (event := await stream.receive()).get("tournament") != "marker":
        events.append(event)
    return events
