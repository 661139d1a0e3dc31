"""Tables when storage fails or a sender is cut off: no acknowledged move is lost."""

import asyncio
from functools import partial

import pytest

from tablee.storage.errors import StorageUnavailable
from tablee.storage.schema.tables import events
from tablee.tables.model.events import Moved
from tests.support.servers.site import refusal, succeeded
from tests.support.servers.tables import logged, seen_when, sit_down, ticking, under_way
from tests.support.waiting import eventually

WRITES = ("write", "write_one_statement", "append")


class Outage:
    """Makes a node's writes fail: before they are committed, or just after."""

    def __init__(self, node, *, commits=False):
        self._db, self._commits = node.site.db, commits
        self.failures = 0

    def __enter__(self):
        for way in WRITES:
            setattr(self._db, way, partial(self._fail, getattr(self._db, way)))
        return self

    def __exit__(self, *_error):
        for way in WRITES:
            delattr(self._db, way)

    async def _fail(self, write, work):
        if self._commits:
            await write(work)
        self.failures += 1
        raise StorageUnavailable("the test says so")


@pytest.mark.parametrize("commits", [False, True])
async def test_a_move_that_got_a_503_is_safe_to_send_again(node, commits):
    table, ada, ben = await sit_down(node)
    move = (await ada.see(table))["legal"][0]
    async with ben.watch(table) as socket:
        await socket.receive()
        with Outage(node, commits=commits):
            answer = await ada.attempt(table, "moves", ply=0, move=move)
            assert refusal(answer) == (503, "storage-unavailable")
            assert answer.headers["retry-after"] == "1"
            assert (await ada.see(table))["ply"] == int(commits)
        assert (await ada.do(table, "moves", ply=0, move=move))["ply"] == 1
        assert (await socket.receive())["view"]["moves"] == [move]
    assert [event.move for event in await logged(node, table) if type(event) is Moved] == [move]


async def test_nobody_sees_a_move_before_it_is_on_disk(sqlite_node, monkeypatch):
    table, ada, ben = await sit_down(sqlite_node)
    db, reached, allowed = sqlite_node.site.db, asyncio.Event(), asyncio.Event()
    write = db.append

    async def slow_write(work):
        reached.set()
        await allowed.wait()
        return await write(work)

    monkeypatch.setattr(db, "append", slow_write)
    moving = asyncio.create_task(ada.move(table))
    await reached.wait()
    async with ben.watch(table) as socket:
        assert (await socket.receive())["ply"] == (await ben.see(table))["ply"] == 0
        assert not moving.done()
        allowed.set()
        assert (await socket.receive())["ply"] == (await moving)["ply"] == 1


async def test_a_move_whose_sender_is_cut_off_still_reaches_the_others(node):
    table, ada, ben = await sit_down(node)
    move = (await ada.see(table))["legal"][0]
    async with ben.watch(table) as socket:
        await socket.receive()
        sending = asyncio.create_task(node.site.tables.change(table["id"], lambda _: Moved(move)))
        await asyncio.sleep(0)
        sending.cancel()
        assert (await socket.receive())["ply"] == 1


async def test_bots_and_clocks_resume_when_storage_is_back(start_node, database, clock):
    node = await start_node(database=database, bot_pause=0.5)
    timed, ada, _ben = await under_way(node, pace={"bank": 60})
    table = await ada.create(seats=["me", "bot:random"])
    await ada.move(table)
    with Outage(node) as outage:
        clock.advance(1)
        await eventually(lambda: outage.failures >= 2)
        clock.advance(600)
        assert (await ada.see(table))["ply"] == 1
    assert (await ada.move(timed))["clock"]["remaining"] == [60_000, 60_000]

    async def bot_has_moved():
        return (await ada.see(table))["ply"] == 2

    await ticking(clock, bot_has_moved)


@pytest.mark.parametrize("data", ["{not json", '{"type":"moved","move":"play Z9 draw deck"}', None])
async def test_one_corrupt_table_does_not_stop_the_others(sqlite_node, data):
    node = sqlite_node
    broken, ada, _ben = await under_way(node)
    sound = await ada.create(seats=["me", "bot:random"])
    third = (events.c.table_id == broken["id"]) & (events.c.version == 3)
    damage = events.update().values(data=data) if data else events.delete()
    await node.site.db.write(lambda connection: connection.execute(damage.where(third)))
    await node.stop()
    await node.start()
    ada = ada.at(node)

    assert refusal(await ada.get(f"/api/tables/{broken['id']}")) == (503, "corrupt-table")
    assert [table["id"] for table in succeeded(await ada.get("/api/tables"))["tables"]] == [
        sound["id"]
    ]
    await ada.move(sound)
    await seen_when(ada, sound, lambda seen: seen["ply"] == 2)


async def test_a_change_to_a_table_that_was_just_evicted_reaches_its_watchers(node):
    table, ada, ben = await sit_down(node)
    tables, move = node.site.tables, (await ada.see(table))["legal"][0]
    evicted = tables.cache._tables.pop(table["id"])
    async with ben.watch(table) as socket:
        await socket.receive()
        await tables.pipeline.change(evicted, lambda _table: Moved(move))
        assert (await socket.receive())["view"]["moves"] == [move]


async def test_a_move_whose_writer_gave_up_never_shares_a_commit_with_its_rival(node, monkeypatch):
    (busy, cleo, _dan), (table, ada, _ben) = await sit_down(node), await sit_down(node)
    tables, db, allowed = node.site.tables, node.site.db, asyncio.Event()
    first, second = (await ada.see(table))["legal"][:2]
    append, queue = db.append, lambda: tables._log._queue

    async def slow_append(group):
        await allowed.wait()
        return await append(group)

    monkeypatch.setattr(db, "append", slow_append)
    committing = asyncio.create_task(cleo.move(busy))
    await eventually(lambda: tables._log._flushing is not None)
    given_up = asyncio.create_task(tables.change(table["id"], lambda _table: Moved(first)))
    await eventually(queue)
    given_up.cancel()
    rival = asyncio.create_task(ada.attempt(table, "moves", ply=0, move=second))
    await eventually(lambda: len(queue()) == 2)
    allowed.set()
    await committing
    assert refusal(await rival) == (409, "stale-ply")
    assert (await ada.see(table))["view"]["moves"] == [first]
