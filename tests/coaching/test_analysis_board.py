"""The analysis board's routes: evaluations, what-if lines, links, practice games and fair play."""

import html
import json
import re
from collections import Counter
from dataclasses import asdict
from urllib.parse import parse_qs, urlsplit

import pytest

import tablee
from tablee.tables.thinking.pool import WorkerPool
from tests.support.commands import assert_refused, tablee_command
from tests.support.games.questions import BETTER, CITIES, POSITION, QUESTION, WORSE
from tests.support.games.records import reference_record
from tests.support.servers.community import accounts, game_between, read
from tests.support.servers.deals import begin, play_out, quick_expert
from tests.support.servers.site import refusal, succeeded
from tests.support.servers.tournaments import evening

pytestmark = pytest.mark.slow

ASKING = "/api/evaluations", "/parts/analysis/why", "/parts/analysis/deeper", "/parts/analysis/play"


async def test_an_evaluation_is_the_librarys(sqlite_node, expert):
    body = POSITION | {"moves": ["Jouer le 10 rouge, pioche"], "budget": 0.5}
    values = succeeded(await sqlite_node.nobody.post("/api/evaluations", body))["values"]
    assert values == [*map(asdict, tablee.evaluate(*tablee.parse_position(CITIES), 0.5, [WORSE]))]


@pytest.mark.parametrize(
    ("body", "code", "cause"),
    [
        ({}, "malformed", "position"),
        ({"position": CITIES + "_held.R5"}, "invalid-position", "Asia 5 is in two places"),
        (POSITION | {"moves": ["play Y6 draw deck"]}, "illegal-move", "only goes up"),
        (POSITION | {"budget": 0}, "malformed", "budget"),
        (POSITION | {"budget": 9, "moves": [WORSE]}, "too-much-work", "10 at most"),
    ],
)
async def test_a_wrong_question_is_refused_with_its_cause(sqlite_node, body, code, cause):
    answer = await sqlite_node.nobody.post("/api/evaluations", body)
    assert refusal(answer) == (422, code) and cause in answer.json()["message"]


async def test_work_counts_against_the_callers_rate_and_nobody_elses(start_node, monkeypatch):
    node = await start_node(rate_limits=True)
    ada, ben = await node.guest("Ada"), await node.guest("Ben")
    monkeypatch.setattr(WorkerPool, "can_play", lambda *_arguments: True)
    heavy = POSITION | {"budget": 10}
    codes = [refusal(await ada.post("/api/evaluations", heavy))[1] for _try in range(101)]
    assert Counter(codes) == {"expert-busy": 100, "rate-limited": 1}
    assert refusal(await ben.post("/api/evaluations", heavy))[1] == "expert-busy"


async def test_a_line_goes_on_with_the_cards_that_are_chosen(sqlite_node):
    async def follow(**line):
        return succeeded(await sqlite_node.nobody.post("/parts/analysis/line", POSITION | line))

    root = await follow()
    assert (root["position"], root["dealt"]) == (CITIES, [])
    end = await follow(shuffles=root["shuffles"], moves=[BETTER])
    mine, theirs = end["dealt"]
    assert (len(mine["cards"]), theirs["cards"]) == (1, end["view"]["hand"])
    assert not {*theirs["others"]} & {"G7", "R10"}
    wishes = (0, "W3"), (1, "B9"), (1, "B10")
    for seat, wanted in wishes:
        dealt = end["dealt"][seat]["cards"]
        if wanted not in dealt:
            swap = {"seat": seat, "dealt": next(c for c in dealt if c != "B9"), "wanted": wanted}
            end = await follow(shuffles=end["shuffles"], moves=[BETTER], swap=swap)
    moves = [BETTER, "play B9 draw deck"]
    back = await follow(shuffles=end["shuffles"], moves=moves)
    view = tablee.parse_position(back["position"])[1]
    assert (
        "W3" in view.hand and view.columns[1][1] == ("B5", "B9") and "B10" not in back["position"]
    )

    swap = {"seat": 0, "dealt": "W3", "wanted": "B9"}
    line = POSITION | {"shuffles": back["shuffles"], "moves": moves, "swap": swap}
    assert refusal(await sqlite_node.nobody.post("/parts/analysis/line", line)) == (
        422,
        "invalid-position",
    )


async def test_a_link_unfurls_with_what_it_is(sqlite_node):
    page = html.unescape((await sqlite_node.nobody.get(f"/analyse?position={CITIES}")).text)
    tags = dict(re.findall(r'<meta property="og:(\w+)" content="([^"]*)"', page))
    assert tags["title"] == "Lost Cities: what would you play at −30 : −84, with 31 cards left?"
    assert "Africa wager, Africa 6" in tags["description"] and tags["url"].endswith(CITIES)


