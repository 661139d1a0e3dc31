"""A player's event stream: slow readers, bad requests, and events from another node."""

from tablee.community.social.streams import MAX_PENDING, SYNC, Stream, StreamEvent
from tablee.web.community.social.stream import MAX_TOPICS
from tests.support.servers.community import (
    game_between,
    read,
    seek,
)


async def test_a_reader_who_falls_behind_is_told_to_read_everything():
    stream = Stream()
    await stream.take()
    for number in range(10 * MAX_PENDING):
        stream.put(StreamEvent("turn", str(number)))
    events = await stream.take()
    assert events[0] == SYNC
    assert len(events) <= MAX_PENDING


async def test_the_stream_survives_bad_requests(sqlite_node):
    ada = await sqlite_node.guest("Ada")
    async with sqlite_node.nobody.socket("/api/events") as stream:
        await stream.receive()
        for bad in "", "[", b"\xff", '{"follow": "\\ud800"}', f'{{"follow": "player:{ada.id}"}}':
            await stream.connection.send(bad)
            assert (await stream.receive())["error"] == "malformed"
        for number in range(MAX_TOPICS + 1):
            await stream.send(follow=f"chat:{number}")
            answer = await stream.receive()
        assert answer["error"] == "too-many-topics"


async def test_a_match_turns_and_chat_reach_the_other_node(two_nodes):
    here, there = two_nodes
    ada, ben = await here.guest("Ada"), await there.guest("Ben")
    async with ben.socket("/api/events") as stream:
        await stream.receive()
        await seek(ben)
        table = {"id": (await seek(ada))["table"]}
        assert await stream.receive() == {"type": "table", "table": table["id"]}
        if (await ada.see(table))["legal"]:
            await ada.move(table)
        assert await stream.receive() == {"type": "turn", "table": table["id"]}

        await stream.send(follow=f"chat:{table['id']}")
        await stream.receive()
        await ada.do(table, "chat", text="Hi")
        assert await stream.receive() == {"type": "chat", "table": table["id"]}
        assert (await read(ben, f"/api/tables/{table['id']}/chat"))["lines"][0]["text"] == "Hi"


async def test_a_turn_whose_notice_is_lost_is_made_up_for(two_nodes):
    here, there = two_nodes
    ada, ben = await here.guest("Ada"), await there.guest("Ben")
    table = await game_between(ada, ben)
    async with ben.socket("/api/events") as stream, ben.watch(table) as socket:
        await stream.receive(), await socket.receive()
        await here.site.db._notices._hang_up()
        moved = await ada.move(table)
        await stream.until(lambda event: event["type"] in ("sync", "turn"))
        await socket.until(lambda seen: seen["ply"] == moved["ply"])
