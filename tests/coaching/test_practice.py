"""Mistakes to try again, puzzles, progress and the level to play next."""

import html
import json
import re
from importlib import import_module
from types import SimpleNamespace

import msgspec
import pytest
from alembic.migration import MigrationContext
from alembic.operations import Operations

import tablee
from tablee.ai.review.lessons import shipped_cases
from tablee.ai.review.puzzles import shipped
from tablee.coaching import mistakes, progress, puzzle_finder, puzzles
from tablee.storage.schema.coaching import level_records
from tablee.storage.schema.coaching import puzzles as stock
from tablee.tables.model.pace import DAY
from tablee.tables.thinking import jobs
from tests.support.games.reviews import harsh_review, store_review
from tests.support.servers.community import PASSWORD, beat, read, register
from tests.support.servers.site import refusal, succeeded
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow

PUZZLES = {each.id: each for each in shipped(type(tablee.load("lost-cities")))}


async def lost_game(player, level="easy"):
    table = await player.create(seats=["me", f"bot:{level}"])
    await player.move(table)

    async def answered():
        return (await player.see(table))["ply"] == 2

    await eventually(answered)
    return await player.do(table, "resign")


async def exercise(player, path):
    """The page's data, or None if there is nothing to try."""
    page = await player.get(path)
    found = re.search(r'id="page-data">(.*?)</script>', page.text)
    return found and json.loads(found[1])


async def attempt(player, data, move):
    return succeeded(await player.post(data["path"], {"move": move}))


async def test_a_missed_mistake_returns_until_it_is_learnt(node, clock):
    ada, bo = await node.guest("Ada"), await node.guest("Bo")
    table = await lost_game(ada)
    (decision, _theirs) = (await store_review(node.site, table["id"]))["decisions"]
    best, close = (each["move"] for each in decision["candidates"][:2])
    data = await exercise(ada, "/practice/mistakes")
    assert data["made"] == decision["move"] and "62" not in json.dumps(data)
    assert await exercise(bo, f"/practice/mistakes?table={table['id']}") is None
    assert refusal(await bo.post(data["path"], {"move": best}))[0] == 404
    assert refusal(await ada.post(data["path"], {"move": "fly"}))[1] == "illegal-move"

    wrong = await attempt(ada, data, data["made"])
    assert (wrong["right"], wrong["best"], wrong["note"], wrong["analysis"]) == (False, *[None] * 3)
    assert wrong["reason"] == "Your chance of winning falls from 62% to 40%."
    assert (await attempt(ada, data, close))["note"] == "You will see it again tomorrow."
    for days, note in (1, "You will see it again in 4 days."), (4, None):
        assert await exercise(ada, "/practice/mistakes") is None
        clock.advance(days * DAY)
        outcome = await attempt(ada, await exercise(ada, "/practice/mistakes"), best)
        assert (outcome["right"], outcome["best"], outcome["note"]) == (True, best, note)
    clock.advance(20 * DAY)
    assert await exercise(ada, "/practice/mistakes") is None


async def test_moves_from_before_a_retry_are_not_ones_own(sqlite_node):
    ada = await sqlite_node.guest("Ada")
    again = await ada.do(await lost_game(ada), "retry", ply=2, seat=0)
    await ada.move(again)
    await ada.do(again, "resign")
    await store_review(sqlite_node.site, again["id"])
    comments = (await read(ada, f"/parts/review/{again['id']}"))["comments"]
    assert min(comment["ply"] for comment in comments) == 2
    kept = (await read(ada, "/api/me/export"))["practice"]
    assert ([each["ply"] for each in kept["mistakes"]], kept["accuracies"]) == ([2], [])


async def test_the_puzzle_of_the_day_is_shared_and_first_tries_make_a_streak(node, clock):
    ada, bo = await node.guest("Ada"), await node.guest("Bo")
    seen = set()
    for days in "1 day", "2 days":
        data = await exercise(ada, "/puzzles/lost-cities?daily=true")
        assert data == await exercise(node.nobody, "/puzzles/lost-cities?daily=true")
        assert data != await exercise(ada, "/puzzles/lost-cities")
        assert not {"values", "seed"} & {*data, *data["view"]}
        best, wrong, *_others = (
            value.move for value in PUZZLES[data["path"].split("/")[-1]].values
        )
        assert (await attempt(ada, data, best))["note"] == f"Your streak: {days}."
        assert (await attempt(bo, data, wrong))["best"] is None
        assert (await attempt(bo, data, best))["note"] is None
        seen.add(data["path"])
        clock.advance(DAY)
    assert len(seen) == 2 and "Streak: 2 days" in (await ada.get("/practice")).text
    clock.advance(DAY)
    assert "Streak" not in (await ada.get("/practice")).text


