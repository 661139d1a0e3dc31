"""A node that freezes in the middle of a write keeps its locks. The others must not need them."""

import asyncio
from contextlib import asynccontextmanager
from functools import partial

from sqlalchemy import select, text
from sqlalchemy.util import await_only

from tablee.community.matchmaking.searches import lock_name
from tablee.runtime.node import MISSED_BEATS
from tablee.storage.postgres import POOL_SIZE
from tablee.storage.schema.tables import tables
from tests.support.servers.community import beat, seek
from tests.support.servers.tables import under_way
from tests.support.waiting import eventually

WAITING = text("SELECT count(*) FROM pg_locks WHERE NOT granted")


@asynccontextmanager
async def frozen_after(node, work):
    """The write stays open until the block ends, so whatever waits for it never returns."""
    frozen, thawed = asyncio.Event(), asyncio.Event()

    def freeze(connection):
        node.site.db.disable_timeouts(connection)
        work(connection)
        frozen.set()
        await_only(thawed.wait())

    writing = asyncio.create_task(node.site.db.write(freeze))
    await eventually(frozen.is_set)
    try:
        async with asyncio.timeout(60):
            yield
    finally:
        thawed.set()
        await writing


async def test_a_frozen_heartbeat_holds_up_no_beat_and_no_game(two_nodes, clock):
    frozen, healthy = two_nodes
    ada, ben = await healthy.guest("Ada"), await healthy.guest("Ben")
    await frozen.site.node._background.stop()
    later = frozen.site.node.uptime.now() + 1
    async with frozen_after(frozen, partial(frozen.site.node._exchange_heartbeats, later)):
        for _beat in range(2 * MISSED_BEATS):
            clock.advance(1)
            await healthy.site.node.beat()
        await healthy.site.node._forget_the_dead()
        assert (await beat(ada, ben, pace={"bank": 60}))["winners"] == [0]


async def test_a_frozen_write_to_one_table_holds_up_no_other(two_nodes, clock):
    frozen, healthy = two_nodes
    (held, ada, _ben), (free, cleo, _dan) = [
        await under_way(healthy, pace={"bank": 60}) for _table in range(2)
    ]
    clock.advance(1)
    lock = select(tables.c.id).where(tables.c.id == held["id"]).with_for_update()
    async with frozen_after(frozen, lambda connection: connection.execute(lock)):
        waiting, passing = (asyncio.create_task(move) for move in (ada.move(held), cleo.move(free)))
        assert (await passing)["ply"] == 3
        await eventually(lambda: healthy.site.db.read(lambda database: database.scalar(WAITING)))
        assert not waiting.done()
    assert (await waiting)["ply"] == 3


async def test_a_frozen_search_holds_up_nobody_elses(two_nodes):
    frozen, healthy = two_nodes
    ada, ben, cleo = [await healthy.guest(name) for name in ("Ada", "Ben", "Cléo")]
    await seek(ada)
    async with frozen_after(frozen, partial(frozen.site.db.lock, name=lock_name(ada.id))):
        assert not (await seek(ben))["table"]
        assert (await seek(cleo))["table"]
    assert not (await seek(ada))["table"]


async def test_those_who_wait_for_a_frozen_lock_leave_connections_to_the_others(two_nodes):
    frozen, healthy = two_nodes
    ada, ben, cleo = [await healthy.guest(name) for name in ("Ada", "Ben", "Cléo")]
    async with frozen_after(frozen, partial(frozen.site.db.lock, name=lock_name(ada.id))):
        waiting = [asyncio.create_task(seek(ada)) for _request in range(POOL_SIZE + 2)]
        await eventually(lambda: healthy.site.db.read(lambda database: database.scalar(WAITING)))
        assert (await beat(ben, cleo))["winners"] == [0]
        assert not any(request.done() for request in waiting)
    await asyncio.gather(*waiting)
