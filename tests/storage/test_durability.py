"""PostgreSQL answers only once a write is on disk, whatever its own default."""

import asyncio

import pytest
from sqlalchemy import make_url

from tablee.storage.postgres_connection import connect
from tests.storage.test_postgres_connection import answer, first_value
from tests.support.databases.pgbouncer import pgbouncer
from tests.support.databases.postgres import CARELESS, Cluster
from tests.support.servers.tables import sit_down
from tests.support.waiting import eventually

SETTING = "SHOW synchronous_commit"


@pytest.fixture(scope="module")
def careless(cluster):
    with Cluster(**CARELESS) as running:
        yield running


@pytest.mark.parametrize("last", ["move", "resignation"])
async def test_what_was_acknowledged_outlasts_a_crash(careless, start_node, last):
    url = careless.new_database()
    node = await start_node(database=url)
    table, ada, ben = await sit_down(node)
    await answer(url, "CHECKPOINT")
    for player in [ada, ben] * 3:
        acknowledged = await player.move(table)
    if last == "resignation":
        acknowledged = await ben.do(table, "resign")
    await asyncio.to_thread(careless.stop, "immediate")
    await node.stop()
    await asyncio.to_thread(careless.start)

    seen = await ben.at(await start_node(database=url)).see(table)
    assert (seen["version"], seen["view"]) == (acknowledged["version"], acknowledged["view"])


async def test_only_off_is_overruled(cluster):
    url = cluster.new_database()
    for default in "off", "false", "local", "remote_write", "on", "remote_apply":
        await answer(
            url, f"ALTER DATABASE {make_url(url).database} SET synchronous_commit = {default}"
        )
        assert await answer(url, SETTING) == ("on" if default in ("off", "false") else default)
    for asked in "synchronous_commit=off", "options=-c%20synchronous_commit%3Doff":
        assert await answer(f"{url}?{asked}", SETTING) == "on"


async def test_so_it_is_through_a_pooler(careless):
    with pgbouncer(careless, careless.new_database()) as urls:
        for _client in range(2):
            assert await answer(urls["session"], SETTING) == "on"


async def test_a_default_that_is_turned_off_later_changes_nothing(postgres_url):
    connection = await connect(make_url(postgres_url))

    async def reloaded():
        query = "SELECT reset_val = 'off' FROM pg_settings WHERE name = 'synchronous_commit'"
        return await first_value(connection, query)

    try:
        await connection.execute("ALTER SYSTEM SET synchronous_commit = off")
        await connection.execute("SELECT pg_reload_conf()")
        await eventually(reloaded)
        assert await first_value(connection, SETTING) == "on"
    finally:
        await connection.execute("ALTER SYSTEM RESET synchronous_commit")
        await connection.execute("SELECT pg_reload_conf()")
        await connection.close()