async def solve_the_daily(player):
    data = await exercise(player, "/puzzles/lost-cities?daily=true")
    return await attempt(player, data, PUZZLES[data["path"].split("/")[-1]].values[0].move)


async def test_the_days_of_a_streak_are_the_players_own(sqlite_node, clock):
    """In California, 15:00 and the next day's 17:00 are two days apart in UTC."""
    ada = await sqlite_node.guest("Ada")
    ada.headers["Cookie"] = "utc-offset=-480"
    clock.advance((23 * 3600 - clock.now()) % DAY)
    await solve_the_daily(ada)
    clock.advance(26 * 3600)
    assert (await solve_the_daily(ada))["note"] == "Your streak: 2 days."


async def test_what_a_guest_solves_counts_for_the_account_that_they_sign_in_to(node):
    account, guest = await register(node.nobody, "Ada"), await node.guest("Guest")
    await solve_the_daily(guest)
    assert "Streak" not in (await account.get("/practice")).text
    succeeded(await guest.post("/api/sessions", {"name": "Ada", "password": PASSWORD}))
    assert "Streak: 1 day" in (await account.get("/practice")).text


async def test_a_wrong_try_is_told_how_far_off_it_is_and_the_solution_is_compared_with_it(
    sqlite_node, expert
):
    ada, path = await sqlite_node.guest("Ada"), "/lessons/lost-cities/climbing/1"
    data, game = await exercise(ada, path), tablee.load("lost-cities")
    case = shipped_cases(type(game))["climbing"][1]
    best = case.values[0]
    worst = tablee.evaluate(*tablee.parse_position(case.position), 0.02)[-1].move
    near, far = [await attempt(ada, data, move) for move in (case.made, worst)]
    falls = [[*map(int, re.findall(r"(\d+)%", each["reason"]))] for each in (near, far)]
    assert falls[0][0] == falls[1][0] == round(100 * best.chance) and falls[1][1] < falls[0][1]
    assert far["distance"] == "That is far off." and "locks out" in near["reason"]
    assert near["marks"][0]["is_loss"] and near["lesson"] == "/lessons/lost-cities/climbing"
    assert all(str(game.describe(best.move)) not in json.dumps(each) for each in (near, far))
    assert (near["best"], near["analysis"]) == (None, None)

    shown = succeeded(await ada.post(data["path"], {"move": None, "tried": worst}))
    assert shown["best"] == best.move and str(game.describe(worst)) in shown["reason"]
    assert case.position in shown["analysis"]


async def test_a_kind_of_mistake_leads_to_its_lesson_and_to_a_drill_of_ones_own(sqlite_node):
    ada = await sqlite_node.guest("Ada")
    for kind in "gift", "timing", "gift":
        table = await lost_game(ada)
        review = harsh_review(await sqlite_node.site.tables.record(table["id"]))
        review["decisions"][0]["kind"] = kind
        await store_review(sqlite_node.site, table["id"], review)
    drill = "/practice/mistakes?game=lost-cities&kind=gift"
    profile = html.unescape((await ada.get(f"/players/{ada.id}")).text)
    assert drill in profile and "/lessons/lost-cities/discards" in profile
    first = await exercise(ada, drill)
    second = await exercise(ada, first["next"])
    assert first["path"] != second["path"] and await exercise(ada, second["next"]) is None


async def test_a_puzzle_is_offered_once(sqlite_node):
    ada, paths = await sqlite_node.guest("Ada"), []
    while data := await exercise(ada, "/puzzles/lost-cities"):
        paths.append(data["path"])
        assert (await attempt(ada, data, None))["reason"]
    assert len(set(paths)) == len(paths) == len(PUZZLES) - 1


async def test_an_idle_site_finds_its_own_puzzles(sqlite_node, monkeypatch):
    site = sqlite_node.site
    monkeypatch.setattr(puzzle_finder, "NICENESS", 0)
    monkeypatch.setattr(puzzle_finder, "MOST_A_DAY", 1)
    # Not every run of deals has a puzzle. These two do, so only the day's limit stops the second.
    firsts = iter([2_000_000, 3_000_000])
    monkeypatch.setattr(puzzle_finder, "secrets", SimpleNamespace(randbits=lambda _n: next(firsts)))
    monkeypatch.setattr(site.bot_service.pool, "is_warm", lambda game: game == "lost-cities")
    for _search in range(2):
        await site.puzzle_finder.search()
    assert await site.db.read(lambda c: puzzles.count_found(c, "lost-cities")) == len(PUZZLES) + 1


