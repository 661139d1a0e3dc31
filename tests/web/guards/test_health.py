"""`/healthz` says what a move would get."""

import asyncio
import resource
import sys

import pytest

from tablee.web.guards import probes
from tests.support.servers.site import Client, http_client

NO_ROOM_FOR_EVENTS = {
    "sqlite": [
        "CREATE TRIGGER no_room BEFORE INSERT ON events BEGIN SELECT length(zeroblob(2e9)); END",
        "DROP TRIGGER no_room",
    ],
    "postgresql": [
        "CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN RAISE disk_full; END$$",
        "CREATE TRIGGER no_room BEFORE INSERT ON events FOR EACH ROW EXECUTE FUNCTION fail()",
        "DROP TRIGGER no_room ON events",
    ],
}


async def health(client):
    return (await client.get("/healthz")).status_code


async def first_move(client, table):
    return (await client.attempt(table, "moves", ply=0, move=table["legal"][0])).status_code


@pytest.mark.skipif(sys.platform != "linux", reason="It uses Linux's prlimit.")
async def test_they_agree_from_the_moment_that_a_disk_is_full(start_server):
    server = start_server()
    async with http_client(server.url) as http:
        ada = await Client(http).guest("Ada")
        table = await ada.create(seats=["me", "me"])
        limits = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (0, limits[1]))
        assert [await health(ada), await first_move(ada, table), await health(ada)] == [503] * 3
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, limits)
        assert [await health(ada), await first_move(ada, table)] == [200] * 2


async def test_and_when_there_is_room_for_a_heartbeat_but_not_for_a_move(node):
    ada = await node.guest("Ada")
    table = await ada.create(seats=["me", "me"])
    *filling, freeing = NO_ROOM_FOR_EVENTS["postgresql" if node.site.db.shared else "sqlite"]
    await node.site.db.write(lambda connection: list(map(connection.exec_driver_sql, filling)))
    await node.site.node.beat()
    assert [await first_move(ada, table), await health(ada), await health(ada)] == [503] * 3
    await node.site.db.write(lambda connection: connection.exec_driver_sql(freeing))
    assert [await health(ada), await first_move(ada, table)] == [200] * 2


async def test_a_flood_of_probes_shares_its_writes(sqlite_node, monkeypatch):
    monkeypatch.setattr(probes, "SECONDS_BETWEEN_CHECKS", 1.5)
    node, beats = sqlite_node.site.node, []
    monkeypatch.setattr(node, "beat", lambda beat=node.beat: beats.append(1) or beat())

    async def probe_twice():
        return [await health(sqlite_node.nobody), await health(sqlite_node.nobody)]

    await health(sqlite_node.nobody)
    assert await asyncio.gather(*(probe_twice() for _prober in range(10))) == [[200, 200]] * 10
    assert len(beats) == 3
