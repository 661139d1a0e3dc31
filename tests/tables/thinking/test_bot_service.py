"""The bots' worker processes: compiling, taking turns, and replacing the dead."""

import asyncio
import math
import subprocess
import sys

import psutil
import pytest

from tablee.runtime.fairness import Share
from tablee.tables.thinking import bot_service as bot_service_module
from tablee.tables.thinking import pool
from tablee.tables.thinking.bot_service import BotMove, BotService
from tests.support.games.scripted_brain import Neglected, Scripted, switch
from tests.support.waiting import eventually

GAME = Scripted()
VIEW = GAME.new(seed=1).view(0)
BY_STAND_IN, BY_WORKER = BotMove(VIEW.legal[0], stand_in=True), BotMove(VIEW.legal[-1])


@pytest.fixture(autouse=True)
def _patient(scripted_brain, monkeypatch):
    monkeypatch.setattr(pool, "RESPAWN_SECONDS", 0)
    # On a loaded machine a worker may be late, and only one test is about that.
    monkeypatch.setattr(bot_service_module, "MOVE_SECONDS", 60)
    monkeypatch.setattr(bot_service_module, "HINT_SECONDS", 60)


@pytest.fixture
async def cold():
    switch("compiling").touch()
    bot_service = BotService(1, [Scripted])
    await bot_service.start()
    yield bot_service
    await bot_service.stop()


@pytest.fixture
async def warm(cold):
    switch("compiling").unlink()
    await eventually(lambda: cold.pool.is_warm(GAME.name))
    return cold


def move(bot_service, view=VIEW, level="expert", **details):
    return asyncio.create_task(bot_service.move(GAME, view, level, seed=1, **details))


async def hold_the_worker(bot_service):
    switch("thinking").touch()
    held = move(bot_service)
    await eventually(switch("budgets").exists)
    return held


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def test_a_move_and_a_hint_wait_for_the_kernels_but_not_for_ever(cold, monkeypatch):
    assert await move(cold, patient=False) == BY_STAND_IN
    with monkeypatch.context() as patch:
        patch.setattr(bot_service_module, "MOVE_SECONDS", 0.05)
        patch.setattr(bot_service_module, "HINT_SECONDS", 0.05)
        assert await move(cold) == BY_STAND_IN
        advice = await cold.hint(GAME, VIEW)
    assert (advice.move, advice.chance) == (BY_STAND_IN.move, None)
    assert "simpler bot" in str(advice.reason)

    waiting = move(cold), asyncio.create_task(cold.hint(GAME, VIEW))
    await eventually(lambda: cold.pool.waiting == 2)
    switch("compiling").unlink()
    choice, advice = await asyncio.gather(*waiting)
    assert (choice, advice.move, advice.chance) == (BY_WORKER, BY_WORKER.move, 0.75)
    assert str(advice.reason)


async def test_the_game_that_someone_plays_is_compiled_first():
    switch("compiling neglected").touch()
    bot_service = BotService(1, [Neglected, Scripted])
    await bot_service.start()
    try:
        await eventually(switch("pid").exists)
        assert await move(bot_service) == BY_WORKER
        assert bot_service.pool.is_warming("neglected")
        switch("compiling neglected").unlink()
        await eventually(lambda: bot_service.pool.is_warm("neglected"))
    finally:
        await bot_service.stop()


async def test_a_dead_workers_move_is_made_and_it_is_replaced(warm):
    held = await hold_the_worker(warm)
    first = psutil.Process(int(switch("pid").read_text()))
    switch("pid").unlink()
    first.kill()
    assert await held == BY_STAND_IN

    switch("thinking").unlink()
    await eventually(lambda: switch("pid").exists() and warm.pool.is_warm(GAME.name))
    assert await move(warm) == BY_WORKER


