"""Making a tournament, and running one in which all goes well."""

import asyncio
import csv
import io
import json
import zipfile
from datetime import UTC, datetime

import pytest

import tablee
from tablee.community.tournaments import entries, planning
from tablee.core.registry import game_names
from tests.support.servers.community import accounts, read, register
from tests.support.servers.site import refusal, succeeded
from tests.support.servers.tournaments import PLAN, Evening, evening


async def test_a_swiss_runs_to_its_end(node):
    club = await evening(node, 5, start=False)
    seen = await club.see()
    assert (seen["status"], seen["round"], seen["pairings"]) == ("waiting", 0, [])
    assert club.organiser.id not in await club.points()
    first = next(iter(club.players.values()))
    assert refusal(await club.attempt("start", first)) == (403, "not-organiser")

    seen = await club.do("start")
    assert (seen["status"], seen["round"], seen["rounds"]) == ("playing", 1, 3)
    *games, bye = seen["pairings"]
    assert (len(bye["players"]), bye["table"], bye["points"]) == (1, None, [1])
    for pairing in games:
        table = await first.see({"id": pairing["table"]})
        assert (table["status"], table["tournament"]) == ("playing", club.id)
        assert [seat["player"] for seat in table["seats"]] == pairing["players"]
    assert (await club.do("start"))["pairings"] == seen["pairings"]

    seen = await club.play_out()
    assert len({frozenset(each["players"]) for each in seen["pairings"]}) == 9
    assert sum((await club.points()).values()) == 9
    assert (await club.points())[first.id] == seen["standings"][0]["points"] == 3
    assert seen["standings"][0]["place"] == 1
    assert "Club night" in (await first.get(f"/players/{first.id}")).text
    assert refusal(await club.attempt("join", await node.guest("Late"))) == (409, "tournament-over")


@pytest.mark.parametrize("game", game_names())
async def test_a_round_robin_of_any_game_gives_nothing_for_a_bye(sqlite_node, game):
    club = await evening(sqlite_node, 3, game=game, format="round-robin", pace={"days": 1})
    late = await sqlite_node.guest("Late")
    assert refusal(await club.attempt("join", late)) == (409, "entries-closed")
    assert (await club.play_out())["round"] == 3
    assert [(await club.points())[id] for id in club.players] == [2, 1, 0]
    assert "Cross-table" in (await late.get(f"/tournaments/{club.id}")).text


async def test_larger_tables_share_out_a_point(sqlite_node):
    club = await evening(sqlite_node, 7, game="time-splicers", players=4, rounds=1)
    seen = await club.play_out()
    assert [sorted(each["points"]) for each in seen["pairings"]] == [
        [1 / 3] * 3 + [1],
        [0.25, 0.25, 1],
    ]


async def test_the_next_round_waits_for_the_break(sqlite_node, clock):
    club = await evening(sqlite_node, 4, pause=30)
    await club.play_round()
    assert (await club.until(lambda seen: seen["next_round_in"]))["next_round_in"] == 30_000
    clock.advance(29)
    assert (await club.do("join", next(iter(club.players.values()))))["round"] == 1
    await club.after(clock, lambda seen: seen["round"] == 2)


@pytest.mark.parametrize(("guests", "status"), [(2, "playing"), (1, "cancelled")])
async def test_a_set_time_starts_it_if_enough_have_entered(sqlite_node, clock, guests, status):
    start = datetime.fromtimestamp(clock.now() + 3600, UTC).isoformat()
    club = await evening(sqlite_node, guests, start=False, starts_at=start)
    clock.advance(3590)
    assert (await club.do("leave"))["status"] == "waiting"
    clock.advance(10)
    await club.after(clock, lambda seen: seen["status"] == status)


async def test_a_set_time_that_passed_while_the_site_was_down_starts_it(start_node, clock):
    node = await start_node()
    club = await evening(node, 2, start=False, starts_at=clock.now() + 300)
    await node.stop()
    clock.advance(301)
    club.organiser = club.organiser.at(await start_node())
    began = clock.now()
    await club.after(clock, lambda seen: seen["status"] == "playing")
    assert clock.now() - began < 100


@pytest.mark.parametrize("action", ["hint", "takeback", "seats/1/lend"])
async def test_there_is_no_help_even_when_unrated(sqlite_node, action):
    club = await evening(sqlite_node, 2)
    (pairing,) = await club.games()
    await club.open_game(pairing)
    player, table = club.seated(pairing)[0], {"id": pairing["table"]}
    assert refusal(await player.attempt(table, action)) == (409, "tournament")
    assert not (await player.see(table))["can_take_back"]


