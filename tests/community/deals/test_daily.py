"""The deal of the day: one game each on the same cards, its closing, rankings and streaks."""

import asyncio
import re
from datetime import UTC, datetime

import pytest
from sqlalchemy import select

from tablee.storage.schema.tables import shared_deals
from tablee.tables.model.pace import DAY
from tablee.tables.model.referee import leaving
from tests.support.servers.community import (
    PASSWORD,
    accounts,
    bot_of,
    operator,
    read,
    relate,
    words_of,
)
from tests.support.servers.deals import (
    begin,
    close_the_day,
    play_daily,
    play_out,
    quick_expert,
    until_closed,
)
from tests.support.servers.people import choose, follow
from tests.support.servers.site import refusal, succeeded
from tests.support.servers.tables import seen_when

# The fake clock starts on this day, at 08:00 UTC.
TODAY = "/api/daily?day=2027-01-15"
MIDNIGHT = datetime(2027, 1, 16, tzinfo=UTC).timestamp()


@pytest.fixture(autouse=True)
def _quick_expert():
    with quick_expert():
        yield


def names(results):
    return [result["player"] and result["player"]["name"] for result in results]


def margin(table):
    return table["scores"][0] - table["scores"][1]


async def test_everyone_gets_the_same_cards_once(node):
    ada, ben = await accounts(node, "Ada", "Ben")
    first, again, other = await asyncio.gather(begin(ada), begin(ada), begin(ben))
    assert first["id"] == again["id"] != other["id"]
    assert first["view"] == other["view"] and len(first["view"]["hand"]) == 8
    assert (first["origin"], first["seat"], first["rated"]) == ("daily", 0, False)
    assert (first["options"]["draws"], first["seats"][1]["level"]) == ("own-end", "expert")

    await ada.move(first)
    await seen_when(ada, first, lambda seen: seen["legal"])
    for aid in "hint", "takeback", "seats/0/lend":
        assert refusal(await ada.attempt(first, aid)) == (409, "no-help")

    # Someone who has only looked at their hand cannot start again either.
    called_off = await ben.post(f"/api/tables/{other['id']}/resign?call_off=true")
    assert refusal(called_off) == (409, "would-count")
    assert (await ben.do(other, "resign"))["winners"] == [1]
    assert (await begin(ben))["id"] == other["id"]
    seen = await read(ben, "/api/daily")
    assert (seen["mine"]["status"], seen["mine"]["place"]) == ("unfinished", None)
    assert (seen["ranking"], seen["streak"], seen["share"]) == ([], 0, None)


async def test_the_date_does_not_decide_the_shuffle(start_node, migrated, tmp_path):
    shuffles = []
    for node in await start_node(), await start_node(data=tmp_path / "another site"):
        await begin(*await accounts(node, "Ada"))
        shuffles.append(
            await node.site.db.read(lambda c: c.scalar(select(shared_deals.c.shuffles)))
        )
    assert shuffles[0] != shuffles[1] and sorted(shuffles[0][0]) == sorted(shuffles[1][0])


async def test_it_is_for_people_with_an_account(sqlite_node):
    (ada,) = await accounts(sqlite_node, "Ada")
    guest, bot = await sqlite_node.guest("Gus"), await bot_of(ada, "Scout")
    assert refusal(await guest.post("/api/daily/play")) == (403, "account-needed")
    assert refusal(await bot.post("/api/daily/play")) == (403, "people-only")
    for visitor in guest, sqlite_node.nobody:
        page = await words_of(visitor, "/daily")
        assert "Create an account" in page and "Play today’s deal" not in page
    assert "Play today’s deal" in await words_of(ada, "/daily")


async def test_players_are_ranked_by_margin_on_the_site_and_among_friends(node):
    *players, late = await accounts(node, "Ada", "Ben", "Cy", "Dan", "Late")
    ada, ben, cy, dan = players
    await follow(ada, cy)
    await follow(dan, ada)
    styles = {ada: 1, ben: 2, cy: 3, dan: 2}
    games = {player.name: await play_daily(player, styles[player]) for player in players}
    margins = {name: margin(game) for name, game in games.items()}
    assert margins["Ben"] == margins["Dan"] and len(set(margins.values())) == 3

    def expected(among):
        return {
            name: (1 + sum(margins[other] > margins[name] for other in among), margins[name])
            for name in among
        }

    seen = await read(ada, "/api/daily")
    for results, among in (seen["ranking"], margins), (seen["friends"], ["Ada", "Cy"]):
        found = {each["player"]["name"]: (each["place"], each["margin"]) for each in results}
        assert found == expected(among)
        assert list(found.values()) == sorted(found.values())
        assert {each["table"] for each in results} == {None}
    assert (seen["mine"]["place"], seen["mine"]["margin"]) == expected(margins)["Ada"]
    assert seen["mine"]["score"] == games["Ada"]["scores"][0]

    await begin(late)
    for waiting in late, node.nobody:
        seen = await read(waiting, "/api/daily")
        assert (seen["ranked"], seen["ranking"], seen["friends"]) == (4, None, None)
    past = await read(node.nobody, await close_the_day(node))
    assert {each["table"] for each in past["ranking"]} == {game["id"] for game in games.values()}


