"""Asking for a game's review: its queue, its progress and its result."""

from functools import partial

import pytest

from tablee.tables.thinking import jobs, review_queue, reviewer
from tests.support.games.scripted_brain import scripted_review, switch
from tests.support.servers.site import refusal, succeeded
from tests.support.waiting import eventually


@pytest.fixture(autouse=True)
def _no_yielding_to_other_tests(monkeypatch):
    monkeypatch.setattr(reviewer, "NICENESS", 0)


@pytest.fixture
def held(scripted_brain, monkeypatch):
    """Reviews stop half way until the `thinking` switch is removed."""
    monkeypatch.setattr(jobs, "review", scripted_review)
    switch("thinking").touch()


async def finished_table(node):
    ada, bo = await node.guest("Ada"), await node.guest("Bo")
    table = await ada.create()
    await bo.do(table, "join")
    await ada.move(table)
    await bo.move(table)
    return await ada.do(table, "resign")


async def job_of(node, table):
    return succeeded(await node.nobody.get(f"/api/tables/{table['id']}/review"))


async def job_once(node, table, **wanted):
    async def matching():
        job = await job_of(node, table)
        return wanted.items() <= job.items() and job

    return await eventually(matching, seconds=250)


@pytest.mark.slow
async def test_a_real_review_comes_back(sqlite_node):
    table = await finished_table(sqlite_node)
    await sqlite_node.nobody.do(table, "review")
    chances = (await job_once(sqlite_node, table, status="done"))["review"]["chances"]
    assert len(chances) == 3 and chances[-1] == [0, 1]


async def test_a_game_in_play_has_no_review(sqlite_node):
    ada = await sqlite_node.guest("Ada")
    table = await ada.create(seats=["me", "me"])
    for method in ("GET", "POST"):
        assert refusal(await ada.request(method, f"/api/tables/{table['id']}/review"))[0] == 409
        assert refusal(await ada.request(method, "/api/tables/nothing/review"))[0] == 404


async def test_a_review_shows_progress_and_is_stored(node, held):
    table = await finished_table(node)
    assert await job_of(node, table) == {"status": "none", "progress": 0, "review": None}
    assert (await node.nobody.do(table, "review"))["status"] == "queued"
    await job_once(node, table, status="running", progress=0.5)
    switch("thinking").unlink()
    done = await job_once(node, table, status="done")
    assert done == {"status": "done", "progress": 1, "review": {"moves": 2, "decisions": []}}

    await node.stop()
    await node.start()
    assert await node.nobody.do(table, "review") == done


async def test_the_queue_is_bounded_and_a_failure_can_be_retried(sqlite_node, held, monkeypatch):
    monkeypatch.setattr(review_queue, "MAX_PENDING", 1)
    ask = partial(sqlite_node.nobody.attempt, action="review")
    first, second = await finished_table(sqlite_node), await finished_table(sqlite_node)
    succeeded(await ask(first))
    succeeded(await ask(first))
    assert refusal(await ask(second)) == (429, "too-many-reviews")

    switch("raises").touch()
    switch("thinking").unlink()
    await job_once(sqlite_node, first, status="failed")
    switch("raises").unlink()
    succeeded(await ask(first))
    await job_once(sqlite_node, first, status="done")


async def test_another_node_finishes_a_dead_nodes_review(start_node, postgres_url, clock, held):
    first = await start_node(database=postgres_url)
    table = await finished_table(first)
    await first.nobody.do(table, "review")
    await job_once(first, table, progress=0.5)
    second = await start_node(database=postgres_url)
    assert await job_of(second, table) == {"status": "running", "progress": 0.5, "review": None}
    so_far = succeeded(await second.nobody.get(f"/parts/review/{table['id']}"))
    assert ([each["grade"] for each in so_far["comments"]], so_far["verdicts"]) == (["blunder"], [])

    await first.stop()
    switch("thinking").unlink()
    clock.advance(review_queue.ABANDONED_SECONDS + 1)
    assert (await job_once(second, table, status="done"))["review"] == {"moves": 2, "decisions": []}