async def test_a_rated_one_is_for_accounts_and_rates_its_games(sqlite_node):
    club = await evening(sqlite_node, rated=True, rounds=1)
    guest = await sqlite_node.guest("Guest")
    assert refusal(await club.attempt("join", guest)) == (403, "account-needed")
    await club.enter(*await accounts(sqlite_node, "Ada", "Ben"))
    await club.do("start")
    (pairing,) = (await club.play_out())["pairings"]
    assert len((await read(guest, f"/api/tables/{pairing['table']}/ratings"))["changes"]) == 2


async def test_one_by_link_is_listed_only_for_its_own_people(sqlite_node):
    hidden = await evening(sqlite_node, 2, public=False, rounds=1, name="Secret")
    listed = await evening(sqlite_node, organiser=hidden.organiser)
    await hidden.play_out()
    entrant = next(iter(hidden.players.values()))
    for caller, ids in (sqlite_node.nobody, {listed.id}), (entrant, {listed.id, hidden.id}):
        assert {
            each["id"] for each in (await read(caller, "/api/tournaments"))["tournaments"]
        } == ids
        profile = (await caller.get(f"/players/{entrant.id}")).text
        signs = {sign in profile for sign in ("medal place-1", "Secret", hidden.id)}
        assert signs == {hidden.id in ids}


async def test_a_bad_plan_is_refused_with_its_cause(sqlite_node, clock):
    olga, guest = await register(sqlite_node.nobody, "Olga"), await sqlite_node.guest("Guest")
    assert refusal(await guest.post("/api/tournaments", PLAN)) == (403, "account-needed")
    for change, cause in [
        ({"name": " \u200b "}, "enter a name"),
        ({"name": "\u2065"}, "enter a name"),
        ({"name": "x" * 61}, "60 characters"),
        ({"pace": None}, "needs a clock"),
        ({"rounds": 21}, "1 to 20 rounds"),
        ({"pause": -1}, "0 to 7 days"),
        ({"players": 3}, "3"),
        ({"players": 7, "game": "time-splicers"}, "2 to 6"),
        ({"players": 3, "game": "time-splicers", "format": "round-robin"}, "tables of two"),
        ({"preset": "none"}, "no preset"),
        ({"game": "chess"}, "chess"),
        ({"format": "cup"}, "format"),
        ({"starts_at": clock.now() - 3600}, "already passed"),
        ({"starts_at": 1000 * clock.now()}, "365 days"),
        ({"starts_at": "2030-01-01T20:00:00"}, "timezone"),
    ]:
        answer = await olga.post("/api/tournaments", PLAN | change)
        assert (answer.status_code, cause in answer.json()["message"]) == (422, True), change
    assert await read(olga, "/api/tournaments") == {"tournaments": []}


async def test_the_limits_are_stated(sqlite_node, monkeypatch):
    club = await evening(sqlite_node, 32, format="round-robin", start=False)
    guest = await sqlite_node.guest("One more")
    assert refusal(await club.attempt("join", guest)) == (409, "tournament-full")
    other = await evening(sqlite_node, organiser=club.organiser)
    monkeypatch.setattr(entries, "MAX_ENTERED", 1)
    entrant = next(iter(club.players.values()))
    assert refusal(await other.attempt("join", entrant)) == (409, "too-many-tournaments")
    for limit in "MAX_ORGANISED", "MAX_ON_SITE":
        with monkeypatch.context() as patch:
            patch.setattr(planning, limit, 2)
            answer = await club.organiser.post("/api/tournaments", PLAN)
            assert refusal(answer) == (409, "too-many-tournaments")
            assert "2 tournaments" in answer.json()["message"]


@pytest.mark.slow
async def test_a_full_swiss_shows_its_round_whole_or_not_at_all(sqlite_node):
    club = await evening(sqlite_node, 256, start=False)
    assert refusal(await club.attempt("join", await sqlite_node.guest("Late"))) == (
        409,
        "tournament-full",
    )
    starting, counts = asyncio.create_task(club.do("start")), set()
    while not starting.done():
        counts.add(len((await club.see())["pairings"]))
    assert counts <= {0, 128}
    assert len({each["table"] for each in starting.result()["pairings"]}) == 128


