"""A duplicate tournament through the routes: its rounds, its mishaps and its downloads."""

import csv
import io
import zipfile

import pytest

from tests.support.servers.community import PASSWORD, accounts, operator, read, register
from tests.support.servers.duplicate import play_out, points_by_the_rule
from tests.support.servers.site import refusal, succeeded
from tests.support.servers.tournaments import PLAN, Evening, evening


async def record_of(club, pairing):
    return await club.organiser.get(f"/api/tables/{pairing['table']}/record")


async def points_at(club, *games):
    by_table = {each["table"]: each["points"] for each in (await club.see())["pairings"]}
    return [by_table[game["table"]] for game in games]


def by_the_rule(states):
    return [pytest.approx(list(map(float, each))) for each in points_by_the_rule(states)]


async def test_a_round_is_one_deal_that_is_compared_and_opened_by_its_last_move(node):
    club = await evening(node, 9, duplicate=True, rounds=2, pause=30)
    *first, last = games = await club.games()
    states = [await play_out(node, game) for game in first]
    seen = await club.see()
    assert seen["duplicate"]
    waiting = [each for each in seen["pairings"] if each["state"] == "played"]
    assert [(each["points"], each["scores"]) for each in waiting] == [(None, None)] * 3
    assert sorted((await club.points()).values()) == [0] * 8 + [1]
    assert refusal(await record_of(club, first[0])) == (409, "deal-sealed")

    # Nothing follows the last move's commit, as after a crash.
    node.site.tables.hooks.changed.clear()
    states.append(await play_out(node, last))
    assert await points_at(club, *games) == by_the_rule(states)
    records = [succeeded(await record_of(club, game)) for game in games]
    assert all(each["shuffles"] == records[0]["shuffles"] for each in records)
    assert {each["options"]["draws"] for each in records} == {"own-end"}
    scores = [each["scores"] for each in (await club.see())["pairings"] if each["table"]]
    assert scores == [each["scores"] for each in records]


async def test_all_three_deals_of_a_boxed_game_are_shared_and_it_can_be_rated(sqlite_node):
    club = await evening(sqlite_node, duplicate=True, preset="boxed", rated=True, rounds=1)
    await club.enter(*await accounts(sqlite_node, "Ada", "Ben", "Cléo", "Dan"))
    await club.do("start")
    games = await club.games()
    one, other = [await play_out(sqlite_node, game) for game in games]
    assert one.shuffles == other.shuffles and len(set(one.shuffles)) == 3
    await sqlite_node.site.community.held_results.release()
    rated = await read(club.organiser, f"/api/tables/{games[0]['table']}/ratings")
    assert len(rated["changes"]) == 2


@pytest.mark.parametrize("how", ["resign", "withdraw", "remove", "ban", "delete"])
async def test_whoever_leaves_gets_nothing_and_that_table_is_not_compared(sqlite_node, how):
    club = await evening(sqlite_node, duplicate=True, rounds=1)
    await club.enter(*await accounts(sqlite_node, *(f"Player {n}" for n in range(6))))
    await club.do("start")
    *others, left = await club.games()
    states = [await play_out(sqlite_node, game) for game in others]
    await club.open_game(left)
    leaver = club.seated(left)[0]
    await {
        "resign": lambda: leaver.do({"id": left["table"]}, "resign"),
        "withdraw": lambda: club.do("leave", leaver),
        "remove": lambda: club.do("remove", player=leaver.id),
        "ban": lambda: operator(sqlite_node).ban(leaver.id),
        "delete": lambda: leaver.post("/api/me/deletion", {"password": PASSWORD}),
    }[how]()
    await club.until(lambda seen: seen["status"] == "over")
    assert await points_at(club, left, *others) == [[0, 1], *by_the_rule(states)]


@pytest.mark.parametrize("how", ["close", "cancel"])
async def test_a_round_that_is_cut_short_compares_what_was_finished(sqlite_node, how):
    club = await evening(sqlite_node, 6, duplicate=True, rounds=1)
    *others, last = await club.games()
    states = [await play_out(sqlite_node, game) for game in others]
    if how == "close":
        await operator(sqlite_node).close_table(last["table"])
    else:
        await club.do("cancel")
    await club.until(lambda seen: all(each["points"] for each in seen["pairings"]))
    assert await points_at(club, last, *others) == [[0.5, 0.5], *by_the_rule(states)]
    assert (await record_of(club, others[0])).status_code == 200


