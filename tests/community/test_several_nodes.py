"""Two equal nodes on one PostgreSQL database."""

import asyncio

from sqlalchemy import text

from tests.support.servers.community import accounts, game_between, operator, read, seek
from tests.support.servers.site import refusal, succeeded
from tests.support.servers.tables import ticking
from tests.support.waiting import eventually


async def lobby_shows(client, condition):
    async def look():
        return condition(await read(client, "/api/lobby"))

    await eventually(look)


async def is_closed_with(socket, code):
    await socket.until(lambda message: "error" in message)
    await socket.connection.wait_closed()
    return socket.connection.close_code == code


async def test_the_lobby_is_the_same_everywhere(two_nodes):
    here, there = two_nodes
    ada, ben = await here.guest("Ada"), await there.guest("Ben")
    async with (
        ada.socket("/api/events"),
        ada.at(there).socket("/api/events"),
        ben.socket("/api/events") as stream,
    ):
        await lobby_shows(ben, lambda room: room["online"] == 2)
        await stream.send(follow="lobby")
        table = await ada.create(public=True)
        while not (room := await read(ben, "/api/lobby"))["open"]:
            await stream.until(lambda event: event["type"] == "lobby")
        assert (room["open"][0]["id"], room["online"]) == (table["id"], 2)


async def test_the_players_of_a_node_that_went_silent_are_offline_until_it_is_back(
    two_nodes, clock
):
    here, there = two_nodes
    async with (await there.guest("Ada")).socket("/api/events"):
        await lobby_shows(here.nobody, lambda room: room["online"] == 1)
        await there.site.node._background.stop()

        async def gone():
            return (await read(here.nobody, "/api/lobby"))["online"] == 0

        await ticking(clock, gone)
        await there.site.node.beat()
        await there.site.node.presence.site_changes.flush_batch()
        await lobby_shows(here.nobody, lambda room: room["online"] == 1)


async def test_quick_match_seats_each_seeker_once(two_nodes):
    crowd = [await two_nodes[number % 2].guest(f"Guest {number}") for number in range(8)]
    await asyncio.gather(*map(seek, crowd))
    tables = [(await read(each, "/api/tables"))["tables"] for each in crowd]
    assert [len(theirs) for theirs in tables] == [1] * 8
    assert len({theirs[0]["id"] for theirs in tables}) == 4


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


async def test_games_that_end_at_once_on_two_nodes_all_count_once(two_nodes):
    here, there = two_nodes
    ada, ben = await accounts(here, "Ada", "Ben")
    tables = [await game_between(*pair, rated=True) for pair in [(ada, ben), (ben, ada)] * 2]
    await asyncio.gather(
        *(ben.at(node).do(table, "resign") for table in tables for node in two_nodes)
    )
    profile = await read(ada.at(there), f"/api/players/{ada.id}")
    ratings = [rating for _time, rating in profile["charts"]["lost-cities"]]
    assert len(ratings) == 5
    assert ratings == sorted(set(ratings))
    assert profile["standings"][0]["wins"] == profile["rivals"][0]["wins"] == 4


async def test_a_ban_or_a_sign_out_closes_sockets_on_the_other_node(two_nodes):
    here, there = two_nodes
    ada, ben = await there.guest("Ada"), await there.guest("Ben")
    table = await game_between(ada, ben)
    async with ada.watch(table) as hers, ben.watch(table) as his:
        await hers.receive()
        await operator(here).ban("Ada")
        assert await is_closed_with(hers, 4403)
        assert refusal(await ada.get("/api/me")) == (403, "banned")
        assert (await his.until(lambda seen: seen["status"] == "over"))["winners"] == [1]

        succeeded(await ben.at(here).request("DELETE", "/api/sessions"))
        assert await is_closed_with(his, 4401)
        assert refusal(await ben.get("/api/me")) == (401, "unauthenticated")
    await operator(here).unban("Ada")
    succeeded(await ada.get("/api/me"))


async def test_a_node_that_missed_the_notice_of_a_ban_catches_up(start_node, postgres_url):
    node = await start_node(database=postgres_url)
    ada, ben = await node.guest("Ada"), await node.guest("Ben")

    def ban_silently(connection):
        connection.execute(text("UPDATE players SET banned = true WHERE name = 'Ada'"))

    def cut_the_listener(connection):
        listener = "query LIKE 'SELECT pg_notify%' OR query LIKE 'LISTEN%'"
        ours = f"FROM pg_stat_activity WHERE datname = current_database() AND ({listener})"
        assert connection.execute(text(f"SELECT pg_terminate_backend(pid) {ours}")).all()

    async with ada.socket("/api/events") as hers, ben.socket("/api/events") as his:
        await hers.receive(), await his.receive()
        await node.site.db.write(ban_silently)
        await node.site.db.write(cut_the_listener)
        assert await is_closed_with(hers, 4403)
        assert await his.receive() == {"type": "sync"}
    assert refusal(await ada.get("/api/me")) == (403, "banned")