async def test_a_late_answer_never_goes_to_the_next_move(warm, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(bot_service_module, "MOVE_SECONDS", 0.2)
        assert await (await hold_the_worker(warm)) == BY_STAND_IN
    other = GAME.new(seed=2).view(0)
    assert other.legal[-1] != BY_WORKER.move
    following = move(warm, other)
    await eventually(lambda: warm.pool.waiting == 1)
    switch("thinking").unlink()
    assert await following == BotMove(other.legal[-1])


async def test_a_hung_worker_is_killed(warm, monkeypatch):
    monkeypatch.setattr(bot_service_module, "HUNG_SECONDS", 0.2)
    worker = psutil.Process(int(switch("pid").read_text()))
    switch("thinking").touch()
    assert await move(warm) == BY_STAND_IN
    await eventually(lambda: is_gone(worker))


async def test_a_queue_is_bounded_and_shortens_no_search_that_is_in_time(warm):
    held = await hold_the_worker(warm)
    queued = [move(warm) for _ in range(pool.QUEUE_PER_WORKER)]
    await eventually(lambda: warm.pool.waiting == pool.QUEUE_PER_WORKER)
    assert await move(warm) == BY_STAND_IN

    switch("thinking").unlink()
    assert set(await asyncio.gather(held, *queued)) == {BY_WORKER}
    assert set(switch("budgets").read_text().split()) == {"1.0"}


async def test_a_late_expert_searches_less_and_says_so(warm, monkeypatch):
    held = await hold_the_worker(warm)
    queued = [move(warm, level=level) for level in ("expert", "strong", "expert")]
    await eventually(lambda: warm.pool.waiting == len(queued))
    monkeypatch.setattr(bot_service_module, "monotonic", lambda: math.inf)
    switch("thinking").unlink()
    await held
    shortened = BotMove(BY_WORKER.move, stand_in=True)
    assert await asyncio.gather(*queued) == [shortened, BY_WORKER, BY_WORKER]
    assert [*map(float, switch("budgets").read_text().split())] == [1, 1 / 3, 1, 1]


async def test_a_hint_waits_behind_moves_that_came_later(warm):
    held, answered = await hold_the_worker(warm), []
    hint = asyncio.create_task(warm.hint(GAME, VIEW))
    await eventually(lambda: warm.pool.waiting == 1)
    later = move(warm)
    await eventually(lambda: warm.pool.waiting == 2)
    for task in hint, later:
        task.add_done_callback(answered.append)
    switch("thinking").unlink()
    await asyncio.gather(held, hint, later)
    assert answered == [later, hint]


async def test_people_come_before_reviews_and_reviews_before_bots(warm):
    held, answered = await hold_the_worker(warm), []

    async def ask(share):
        assert await warm.move(GAME, VIEW, "expert", 1, share) == BY_WORKER
        answered.append(share)

    bots, hog, ada = Share("hog", idle=True), Share("hog"), Share("ada")
    with warm.pool.pausing_idle_jobs():
        asked = [asyncio.create_task(ask(share)) for share in [bots] * 100 + [hog] * 5 + [ada]]
        await eventually(lambda: warm.pool.waiting == len(asked))
        assert (warm.budget(ada), warm.budget(hog)) == (1 / 3, 1 / 7)
        switch("thinking").unlink()
        await asyncio.gather(held, *asked[100:])
        assert answered == [hog, ada, hog, hog, hog, hog]
        assert (warm.pool.waiting, warm.budget(ada)) == (100, 1)
    await asyncio.gather(*asked)


async def test_a_broken_brain_still_gives_a_legal_move(warm):
    switch("raises").touch()
    choice = await move(warm)
    assert (choice.move in VIEW.legal, choice.stand_in) == (True, True)
    switch("raises").unlink()
    assert await move(warm) == BY_WORKER


SERVER = """
import asyncio, sys, tablee
from tablee.tables.thinking.bot_service import BotService
from tests.support.games.scripted_brain import Scripted

async def main():
    bot_service = BotService(1, [Scripted])
    await bot_service.start()
    for name in tablee.game_names():
        game = tablee.load(name)
        await bot_service.move(game, game.new().view(0), "expert", 1, patient=False)
    print("numba" in sys.modules, flush=True)
    await asyncio.sleep(200)

asyncio.run(main())
"""


async def test_the_server_loads_no_compiler_and_its_workers_die_with_it():
    switch("compiling").touch()
    server = await asyncio.create_subprocess_exec(
        sys.executable, "-c", SERVER, stdout=subprocess.PIPE
    )
    try:
        assert (await server.stdout.readline()).strip() == b"False"
        await eventually(lambda: switch("pid").exists() and switch("pid").read_text())
        worker = psutil.Process(int(switch("pid").read_text()))
    finally:
        server.kill()
        await server.wait()
    await eventually(lambda: is_gone(worker))
