"""A move made on one node while a socket opens on another reaches that socket."""

from tests.support.servers.tables import sit_down
from tests.support.waiting import eventually


async def test_a_move_made_while_a_socket_opens_on_another_node_reaches_it(two_nodes, monkeypatch):
    first, second = two_nodes
    table, ada, ben = await sit_down(first)

    async def move_meanwhile(live):
        moved = await ada.move(table)
        await eventually(lambda: live.freshness.announced == moved["version"])

    monkeypatch.setattr(second.site.tables.contacts, "look_up", move_meanwhile)
    async with ben.at(second).watch(table) as socket:
        assert (await socket.until(lambda seen: seen["ply"] == 1))["legal"]
