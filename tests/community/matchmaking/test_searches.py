"""A quick-match search: its tabs, its offers, and the terms that its caller agreed to."""

import asyncio

import pytest

from tablee.community.matchmaking.pools import SILENCE_SECONDS
from tablee.community.matchmaking.searches import DEFAULT_ID_SECONDS, MOST_SEARCHES
from tests.support.servers.community import accounts, read, relate, seek
from tests.support.servers.site import refusal, succeeded

RAPID = {"bank": 600, "increment": 20}
BLITZ = {"bank": 180, "increment": 5}
UNRATED = {"game": "lost-cities", "preset": "default", "pace": RAPID, "rated": False, "players": 2}
RATED = UNRATED | {"rated": True}


async def guests(node, *names):
    return [await node.guest(name) for name in names]


async def table_for(player, **wish):
    return (await seek(player, **wish))["table"]


async def tables_of(player):
    return [table["id"] for table in (await read(player, "/api/tables"))["tables"]]


async def cancel(player, query=""):
    return succeeded(await player.request("DELETE", f"/api/match{query}"))["table"]


async def attempt(player, **wish):
    return await player.request("PUT", "/api/match", {"game": "lost-cities"} | wish)


@pytest.mark.parametrize("pace", [RAPID, None], ids=["clock", "no clock"])
async def test_the_same_search_in_two_tabs_gives_one_game(node, clock, pace):
    tabs = [{"search": "one"}, {}]
    ada, ben, cy = await guests(node, "Ada", "Ben", "Cy")
    for tab in tabs * 2:
        alone = await seek(ada, pace=pace, **tab)
        assert (alone["table"], alone["seekers"]) == (None, 1)
        clock.advance(1)
    found = await table_for(ben, pace=pace)
    assert await table_for(cy, pace=pace) is None
    for tab in tabs:
        assert await table_for(ada, pace=pace, **tab) == found
        clock.advance(1)
    assert await table_for(cy, pace=pace) is None
    assert (await tables_of(ada), await tables_of(cy)) == ([found], [])


@pytest.mark.parametrize(
    "tabs", [[{"search": "one"}, {"search": "two"}], [{}, {}]], ids=["with ids", "without"]
)
async def test_a_tab_that_starts_just_too_late_is_led_to_the_same_game(sqlite_node, clock, tabs):
    ada, ben, cy = await guests(sqlite_node, "Ada", "Ben", "Cy")
    await seek(ben, pace=RAPID)
    found = await table_for(ada, pace=RAPID, **tabs[0])
    await seek(cy, pace=RAPID)
    await seek(ada, pace=RAPID, **tabs[1])
    clock.advance(2)
    assert await table_for(ada, pace=RAPID, **tabs[1]) == found
    assert (await tables_of(ada), await tables_of(cy)) == ([found], [])


async def test_tabs_that_ask_two_nodes_at_once_get_one_game(two_nodes):
    ada, *others = await guests(two_nodes[0], "Ada", "Ben", "Cy")
    paces = RAPID, BLITZ
    for other, pace in zip(others, paces, strict=True):
        await seek(other, pace=pace)
    both = [{"game": "lost-cities", "pace": pace} for pace in paces]
    await asyncio.gather(
        *(
            seek(ada.at(node), search=f"tab{number}", pace=RAPID, also=both)
            for number, node in enumerate(two_nodes)
        )
    )
    assert len(await tables_of(ada)) == 1


async def test_closing_one_tab_leaves_the_other_its_search(sqlite_node):
    ada, ben, cy = await guests(sqlite_node, "Ada", "Ben", "Cy")
    await seek(ada, search="one", pace=BLITZ)
    await seek(ada, search="two", pace=RAPID)
    assert await cancel(ada, "?search=one") is None
    assert await table_for(ben, pace=BLITZ) is None
    found = await table_for(cy, pace=RAPID)
    assert [await cancel(ada, "?search=two")] == await tables_of(ada) == [found]