async def test_rankings_respect_privacy_blocks_bans_and_deletions(node):
    everyone = await accounts(node, "Ada", "Shy", "Hidden", "Foe", "Cheat", "Gone")
    ada, shy, hidden, foe, cheat, gone = everyone
    for player in everyone:
        await play_daily(player)
    for player in everyone[1:]:
        await follow(ada, player)
    await choose(shy, unlisted=True)
    await choose(hidden, hides_presence=True)
    await relate(foe, "block", ada)
    await operator(node).ban(cheat.id)
    succeeded(await gone.post("/api/me/deletion", {"password": PASSWORD}))

    async def shown(viewer, key="ranking"):
        return sorted(map(str, names((await read(viewer, TODAY))[key])))

    assert await shown(ada) == ["Ada", "None", "None"]
    assert await shown(ada, "friends") == ["Ada"]
    assert await shown(foe) == ["Foe", "None", "None"]
    assert await shown(shy) == ["Ada", "Foe", "Shy"]
    assert await shown(hidden) == ["Ada", "Foe", "Hidden", "None"]
    await follow(shy, ada)
    assert await shown(ada, "friends") == ["Ada", "Shy"]

    past = await read(node.nobody, await close_the_day(node))
    assert await shown(node.nobody) == ["Ada", "Foe", "Hidden", "None"]
    assert [each["table"] for each in past["ranking"] if not each["player"]] == [None]
    assert "Shy" not in await words_of(node.nobody, TODAY.removeprefix("/api"))


async def test_a_late_game_can_be_finished_and_then_all_open_at_once(node, clock):
    ada, late, idle = await accounts(node, "Ada", "Late", "Idle")
    tables = [await play_daily(ada), await begin(late), await begin(idle)]

    async def records():
        return [await ada.get(f"/api/tables/{table['id']}/record") for table in tables]

    clock.advance(MIDNIGHT + 1799 - clock.now())
    await node.site.community.daily_deals.close_past_days()
    assert (await begin(idle))["view"]["hand"] != tables[2]["view"]["hand"]
    await play_out(late, tables[1])
    assert [refusal(each)[1] for each in await records()] == ["deal-sealed"] * 2 + ["not-over"]
    assert (await read(ada, TODAY))["closes_at"] == MIDNIGHT + 1800

    clock.advance(1)
    await until_closed(node, TODAY)
    assert len({str(succeeded(each)["shuffles"]) for each in (await records())[:2]}) == 1
    assert (await idle.see(tables[2]))["aborted"] == "expired"
    seen = await read(idle, TODAY)
    assert (seen["mine"]["status"], sorted(names(seen["ranking"]))) == (
        "unfinished",
        ["Ada", "Late"],
    )
    assert (await read(late, "/api/daily"))["streak"] == 1
    assert (await read(idle, "/api/daily"))["mine"]["status"] == "playing"


async def test_a_restart_keeps_the_deal_and_closes_the_days_that_it_missed_with_no_loss(
    start_node, migrated, clock
):
    node = await start_node()
    ada, ben = await accounts(node, "Ada", "Ben")
    table = await begin(ada)
    await node.stop()
    node = await start_node()
    assert (await begin(ben.at(node)))["view"] == table["view"]
    await node.stop()
    clock.step(3 * DAY)
    node = await start_node()
    await until_closed(node, TODAY)
    assert (await ada.at(node).see(table))["aborted"] == "expired"
    assert (await read(ada.at(node), f"/api/players/{ada.id}"))["standings"] == []


async def test_a_game_that_outlives_the_closing_gets_no_place(node, monkeypatch):
    (ada,) = await accounts(node, "Ada")
    table = await begin(ada)
    monkeypatch.setattr(leaving, "cut_short", lambda _table: None)
    day = await close_the_day(node)
    assert (await play_out(ada, table))["status"] == "over"
    assert (await read(ada, day))["ranking"] == []


async def test_nodes_share_one_deal_and_one_closing(two_nodes):
    one, other = two_nodes
    ada, ben = await accounts(one, "Ada", "Ben")
    tables = await asyncio.gather(begin(ada), begin(ada.at(other)), begin(ben.at(other)))
    assert tables[0]["id"] == tables[1]["id"] and tables[0]["view"] == tables[2]["view"]
    await ada.do(tables[0], "resign")
    await close_the_day(one)
    for node in two_nodes:
        assert (await read(node.nobody, f"/api/tables/{tables[0]['id']}/record"))["winners"] == [1]
        assert (await node.nobody.see(tables[2]))["aborted"] == "expired"


async def test_a_streak_counts_finished_days_and_the_line_to_share_spoils_nothing(
    sqlite_node, clock
):
    (ada,) = await accounts(sqlite_node, "Ada")
    streaks = []
    for plays in True, False, True, True:
        clock.advance(DAY)
        before = (await read(ada, "/api/daily"))["streak"]
        if plays:
            table = await play_daily(ada)
        seen = await read(ada, "/api/daily")
        streaks.append((before, seen["streak"]))
    assert streaks == [(0, 1), (1, 1), (0, 1), (1, 2)]

    outcome = "I beat the expert" if margin(table) > 0 else "The expert beat me"
    assert seen["share"] == (
        f"Deal of the day, January 19, 2027 · {outcome} by {abs(margin(table))} · "
        f"Streak: 2 days · {sqlite_node.url}/daily"
    )
    assert "Streak: 2 days" in await words_of(ada, "/")
    days = re.findall(r'href="/daily\?day=([\d-]+)"', (await ada.get("/daily")).text)
    assert days == ["2027-01-18", "2027-01-16"]
    assert len((await read(ada, "/api/me/export"))["daily_games"]) == 3


async def test_a_day_that_had_no_deal_is_refused(sqlite_node):
    unplayed = ["2027-01-14", "2027-01-16", "0001-01-01", "9999-12-31"]
    for path in "/api/daily", "/daily":
        for status, days in (
            (404, unplayed),
            (422, ["monday", "nan", "9" * 400, "2027-02-30"]),
        ):
            for day in days:
                assert (await sqlite_node.nobody.get(f"{path}?day={day}")).status_code == status