async def test_old_puzzles_wait_for_their_check_and_a_retired_one_keeps_its_streak(
    node, monkeypatch
):
    site, ada, path = node.site, await node.guest("Ada"), "/puzzles/lost-cities?daily=true"
    data = await exercise(ada, path)
    daily = PUZZLES[data["path"].split("/")[-1]]
    await attempt(ada, data, daily.values[0].move)
    # As an earlier release left it: a solution that does not hold, and nothing checked.
    unsound = msgspec.structs.replace(daily, values=daily.values[::-1], confirmed=False)
    other = min(PUZZLES.keys() - {daily.id})

    def as_of_old(connection):
        connection.execute(stock.update().where(stock.c.id.in_([daily.id, other])), {"sound": None})
        connection.execute(
            stock.update().filter_by(id=daily.id), {"puzzle": msgspec.to_builtins(unsound)}
        )

    await site.db.write(as_of_old)
    assert refusal(await ada.post(f"/parts/puzzles/{other}", {"move": None}))[0] == 404
    instead = await exercise(ada, path)
    assert instead["path"] != data["path"]

    monkeypatch.setattr(puzzle_finder, "NICENESS", 0)
    monkeypatch.setattr(site.bot_service.pool, "is_warm", lambda game: game == "lost-cities")
    await site.puzzle_finder.search()
    await site.db.write(lambda c: puzzles.add(c, [unsound], 0.0))
    assert await site.db.read(lambda c: puzzles.unchecked(c, "lost-cities", 9)) == []
    succeeded(await ada.post(f"/parts/puzzles/{other}", {"move": None}))
    assert refusal(await ada.post(data["path"], {"move": None}))[0] == 404
    assert await exercise(ada, path) == instead
    assert "Streak: 1 day" in (await ada.get("/practice")).text


async def test_progress_is_on_ones_own_profile_and_goes_with_the_player(
    node, monkeypatch, punctual_bots
):
    monkeypatch.setattr(mistakes, "FEWEST_DECISIONS", 1)
    ada, bo = await node.guest("Ada"), await node.guest("Bo")
    table = await lost_game(ada, "strong")
    await store_review(node.site, table["id"])
    assert await read(ada, f"/parts/level/{table['id']}") == {"level": "casual"}
    assert await read(bo, f"/parts/level/{table['id']}") == {"level": None}
    own = " ".join((await ada.get(f"/players/{ada.id}")).text.split())
    assert "1 reviewed game" in own and re.search("<dt>Strong bot.*0 wins.*1 loss", own)
    assert "reviewed game" not in (await bo.get(f"/players/{ada.id}")).text
    assert len((await read(ada, "/api/me/export"))["practice"]["mistakes"]) == 1
    succeeded(await ada.post("/api/me/deletion", {}))
    assert await node.site.db.read(lambda c: progress.progress_of(c, ada.id)) == []


async def test_an_upgrade_counts_past_games_against_bots_as_play_does(node, punctual_bots):
    ada, bo = await node.guest("Ada"), await node.guest("Bo")
    for level in "easy", "easy", "strong":
        table = await lost_game(ada, level)
    await ada.do(await ada.do(table, "retry", ply=2), "resign")
    await beat(ada, bo)
    migration = import_module("tablee.storage.migrations.versions.0004_coaching")

    def count_again(connection):
        kept = sorted(map(tuple, connection.execute(level_records.select())))
        connection.execute(level_records.delete())
        with Operations.context(MigrationContext.configure(connection)):
            migration._count_past_games()
        return kept, sorted(map(tuple, connection.execute(level_records.select())))

    losses = [(ada.id, "lost-cities", level, 0, 0, n) for level, n in (("easy", 2), ("strong", 1))]
    assert await node.site.db.write(count_again) == (losses, losses)


async def test_an_old_review_opens_and_outlives_a_failed_new_one(node, monkeypatch):
    ada = await node.guest("Ada")
    table, old = await lost_game(ada), {"chances": [], "mistakes": [], "seats": []}
    monkeypatch.setattr(node.site.reviewer, "reviewed", [])
    await store_review(node.site, table["id"], old)
    monkeypatch.setattr(jobs, "review", int)
    assert (await ada.do(table, "review"))["status"] == "queued"

    async def review():
        return (await read(ada, f"/api/tables/{table['id']}/review"))["review"]

    assert await eventually(review) == old
    assert refusal(await ada.get(f"/parts/review/{table['id']}")) == (409, "not-reviewed")


@pytest.mark.parametrize(
    ("results", "level"),
    [
        ([(0, 2, False)], 0),
        ([(0, 2, True)], 2),
        ([(3, 2, True)] * 4, 4),
        ([(5, 2, False)] * 3, 2),
        ([(5, 2, True), (5, 2, False)], 5),
        ([(2, 6, False)] * 2, 2),
    ],
)
def test_the_level_that_suits(results, level):
    assert progress.suitable_level(results) == level