async def test_a_search_gives_its_table_again_if_the_answer_was_lost(sqlite_node, clock):
    ada, ben, cy = await guests(sqlite_node, "Ada", "Ben", "Cy")
    await seek(ben)
    found = await table_for(ada, search="one")
    clock.advance(600)
    await seek(cy)
    assert await table_for(ada, search="one") == found
    second = await table_for(ada, search="two")
    assert sorted(await tables_of(ada)) == sorted([found, second])


@pytest.mark.parametrize("interval", [0, 0.5, 2, 5])
async def test_a_caller_without_an_id_finds_a_game_and_then_another(sqlite_node, clock, interval):
    ada, ben = await guests(sqlite_node, "Ada", "Ben")
    for _game in range(2):
        for times in range(MOST_SEARCHES + 2):
            waiting = await seek(ada, pace=RAPID)
            assert (waiting["table"], waiting["waited"]) == (None, int(times * interval))
            clock.advance(interval)
        found = await table_for(ben, pace=RAPID)
        assert [await table_for(ada, pace=RAPID)] == await tables_of(ada) == [found]
        await ben.do({"id": found}, "resign")


async def test_without_an_id_another_body_starts_a_new_search(sqlite_node, clock):
    ada, ben, cy = await guests(sqlite_node, "Ada", "Ben", "Cy")
    await seek(ada, pace=RAPID)
    clock.advance(4)
    assert (await seek(ada, pace=BLITZ))["waited"] == 0
    assert await table_for(ben, pace=RAPID) is None
    found = await table_for(cy, pace=BLITZ)
    assert [await cancel(ada)] == await tables_of(ada) == [found]
    assert await cancel(ada) is None


@pytest.mark.parametrize("since", ["the game ended", "a long silence"])
async def test_without_an_id_a_stale_game_is_not_given(sqlite_node, clock, since):
    ada, ben = await guests(sqlite_node, "Ada", "Ben")
    await seek(ada)
    found = await table_for(ben)
    if since == "the game ended":
        await ben.do({"id": found}, "resign")
    else:
        clock.advance(DEFAULT_ID_SECONDS + 1)
    answer = await seek(ada)
    assert (answer["table"], answer["waited"]) == (None, 0)


@pytest.mark.parametrize(("pace", "pause"), [(None, 2), (RAPID, SILENCE_SECONDS + 1)])
async def test_a_second_game_can_be_sought_during_the_first(sqlite_node, clock, pace, pause):
    ada, ben, cy = await guests(sqlite_node, "Ada", "Ben", "Cy")
    await seek(ben, pace=pace)
    first = await table_for(ada, pace=pace)
    clock.advance(pause)
    await seek(cy, pace=pace)
    second = await table_for(ada, pace=pace)
    assert sorted(await tables_of(ada)) == sorted([first, second])


async def test_a_guest_and_an_account_meet_once_the_account_agrees(node, clock):
    (ada,), ben = await accounts(node, "Ada"), await node.guest("Ben")
    for _time in range(6):
        hers, his = await seek(ada, search="a", **RATED), await seek(ben, search="b", **UNRATED)
        assert (hers["table"], his["table"]) == (None, None)
        clock.advance(5)
    assert hers["offers"] == [{"wish": UNRATED, "seekers": 1, "differences": {"rated": "Unrated"}}]
    assert his["offers"] == [{"wish": RATED, "seekers": 1, "differences": {"rated": "Rated"}}]
    assert refusal(await attempt(ben, **UNRATED, also=[RATED])) == (403, "account-needed")

    found = await table_for(ada, search="a", **RATED, also=[UNRATED])
    assert await table_for(ben, search="b", **UNRATED) == found
    table = await ben.see({"id": found})
    assert (table["status"], table["rated"], table["pace"]) == ("playing", False, RAPID)