async def test_names_stay_text_in_the_downloads_and_the_page(sqlite_node):
    club = await evening(sqlite_node, rounds=1, name="<b>Cup</b>")
    names = ["=1+1", 'Zoé "Z"; <i>', "@SUM(A1)", "＋1"]
    await club.enter(*[await sqlite_node.guest(name) for name in names])
    await club.do("start")
    seen = await club.play_out()
    page = f"/tournaments/{club.id}"
    await club.do("correct", round=1, player=seen["standings"][0]["id"], places=None)
    for language, delimiter, half in ("en", ",", "0.5"), ("fr", ";", "0,5"):
        file = await club.organiser.get(
            f"{page}/standings.csv", headers={"Accept-Language": language}
        )
        _heads, *rows = csv.reader(
            io.StringIO(file.content.decode("utf-8-sig")), delimiter=delimiter
        )
        assert {row[1] for row in rows} == {"'=1+1", names[1], "'@SUM(A1)", "'＋1"}
        assert [row[2] for row in rows] == ["1", half, half, "0"]
    with zipfile.ZipFile(
        io.BytesIO((await club.organiser.get(f"{page}/records.zip")).content)
    ) as zipped:
        records = [json.loads(zipped.read(name)) for name in zipped.namelist()]
    assert sorted(name for record in records for name in record["names"]) == sorted(names)
    assert all(tablee.replay(record).winners for record in records)
    for path in page, f"{page}/screen", "/tournaments":
        text = (await club.organiser.get(path)).text
        assert "&lt;b&gt;Cup" in text
        assert "<b>Cup" not in text and "; <i>" not in text


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("separator", [",", ";"])
async def test_no_name_makes_a_formula_under_either_separator(sqlite_node, language, separator):
    club = await evening(sqlite_node)
    names = ["Bob;=1+1;", "Bob,=1+1,", 'Cy;"=1+1;', "Di; @SUM(A1), -2+3", "Ed;+1,+1"]
    await club.enter(*[await sqlite_node.guest(name) for name in names])
    path = f"/tournaments/{club.id}/standings.csv"
    file = await club.organiser.get(path, headers={"Accept-Language": language})
    rows = csv.reader(io.StringIO(file.content.decode("utf-8-sig")), delimiter=separator)
    cells = [cell.lstrip(' "') for row in rows for cell in row]
    assert sum(cell.count("=1+1") for cell in cells) == 3
    assert [cell for cell in cells if cell.startswith(tuple("=+-@"))] == []


async def test_a_table_names_its_own_round(sqlite_node):
    club = await evening(sqlite_node, 4, rounds=2)
    for pairing in (await club.play_out())["pairings"]:
        page = await club.organiser.get(f"/t/{pairing['table']}")
        assert f"Tournament, round {pairing['round']} of 2" in page.text


async def test_the_projector_shows_the_address_by_which_it_was_opened(sqlite_node):
    club = await evening(sqlite_node)
    for host in "localhost", "club.example":
        page = await club.organiser.get(f"/tournaments/{club.id}/screen", headers={"Host": host})
        assert f"</strong> http://{host}/tournaments/{club.id}" in page.text


async def test_followers_hear_of_each_change(sqlite_node):
    club = await evening(sqlite_node)
    async with sqlite_node.nobody.socket("/api/events") as stream:
        await stream.send(follow=f"tournament:{club.id}")
        news = {"type": "tournament", "tournament": club.id}
        await stream.until(lambda event: event == news)
        await club.enter(club.organiser)
        assert await stream.receive() == news


async def test_two_nodes_pair_each_round_once(two_nodes):
    first, second = two_nodes
    club = await evening(first, 6, start=False)
    twin = Evening(club.organiser.at(second), club.id)
    for player in list(club.players.values())[::2]:
        club.players[player.id] = player.at(second)
    await asyncio.gather(club.do("start"), twin.do("start"))
    for round in 1, 2, 3:
        await twin.until(lambda seen, round=round: seen["round"] == round)
        await asyncio.gather(*map(club.settle, await club.games()))
        await asyncio.gather(
            *(node.site.community.tournaments.director.advance(club.id) for node in two_nodes)
        )
    seen = await twin.until(lambda seen: seen["status"] == "over")
    assert (len(seen["pairings"]), sum((await twin.points()).values())) == (9, 9)
    for player in club.players.values():
        assert len((await read(player, f"/api/players/{player.id}/games"))["games"]) == 3
        assert succeeded(await player.get("/api/tables"))["tables"] == []
