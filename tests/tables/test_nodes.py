"""Tables served by several nodes: races, lost notices and a node's death."""

import asyncio

import psycopg
from sqlalchemy import text

from tablee.runtime.node import BEAT
from tablee.storage import postgres_notices
from tablee.storage.errors import StorageUnavailable
from tablee.tables.live.scheduler import TAKEOVER_DELAY
from tablee.tables.model.events import Left, Moved
from tests.support.servers.site import refusal
from tests.support.servers.tables import logged, play_to_the_end, sit_down, ticking, under_way
from tests.support.waiting import eventually


def deafen(node):
    node.site.db._deliver = lambda _channel, _payload: None


def kill(node):
    """From now on it neither writes nor speaks."""

    async def dead(_work):
        raise StorageUnavailable("this node is dead")

    db = node.site.db
    db.write = db.write_one_statement = db.append = dead
    db.broadcast = lambda _channel, _payload: None


async def test_players_on_different_nodes_play_a_whole_game(two_nodes):
    first, second = two_nodes
    table, ada, ben = await sit_down(first)
    ends = await asyncio.gather(play_to_the_end(ada, table), play_to_the_end(ben.at(second), table))
    assert ends[0]["status"] == "over"
    assert ends[0]["view"]["moves"] == ends[1]["view"]["moves"]


async def test_of_moves_that_race_across_nodes_one_wins_at_each_table(two_nodes):
    ada = await two_nodes[0].guest("Ada")
    opened = [await ada.create(seats=["me", "me"]) for _ in range(6)]

    async def race(table):
        await ada.at(two_nodes[1]).see(table)
        answers = await asyncio.gather(
            *(
                ada.at(node).attempt(table, "moves", ply=0, move=move)
                for node, move in zip(two_nodes, table["legal"], strict=False)
            )
        )
        assert sorted(answer.status_code for answer in answers) == [200, 409]
        winner = table["legal"][answers[1].status_code == 200]
        for node in two_nodes:
            assert (await ada.at(node).see(table))["view"]["moves"] == [winner]

    await asyncio.gather(*map(race, opened))


async def test_a_node_that_hears_nothing_still_answers_from_the_log(two_nodes):
    first, second = two_nodes
    table, ada, ben = await sit_down(first)
    far_ada, far_ben = ada.at(second), ben.at(second)
    legal = (await far_ada.see(table))["legal"]
    deafen(second)
    await ada.move(table, legal[0])
    assert refusal(await far_ada.attempt(table, "moves", ply=0, move=legal[1])) == (
        409,
        "stale-ply",
    )
    await ben.move(table)
    move = (await ada.see(table))["legal"][0]
    assert (await far_ada.do(table, "moves", ply=2, move=move))["ply"] == 3
    await ben.move(table)
    assert (await far_ben.see(table))["ply"] == 4


async def test_watchers_catch_up_after_a_gap_in_the_notices(two_nodes):
    first, second = two_nodes
    table, ada, ben = await sit_down(first)
    cut = text(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
        "WHERE datname = current_database() AND pid <> pg_backend_pid()"
    )
    async with ben.at(second).watch(table) as socket:
        await socket.receive()
        deafen(second)
        await ada.move(table)
        await first.site.db.write(lambda connection: connection.execute(cut))
        catching_up = asyncio.create_task(socket.receive())
        await ticking(second.clock, catching_up.done)
        assert catching_up.result()["ply"] == 1


async def test_a_flag_seen_by_both_nodes_ends_the_game_once(two_nodes, clock):
    endings = []
    table, ada, _ben = await under_way(two_nodes[0], pace={"bank": 60})
    for node in two_nodes:
        node.site.tables.hooks.ended.append(lambda _connection, table: endings.append(table.id))
        node.site.tables.scheduler.schedule(await node.site.tables.get(table["id"]))
    async with ada.watch(table) as near, ada.at(two_nodes[1]).watch(table) as far:
        clock.advance(60)
        for socket in (near, far):
            assert (await socket.until(lambda seen: seen["winners"]))["winners"] == [1]
    assert endings == [table["id"]]
    assert sum(type(event) is Left for event in await logged(two_nodes[0], table)) == 1


async def test_a_bot_that_both_nodes_think_for_moves_once(start_node, postgres_url, clock):
    nodes = [await start_node(database=postgres_url, bot_pause=0.5) for _ in range(2)]
    ada = await nodes[0].guest("Ada")
    table = await ada.create(seats=["bot:random", "me"])
    lives = [await node.site.tables.get(table["id"]) for node in nodes]
    for node, live in zip(nodes, lives, strict=True):
        node.site.tables.scheduler.schedule(live)
    await asyncio.sleep(0)
    clock.advance(0.5)
    await eventually(lambda: not any(live.bot_position for live in lives))
    assert sum(type(event) is Moved for event in await logged(nodes[0], table)) == 1


async def test_the_others_take_up_a_dead_nodes_bots_and_forget_its_players(
    start_node, postgres_url, clock
):
    dying = await start_node(database=postgres_url, bot_pause=2)
    survivor = await start_node(database=postgres_url)
    ada = await dying.guest("Ada")
    table = await ada.create(seats=["me", "bot:random"])
    async with ada.watch(table), survivor.nobody.watch(table, "?presence=true") as socket:
        await socket.until(lambda seen: seen["seats"][0]["connected"])
        await ada.move(table)
        kill(dying)
        clock.advance(TAKEOVER_DELAY)
        await socket.until(lambda seen: seen["ply"] == 2)
        assert TAKEOVER_DELAY + BEAT < 5

        async def absent():
            return not (await survivor.nobody.see(table))["seats"][0]["connected"]

        await ticking(clock, absent)


async def test_a_move_whose_notice_died_with_its_node_still_reaches_the_watchers(two_nodes, clock):
    dying, survivor = two_nodes
    table, ada, ben = await sit_down(dying)
    await survivor.site.node.beat()
    async with ben.at(survivor).watch(table) as socket:
        await socket.receive()
        dying.site.db.broadcast = lambda _channel, _payload: None
        await ada.move(table)
        kill(dying)
        catching_up = asyncio.create_task(socket.receive())
        await ticking(clock, catching_up.done)
        assert catching_up.result()["ply"] == 1


async def test_no_commit_of_a_node_has_a_notify(two_nodes):
    """Notices are sent in order, so the last proves that none is on its way."""
    first, second = two_nodes
    senders = []
    listener = await psycopg.AsyncConnection.connect(first.settings["database"], autocommit=True)
    listener.add_notify_handler(lambda notice: senders.append(notice.pid))
    await listener.execute(f"LISTEN {postgres_notices.CHANNEL}")
    table, ada, ben = await under_way(first)
    await ben.at(second).do(table, "resign")
    await ada.do(table, "chat", phrase="hello")
    await listener.execute(f"NOTIFY {postgres_notices.CHANNEL}, 'last'")
    assert listener.info.backend_pid in senders
    for_notices = {node.site.db._notices._connection.info.backend_pid for node in two_nodes}
    assert set(senders) - {listener.info.backend_pid} == for_notices
    await listener.close()