async def test_agreeing_keeps_the_wait_and_the_first_wish_comes_first(sqlite_node, clock):
    ada, cy = await accounts(sqlite_node, "Ada", "Cy")
    await seek(ada, search="a", **RATED)
    clock.advance(7)
    await seek(await sqlite_node.guest("Ben"), **UNRATED)
    clock.advance(2)
    assert await table_for(cy, **RATED) is None
    answer = await seek(ada, search="a", **RATED, also=[UNRATED])
    assert (answer["waited"], await tables_of(cy)) == (9, [answer["table"]])
    assert (await ada.see({"id": answer["table"]}))["rated"]


@pytest.mark.parametrize("tab", [{"search": "a"}, {}], ids=["with an id", "without"])
@pytest.mark.parametrize("before", [UNRATED, RATED | {"also": [UNRATED]}], ids=["asked", "agreed"])
async def test_unrated_terms_that_were_taken_back_give_no_game(sqlite_node, clock, tab, before):
    (ada,), ben = await accounts(sqlite_node, "Ada"), await sqlite_node.guest("Ben")
    await seek(ada, **before, **tab)
    clock.advance(1)
    await seek(ada, **RATED, **tab)
    assert await table_for(ben, **UNRATED) is None


async def test_a_rated_search_ends_when_another_tab_finds_an_unrated_game(sqlite_node):
    ada, cy = await accounts(sqlite_node, "Ada", "Cy")
    await seek(ada, search="rated", **RATED)
    await seek(ada, search="unrated", **UNRATED)
    found = await table_for(await sqlite_node.guest("Ben"), **UNRATED)
    assert await table_for(cy, **RATED) is None
    assert refusal(await attempt(ada, search="rated", **RATED)) == (409, "search-ended")
    assert await cancel(ada, "?search=rated") is None
    assert [await table_for(ada, search="unrated", **UNRATED)] == await tables_of(ada) == [found]


async def test_a_rated_wish_without_an_id_is_not_handed_an_unrated_game(sqlite_node, clock):
    (ada,), ben = await accounts(sqlite_node, "Ada"), await sqlite_node.guest("Ben")
    await seek(ada, **UNRATED)
    assert await table_for(ben, **UNRATED)
    for _time in range(2):
        clock.advance(2)
        assert await table_for(ada, **RATED) is None


async def test_offers_put_the_closest_terms_first_and_leave_out_the_blocked(sqlite_node):
    ada, ben, cy, dan, eve = await guests(sqlite_node, "Ada", "Ben", "Cy", "Dan", "Eve")
    await relate(dan, "block", ada)
    await seek(ada, search="other-tab", pace={"days": 3})
    await seek(ben, pace=BLITZ)
    await seek(cy, pace=RAPID, preset="boxed")
    await seek(dan, pace=None)
    await seek(eve, game="time-splicers", pace=RAPID)
    offers = (await seek(ada, search="this-tab", pace=RAPID))["offers"]
    assert [offer["differences"] for offer in offers] == [
        {"preset": "Boxed game"},
        {"pace": "3 min + 5 s a turn"},
    ]


async def test_the_offer_of_a_bot_comes_when_it_was_promised(sqlite_node, clock):
    ada = await sqlite_node.guest("Ada")
    seen = []
    for seconds in 0, 19, 1:
        clock.advance(seconds)
        answer = await seek(ada, search="a")
        seen.append((answer["waited"], answer["bot_after"], answer["offer_bot"]))
    assert seen == [(0, 20, False), (19, 20, False), (20, 20, True)]


async def test_a_bad_id_or_too_many_wishes_are_refused(sqlite_node):
    ada = await sqlite_node.guest("Ada")
    malformed = refusal(await attempt(ada, players="two"))
    for search in "", "?mine", "a" * 65, "a\n", "a\0", 7:
        assert refusal(await attempt(ada, search=search)) == malformed
    assert refusal(await attempt(ada, also=[UNRATED] * 6)) == malformed
    assert refusal(await ada.request("DELETE", "/api/match?search=%00")) == (404, "not-found")
    assert refusal(await attempt(ada, also=[{"game": "chess"}]))[1] == "unknown-game"