@pytest.mark.parametrize(
    "name", ["lost-cities-default", "schotten-totten-rare-100", "time-splicers-3-players"]
)
async def test_a_replay_opens_at_its_move_and_a_game_from_there_has_a_record(node, name):
    ada, record = await node.guest("Ada"), reference_record(name)
    upload = succeeded(await ada.post("/api/records", record))
    link = (await ada.get(f"/t/{upload['id']}/analyse?ply=21")).headers["location"]
    query = {key: value for key, (value,) in parse_qs(urlsplit(link).query).items()}
    state = tablee.replay(record | {"moves": record["moves"][:21], "scores": None, "winners": None})
    view = state.view(state.turn)
    assert query == {"position": state.game.format_position(view), "move": record["moves"][21]}

    table = await ada.see(succeeded(await ada.post("/parts/analysis/play", query)))
    assert (table["seat"], table["practice"], table["legal"]) == (view.turn, True, [*view.legal])
    assert refusal(await ada.get(f"/api/tables/{table['id']}/record"))[0] == 409
    if name == "lost-cities-default":
        await play_out(ada, table)
        played = await read(ada, f"/api/tables/{table['id']}/record")
        assert (played["format"], played["position"]) == (2, query["position"])
        assert refusal(await ada.post("/api/deals", {"table": table["id"]}))[1] == "part-of-a-game"
        again = succeeded(await ada.post("/api/records", played))
        assert len((await read(ada, f"/parts/film/{again['id']}"))["changes"]) == len(
            played["moves"]
        )
        assert (await ada.do(again, "retry", ply=0, seat=view.turn))["legal"] == [*view.legal]


async def test_the_end_of_an_unfinished_upload_is_evaluated_and_can_be_played(sqlite_node, expert):
    ada, record = await sqlite_node.guest("Ada"), reference_record("lost-cities-default")
    record |= {"moves": record["moves"][:10], "scores": None, "winners": None}
    upload, state = succeeded(await ada.post("/api/records", record)), tablee.replay(record)
    opinion = await read(ada, f"/parts/review/{upload['id']}/10")
    best = tablee.evaluate(state.game, state.view(0))[0]
    assert (opinion["best"], opinion["chance"]) == (best.move, best.chance) and opinion["reason"]
    assert best.move in (await ada.do(upload, "retry", ply=10, seat=0))["legal"]


async def refusals(player, body=QUESTION):
    answers = [await player.post(path, body) for path in ASKING]
    answers.append(await player.get("/analyse", params={"position": body["position"]}))
    return {answer.json()["error"] if answer.status_code == 403 else None for answer in answers}


@pytest.mark.parametrize("contest", ["rated", "tournament", "daily"])
async def test_nobody_in_a_contest_gets_the_board_or_a_hint_at_a_practice_table(
    sqlite_node, contest
):
    ada, ben = await accounts(sqlite_node, "Ada", "Ben")
    practice = succeeded(await ada.post("/parts/analysis/play", POSITION))
    assert await refusals(ada) == {None} and await ada.do(practice, "hint")
    with quick_expert():
        if contest == "rated":
            table = await game_between(ada, ben, rated=True, pace={"bank": 300})
        elif contest == "daily":
            table = await begin(ada)
        else:
            club = await evening(sqlite_node)
            for player in ada, ben:
                await club.enter(player)
            await club.do("start")
            table = {"id": (await club.games())[0]["table"]}
        assert await refusals(ada) == {"playing"}
        assert refusal(await ada.attempt(practice, "hint")) == (403, "playing")
        await ada.do(table, "resign")
        assert await refusals(ada) == {None}


async def test_a_position_of_ones_own_correspondence_game_is_refused(sqlite_node):
    ada, ben, cy = await accounts(sqlite_node, "Ada", "Ben", "Cy")
    table = await game_between(ada, ben, pace={"days": 3})
    hand = "".join((await ada.see(table))["view"]["hand"])
    own = QUESTION | {"position": f"lost-cities_expeditions.6_hand.{hand}_piles.P4"}
    assert await refusals(ada, own) == {"own-game"}
    assert await refusals(ada) == await refusals(cy, own) == {None}


def test_the_command_line_takes_a_position_or_its_link():
    expected = [*map(asdict, tablee.evaluate(*tablee.parse_position(CITIES)))]
    link = f"https://games.example.org/analyse?position={CITIES}"
    assert json.loads(tablee_command("analyse", link, "--json").stdout) == {"values": expected}
    text = tablee_command("analyse", CITIES, "--move", WORSE).stdout
    assert f"  1  {expected[0]['move']}" in text and "Asia 10 locks out" in text
    assert_refused(tablee_command("analyse", CITIES + "_held.R5"), "Asia 5 is in two places")


async def test_ones_own_position_gets_no_hint_by_way_of_a_practice_game(sqlite_node):
    ada, ben = await accounts(sqlite_node, "Ada", "Ben")
    table = await game_between(ada, ben, pace={"days": 3})
    hand = "".join((await ada.see(table))["view"]["hand"])
    state = tablee.load("lost-cities").new(0, position=f"lost-cities_hand.{hand}")
    upload = succeeded(await ada.post("/api/records", state.record()))
    retry = succeeded(await ada.post(f"/api/tables/{upload['id']}/retry", {"ply": 0, "seat": 0}))
    assert refusal(await ada.attempt(retry, "hint")) == (403, "own-game")


async def test_an_upload_is_not_reviewed_during_a_rated_game(sqlite_node):
    ada, ben = await accounts(sqlite_node, "Ada", "Ben")
    upload = succeeded(await ada.post("/api/records", reference_record("lost-cities-random")))
    await game_between(ada, ben, rated=True, pace={"bank": 300})
    assert refusal(await ada.post(f"/api/tables/{upload['id']}/review")) == (403, "playing")


def test_a_link_may_end_with_the_punctuation_of_its_sentence():
    assert tablee.parse_position(CITIES + ").")[1] == tablee.parse_position(CITIES)[1]


def test_a_rival_with_too_few_cards_is_refused_before_the_turn_comes_round():
    with pytest.raises(tablee.InvalidPosition, match="other player has at least 4"):
        tablee.parse_position("time-splicers_hand.B1B5G3G9_table.Y2Y5_meeples.Y2.Y5_hands.2")
