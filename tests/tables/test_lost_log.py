"""A log that has lost its end, as after a failover to a standby that was behind."""

import pytest

from tablee.storage.database import GAP
from tablee.storage.schema.tables import events, seats, tables
from tablee.tables.model.events import Moved
from tests.support.servers.site import refusal
from tests.support.servers.tables import logged, under_way


async def lose_events(node, table, count):
    lost = events.c.table_id == table["id"], events.c.version > table["version"] - count
    await node.site.db.write(lambda connection: connection.execute(events.delete().where(*lost)))


async def logged_moves(node, table):
    return [event.move for event in await logged(node, table) if type(event) is Moved]


async def test_no_move_is_written_after_a_gap(node):
    table, ada, ben = await under_way(node)
    move = (await ada.see(table))["legal"][0]
    async with ben.watch(table) as socket:
        await socket.receive()
        await lose_events(node, table, 2)
        assert refusal(await ada.attempt(table, "moves", ply=2, move=move)) == (409, "stale-ply")
        assert (await socket.receive())["ply"] == 0
    assert await logged_moves(node, table) == []
    played = (await ada.move(table))["view"]["moves"]
    await node.stop()
    await node.start()
    assert (await ada.at(node).see(table))["view"]["moves"] == played and len(played) == 1


async def test_nor_an_event_that_is_written_alone(node):
    table, ada, ben = await under_way(node)
    for player in ada, ben:
        table = await player.move(table)
    await lose_events(node, table, 2)
    await ada.do(table, "resign")
    await node.stop()
    await node.start()
    seen = await ben.at(node).see(table)
    assert (seen["ply"], seen["winners"]) == (2, [1])


async def test_watchers_are_put_back_when_the_database_returns(node):
    table, _ada, ben = await under_way(node)
    async with ben.watch(table) as socket:
        await socket.receive()
        await lose_events(node, table, 1)
        node.site.db.announce(GAP, "")
        seen = await socket.receive()
        assert seen["ply"] == 1
        await socket.send(ply=1, move=seen["legal"][0])
        assert (await socket.receive())["ply"] == 2


@pytest.mark.parametrize("next_step", ["a move", "a notice", "a gap"])
async def test_a_log_that_has_grown_back_another_way_is_read_again(two_nodes, next_step):
    first, second = two_nodes
    table, ada, ben = await under_way(first)
    move = (await ada.see(table))["legal"][0]
    async with ada.watch(table) as socket:
        lost = (await socket.receive())["view"]["moves"][1]
        await lose_events(first, table, 1)
        ben = ben.at(second)
        other = next(each for each in (await ben.see(table))["legal"] if each != lost)
        await ben.move(table, other)
        if next_step == "a move":
            await socket.send(ply=2, move=move)
        elif next_step == "a notice":
            await ada.at(second).move(table, move)
        else:
            first.site.db.announce(GAP, "")
        ply = 2 if next_step == "a gap" else 3
        seen = await socket.until(lambda seen: seen["ply"] == ply)
    assert seen["view"]["moves"][1] == other
    assert seen["view"]["moves"] == await logged_moves(first, table)


async def test_a_table_that_is_lost_whole_is_gone(node):
    table, ada, _ben = await under_way(node)
    move = (await ada.see(table))["legal"][0]
    await node.site.db.write(lambda c: [c.execute(t.delete()) for t in (events, seats, tables)])
    assert refusal(await ada.attempt(table, "moves", ply=2, move=move)) == (404, "no-such-table")
    assert refusal(await ada.get(f"/api/tables/{table['id']}")) == (404, "no-such-table")
    assert await logged(node, table) == []


async def test_a_spectator_follows_a_log_that_has_grown_back_another_way(two_nodes):
    first, second = two_nodes
    table, _ada, ben = await under_way(first)
    async with first.nobody.watch(table) as socket:
        lost = (await socket.receive())["view"]["moves"][1]
        await lose_events(first, table, 1)
        ben = ben.at(second)
        other = next(each for each in (await ben.see(table))["legal"] if each != lost)
        await ben.move(table, other)
        first.site.db.announce(GAP, "")
        assert (await socket.receive())["view"]["moves"][1] == other
