"""One player's pile of work delays nobody else."""

import asyncio
import threading
from functools import partial

import pytest

from tablee.runtime.fairness import FairQueue, Share, Threads
from tablee.runtime.refusals import Refusal
from tablee.tables.thinking import review_queue
from tablee.web.guards import limits
from tests.support.games.records import reference_record
from tests.support.servers.community import beat, operator, read
from tests.support.servers.site import refusal, succeeded
from tests.support.servers.tables import seen_when, under_way
from tests.support.waiting import eventually

HOG, ADA, BOTS = Share("hog"), Share("ada"), Share("ada", idle=True)


def test_lanes_take_turns_and_the_idle_come_last():
    queue = FairQueue()
    for share, jobs in (BOTS, "yz"), (HOG, "1234"), (ADA, "ab"):
        for job in jobs:
            queue.put(share, job)
    assert (queue.rivals(ADA), queue.rivals(Share("new"))) == (3, 2)
    assert "".join(iter(partial(queue.take, lambda _share, lane: lane[0]), None)) == "1a2b34yz"


async def test_a_player_has_one_thread_even_after_giving_up():
    threads, release, started = Threads(2, "test"), threading.Event(), []

    def hold(number):
        started.append(number)
        release.wait(60)

    held = [asyncio.create_task(threads.run(HOG, partial(hold, number))) for number in range(4)]
    await eventually(lambda: started)
    for given_up in held[:2]:
        given_up.cancel()
    assert await threads.run(ADA, lambda: list(started)) == [0]
    release.set()
    await asyncio.gather(*held[2:])
    assert started == [0, 2, 3]
    threads.close()


async def test_a_pile_of_requests_delays_only_its_sender(start_node, monkeypatch):
    monkeypatch.setattr(limits, "UNANSWERED_REQUESTS", 6)
    node = await start_node(rate_limits=True)
    hog, ada = await node.guest("Hog"), await node.guest("Ada")
    recap = f"/api/tables/{(await beat(hog, ada))['id']}/recap"
    threads, release = node.site.tables.threads, threading.Event()
    held = asyncio.create_task(threads.run(Share(hog.id), partial(release.wait, 60)))
    piled = [asyncio.create_task(hog.get(recap)) for _request in range(7)]
    (refused,), waiting = await asyncio.wait(piled, return_when=asyncio.FIRST_COMPLETED)
    assert refusal(refused.result()) == (429, "rate-limited")
    succeeded(await ada.get(recap))
    assert threads.queue.waiting(Share(hog.id)) == limits.REQUESTS_AT_ONCE
    release.set()
    await held
    assert [answer.status_code for answer in await asyncio.gather(*waiting)] == [200] * 6


async def test_a_hosts_pile_of_work_holds_up_none_of_their_tables(sqlite_node, monkeypatch):
    monkeypatch.setattr("tablee.tables.model.fold.SHORT_WORK", 3)
    table, hog, ada = await under_way(sqlite_node)
    tables, release = sqlite_node.site.tables, threading.Event()
    held = asyncio.create_task(tables.threads.run(Share(hog.id), partial(release.wait, 100)))
    tables.cache._tables.clear()
    await hog.do(table, "takeback")
    assert (await ada.do(table, "takeback"))["ply"] == 0
    assert not held.done()
    release.set()
    await held


async def test_a_ban_closes_the_players_tables_of_bots(start_node):
    node = await start_node(bot_pause=60)
    ada = await node.guest("Ada")
    table = await ada.create(seats=["bot:random", "bot:random"])
    await operator(node).ban(ada.id)
    assert (await node.nobody.see(table))["status"] == "aborted"


async def test_askers_of_reviews_take_turns_and_a_newcomer_finds_room(node, monkeypatch):
    monkeypatch.setattr(review_queue, "MAX_PENDING", 3)
    await node.site.reviewer.stop()
    ada, record = await node.guest("Ada"), reference_record("lost-cities-default")
    tables = [succeeded(await ada.post("/api/records", record))["id"] for _table in range(5)]

    def ask(number, asker):
        queue = partial(review_queue.enqueue, table_id=tables[number], asker=asker, now=number / 9)
        return node.site.db.write(queue)

    for number in range(3):
        await ask(number, "hog")
    with pytest.raises(Refusal, match="Many games are waiting"):
        await ask(3, "hog")
    await ask(4, "ada")
    claim = partial(review_queue.claim, now=1, served=[])
    order = [tables.index(await node.site.db.write(claim)) for _review in range(4)]
    assert order == [0, 4, 1, 2]


@pytest.mark.parametrize("action", ["leave", "resign"])
async def test_only_its_host_closes_a_table_of_bots(start_node, action):
    node = await start_node(bot_pause=60)
    ada, ben = await node.guest("Ada"), await node.guest("Ben")
    table = await ada.create(seats=["bot:random", "bot:random"])
    assert [each["id"] for each in (await read(ada, "/api/tables"))["tables"]] == [table["id"]]
    assert refusal(await ben.attempt(table, action)) == (403, "no-seat")
    assert (await ada.do(table, action))["status"] == "aborted"
    assert (await ada.do(table, "leave"))["status"] == "aborted"


@pytest.mark.slow
async def test_a_hundred_tables_of_bots_leave_the_expert_to_a_person(start_node, monkeypatch):
    # A stand-in must answer because of the queue, if it does, and not a slow machine.
    monkeypatch.setattr("tablee.tables.thinking.bot_service.MOVE_SECONDS", 60)
    monkeypatch.setattr("tablee.tables.thinking.bot_service.HINT_SECONDS", 60)
    node = await start_node(bot_workers=1)
    bot_service = node.site.bot_service
    await eventually(lambda: bot_service.pool.is_warm("lost-cities"), seconds=250)
    hog, ada = await node.guest("Hog"), await node.guest("Ada")
    for _table in range(100):
        await hog.create(seats=["bot:expert", "bot:expert"])
    table = await ada.create(seats=["me", "bot:expert"])
    await eventually(lambda: bot_service.pool.waiting > 90)
    for _turn in range(3):
        assert (await ada.do(table, "hint"))["chance"] is not None
        await ada.move(table)
        await seen_when(ada, table, lambda seen: seen["legal"])
    assert bot_service.moves_by["stand-in"] == 0
    assert bot_service.pool.waiting > 90
