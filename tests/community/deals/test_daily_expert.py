"""No stand-in and no shortened search in the deal of the day, whatever becomes of the workers."""

import psutil
import pytest

from tablee.coaching.puzzle_finder import PuzzleFinder
from tablee.tables.thinking import bot_service, jobs, pool
from tests.support.games.scripted_brain import Scripted, switch
from tests.support.servers.community import accounts, read
from tests.support.servers.deals import begin, close_the_day
from tests.support.servers.site import refusal
from tests.support.servers.tables import logged, ticking
from tests.support.waiting import eventually


@pytest.fixture
async def scripted_node(start_node, migrated, scripted_brain, monkeypatch):
    """Its one worker is still compiling, and at any other table a stand-in would move at once."""
    recipe = jobs.recipe

    async def look_for_no_puzzles(_finder):
        pass

    monkeypatch.setattr(jobs, "recipe", lambda game: (Scripted, *recipe(game)[1:]))
    monkeypatch.setattr(bot_service, "game_class", lambda _name: Scripted)
    monkeypatch.setattr(bot_service, "game_names", lambda: [Scripted.name])
    monkeypatch.setattr(bot_service, "MOVE_SECONDS", 0)
    monkeypatch.setattr(pool, "RESPAWN_SECONDS", 0)
    monkeypatch.setattr(PuzzleFinder, "start", look_for_no_puzzles)
    switch("compiling").touch()
    return await start_node(bot_workers=1)


def searches():
    return switch("budgets").read_text().split() if switch("budgets").exists() else []


async def test_the_game_waits_for_a_worker_that_is_late_fails_or_dies(scripted_node, clock):
    (ada,) = await accounts(scripted_node, "Ada")
    table = await begin(ada)
    live = await scripted_node.site.tables.get(table["id"])

    await ada.move(table)
    await eventually(lambda: scripted_node.site.bot_service.pool.waiting)
    switch("compiling").unlink()
    await eventually(lambda: live.table.ply == 2)

    switch("raises").touch()
    await ada.move(table)
    await ticking(clock, lambda: len(searches()) >= 3)
    assert live.table.ply == 3
    switch("raises").unlink()
    await ticking(clock, lambda: live.table.ply == 4)

    switch("thinking").touch()
    before = len(searches())
    await ada.move(table)
    await eventually(lambda: len(searches()) > before)
    psutil.Process(int(switch("pid").read_text())).kill()
    switch("thinking").unlink()
    await ticking(clock, lambda: live.table.ply == 6)

    assert set(searches()) == {"1.0"}
    assert [event.stand_in for event in (await logged(scripted_node, table))[1:]] == [False] * 6


async def test_a_player_who_is_kept_waiting_at_the_close_does_not_lose(scripted_node):
    (ada,) = await accounts(scripted_node, "Ada")
    table = await ada.move(await begin(ada))
    day = await read(ada, await close_the_day(scripted_node))
    assert day["mine"]["status"] == "unfinished"
    seen = await ada.see(table)
    assert (seen["status"], seen["aborted"], seen["ply"]) == ("aborted", "expired", 1)


async def test_a_site_with_no_workers_refuses_and_spends_no_try(sqlite_node):
    (ada,) = await accounts(sqlite_node, "Ada")
    assert refusal(await ada.post("/api/daily/play")) == (409, "no-expert")
    assert (await read(ada, "/api/daily"))["mine"] is None