@pytest.mark.parametrize("answer", ["resume", "keep-forfeits"])
async def test_a_deal_stays_secret_while_a_missed_game_may_be_played_again(
    sqlite_node, clock, answer
):
    club = await evening(sqlite_node, 4, duplicate=True, rounds=1)
    played, _missed = await club.games()
    states = [await play_out(sqlite_node, played)]
    await club.after(clock, lambda seen: seen["paused"] or clock.advance(9))
    assert refusal(await record_of(club, played)) == (409, "deal-sealed")

    await club.do(answer)
    if answer == "resume":
        assert refusal(await record_of(club, played)) == (409, "deal-sealed")
        clock.advance(29)
        await club.after(clock, lambda seen: "playing" in {it["state"] for it in seen["pairings"]})
        (again,) = await club.games()
        states.append(await play_out(sqlite_node, again))
        assert states[0].shuffles == states[1].shuffles
    await club.until(lambda seen: seen["status"] == "over")
    assert await points_at(club, played) == by_the_rule(states)[:1]
    assert (await record_of(club, played)).status_code == 200


async def test_a_correction_changes_one_table_and_can_be_undone(sqlite_node):
    club = await evening(sqlite_node, 8, duplicate=True, rounds=1)
    games = await club.games()
    await play_out(sqlite_node, games[0])
    early = await club.attempt("correct", round=1, player=games[0]["players"][0], places=[0, 1])
    assert refusal(early) == (409, "not-over")
    assert "when the round is over" in early.json()["message"]
    for game in games[1:]:
        await play_out(sqlite_node, game)
    before = await points_at(club, *games)
    number = next(n for n, points in enumerate(before) if points[0] not in (0, 0.5, 1))
    which = {"round": 1, "player": games[number]["players"][0]}

    await club.do("correct", **which, places=[1, 0])
    assert await points_at(club, *games) == [*before[:number], [0, 1], *before[number + 1 :]]
    seen = await club.do("correct", **which, undo=True)
    assert await points_at(club, *games) == before
    assert not any(each["points_before"] for each in seen["pairings"])


async def test_the_seal_and_the_deal_outlast_a_restart(sqlite_node, start_node):
    club = await evening(sqlite_node, 4, duplicate=True, rounds=1)
    games = await club.games()
    states = [await play_out(sqlite_node, games[0])]
    await sqlite_node.stop()
    node = await start_node()
    club.organiser = club.organiser.at(node)
    assert refusal(await record_of(club, games[0])) == (409, "deal-sealed")
    states.append(await play_out(node, games[1]))
    assert await points_at(club, *games) == by_the_rule(states)


async def test_a_copy_is_duplicate_too_and_has_secret_deals_of_its_own(sqlite_node):
    club = await evening(sqlite_node, 2, duplicate=True, rounds=1)
    earlier = await play_out(sqlite_node, (await club.games())[0])
    copy = Evening(club.organiser, (await club.do("copy"))["id"])
    await copy.enter(*club.players.values(), *await accounts(sqlite_node, "Ada", "Ben"))
    await copy.do("start")
    game = (await copy.games())[0]
    assert (await play_out(sqlite_node, game)).shuffles != earlier.shuffles
    assert refusal(await record_of(copy, game)) == (409, "deal-sealed")


async def test_the_downloads_have_the_margins_and_only_the_rounds_that_are_over(sqlite_node):
    club = await evening(sqlite_node, 4, duplicate=True, rounds=2)
    games = await club.games()
    first, second = (await play_out(sqlite_node, games[0])).scores()
    await play_out(sqlite_node, games[1])
    await club.until(lambda seen: seen["round"] == 2)
    await play_out(sqlite_node, (await club.games())[0])

    sheet = await club.organiser.get(f"/tournaments/{club.id}/standings.csv")
    rows = {row["Player"]: row for row in csv.DictReader(io.StringIO(sheet.text))}
    margins = [rows[each.name]["Margin in round 1"] for each in club.seated(games[0])]
    assert margins == [str(first - second), str(second - first)]
    assert {row["Margin in round 2"] + row["Points in round 2"] for row in rows.values()} == {""}
    archive = await club.organiser.get(f"/tournaments/{club.id}/records.zip")
    names = zipfile.ZipFile(io.BytesIO(archive.content)).namelist()
    assert names == ["round-01-table-001.json", "round-01-table-002.json"]


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ({"game": "schotten-totten"}, "Schotten Totten has no duplicate play"),
        ({"game": "time-splicers", "players": 3}, "Time Splicers has no duplicate play"),
        ({"format": "knockout"}, "This format cannot"),
        ({"in_person": True, "pace": None}, "cannot be played in person"),
        ({"players": 3}, "tables of two"),
    ],
)
async def test_a_plan_that_cannot_be_duplicate_is_refused_with_its_cause(sqlite_node, plan, cause):
    olga = await register(sqlite_node.nobody, "Olga")
    answer = await olga.post("/api/tournaments", PLAN | {"duplicate": True} | plan)
    assert refusal(answer) == (422, "bad-tournament")
    assert cause in answer.json()["message"]
