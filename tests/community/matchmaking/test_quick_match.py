"""Quick match: who is paired with whom. `test_searches.py` has a player's several searches."""

import asyncio

from tablee.community.matchmaking.pools import SILENCE_SECONDS
from tablee.community.matchmaking.quick_match import Seeker, choose_group
from tests.support.servers.community import (
    accounts,
    beat,
    bot_of,
    lobby_when,
    read,
    relate,
    seek,
)
from tests.support.servers.site import refusal, succeeded


def test_the_nearest_ratings_are_grouped_and_the_reach_widens():
    me, near, far = Seeker("me", 1500, 0), Seeker("near", 1560, 0), Seeker("far", 1900, 0)
    fair = Seeker("fair", 1400, 0)
    assert choose_group(me, [far, fair, near], 2, set()) == [me, near]
    assert choose_group(me, [far, fair, near], 2, {frozenset(("me", "near"))}) == [me, fair]
    assert choose_group(me, [fair, near], 3, set()) is None
    assert choose_group(me._replace(waited=30), [far], 2, set()) is None
    assert choose_group(me._replace(waited=10), [far._replace(waited=10)], 2, set())


async def test_quick_match_pairs_only_the_same_wish(node):
    ada, ben = await node.guest("Ada"), await node.guest("Ben")
    pace = {"bank": 180, "increment": 5}
    await seek(ada, pace=pace, preset="boxed")
    room = await lobby_when(ben, lambda room: room["searches"])
    for other in {"pace": pace}, {"preset": "boxed"}, {"game": "time-splicers", "pace": pace}:
        assert (await seek(ben, **other))["table"] is None
    found = await seek(ben, **room["searches"][0]["wish"])
    assert (await seek(ada, pace=pace, preset="boxed"))["table"] == found["table"]
    table = await ada.see({"id": found["table"]})
    assert (table["status"], table["pace"], table["options"]["rounds"]) == ("playing", pace, 3)
    assert (await seek(ada, pace=pace, preset="boxed"))["table"] is None


async def test_a_default_and_its_name_are_the_same_wish(sqlite_node):
    await seek(await sqlite_node.guest("Ada"), pace={"bank": 60})
    ben = await sqlite_node.guest("Ben")
    assert (await seek(ben, preset="default", pace={"bank": 60, "increment": 0}))["table"]


async def test_players_far_apart_are_paired_after_a_wait(sqlite_node, clock):
    ada, ben = await accounts(sqlite_node, "Ada", "Ben")
    await beat(ada, ben, rated=True)
    assert [(await seek(each, rated=True))["table"] for each in (ada, ben)] == [None, None]
    clock.advance(1)
    table = await ada.see({"id": (await seek(ada, rated=True))["table"]})
    assert table["rated"]


async def test_those_who_left_or_are_blocked_are_not_paired(node, clock):
    gone, cancelled, blocker, ada = [await node.guest(name) for name in "ABCD"]
    await seek(gone)
    clock.advance(SILENCE_SECONDS + 1)
    await seek(cancelled)
    assert succeeded(await cancelled.request("DELETE", "/api/match")) == {"table": None}
    await relate(blocker, "block", ada)
    await seek(blocker)
    assert (await seek(ada))["table"] is None

    table = (await seek(cancelled))["table"]
    answers = [succeeded(await each.request("DELETE", "/api/match")) for each in (blocker, ada)]
    assert {answer["table"] for answer in answers} == {table, None}


async def test_a_found_game_is_given_despite_a_new_wish_or_a_limit(start_node, monkeypatch):
    monkeypatch.setattr("tablee.tables.live.service.MAX_TABLES", 1)
    node = await start_node(rate_limits=True)
    ada, ben = await node.guest("Ada"), await node.guest("Ben")
    await seek(ada)
    found = (await seek(ben))["table"]
    assert (await seek(ada, preset="boxed"))["table"] == found is not None
    again = await ada.request("PUT", "/api/match", {"game": "lost-cities"})
    assert refusal(again) == (409, "too-many-tables")


async def test_lifting_the_limits_lifts_that_of_quick_match(sqlite_node, monkeypatch):
    monkeypatch.setattr("tablee.tables.live.service.MAX_TABLES", 0)
    assert (await seek(await sqlite_node.guest("Ada")))["seekers"] == 1


async def test_a_crowd_is_seated_once_each(node):
    crowd = [await node.guest(f"Guest {number}") for number in range(7)]
    await asyncio.gather(*(seek(each, game="time-splicers", players=3) for each in crowd))
    counts = [len((await read(each, "/api/tables"))["tables"]) for each in crowd]
    assert sorted(counts) == [0, 1, 1, 1, 1, 1, 1]


async def test_impossible_wishes_are_refused_with_the_cause(sqlite_node):
    guest = await sqlite_node.guest("Ada")
    bot = await bot_of((await accounts(sqlite_node, "Ben"))[0], "Sherpa")
    for player, wish, code in [
        (guest, {"rated": True}, "account-needed"),
        (guest, {"game": "chess\0"}, "unknown-game"),
        (guest, {"preset": ""}, "no-such-preset"),
        (guest, {"players": 10**30}, "invalid-option"),
        (bot, {}, "people-only"),
    ]:
        answer = await player.request("PUT", "/api/match", {"game": "lost-cities"} | wish)
        assert refusal(answer)[1] == code


async def test_quick_match_seats_each_seeker_once(two_nodes):
    crowd = [await two_nodes[number % 2].guest(f"Guest {number}") for number in range(8)]
    await asyncio.gather(*map(seek, crowd))
    tables = [(await read(each, "/api/tables"))["tables"] for each in crowd]
    assert [len(theirs) for theirs in tables] == [1] * 8
    assert len({theirs[0]["id"] for theirs in tables}) == 4
