"""Sending a deal to a friend, who plays the sender's seat and is compared with them."""

import pytest

from tests.support.servers.community import (
    PASSWORD,
    accounts,
    beat,
    game_between,
    operator,
    read,
    relate,
    words_of,
)
from tests.support.servers.deals import close_the_day, play_daily, play_out, quick_expert
from tests.support.servers.people import events_so_far, following
from tests.support.servers.site import refusal, succeeded
from tests.support.servers.tables import seen_when


def sending(player, table):
    return player.post("/api/deals", {"table": table["id"]})


async def send(player, table):
    """The deal's path in the API."""
    return f"/api/deals/{succeeded(await sending(player, table))['id']}"


async def accept(player, path):
    return succeeded(await player.post(f"{path}/play"))


async def test_a_friend_plays_my_seat_unseen_and_we_are_compared(node):
    ada, ben, cy = [await node.guest(name) for name in ("Ada", "Ben", "Cy")]
    mine = await ada.create(seats=["bot:easy", "me"], options={"rules": "two-to-ten"})
    hand, mine = mine["view"]["hand"], await play_out(ada, mine, style=1)
    path = await send(ada, mine)
    page = path.removeprefix("/api")
    assert await send(ada, mine) == path
    assert (await read(ada, path))["url"] == node.url + page

    table = await accept(ben, path)
    assert (table["seat"], table["view"]["hand"], table["options"]) == (1, hand, mine["options"])
    assert (table["rated"], table["practice"], table["seats"][0]["level"]) == (False, True, "easy")
    await seen_when(ben, table, lambda seen: seen["legal"])
    assert refusal(await ben.attempt(table, "hint")) == (409, "no-help")
    for viewer in ben, cy, node.nobody:
        for address in path, page, "/daily", f"/t/{table['id']}", f"/api/tables/{table['id']}":
            assert mine["id"] not in (await viewer.get(address)).text
    assert (await read(ada, path))["results"] == []

    table = await play_out(ben, table, style=2)
    assert (await accept(ben, path))["id"] == table["id"]
    await cy.do(await accept(cy, path), "resign")
    records = [await read(ada, f"/api/tables/{each['id']}/record") for each in (mine, table)]
    assert records[0]["shuffles"] == records[1]["shuffles"]

    seen, (bots, bens), adas = await read(ben, path), table["scores"], mine["scores"][1]
    assert (seen["sender"]["score"], seen["sender"]["table"]) == (adas, mine["id"])
    assert [(each["score"], each["margin"]) for each in seen["results"]] == [(bens, bens - bots)]
    assert bens != adas
    assert ("You did it" if bens > adas else "Not this time") in await words_of(ben, page)
    results = [
        (each["player"]["name"], each["status"]) for each in (await read(ada, path))["results"]
    ]
    assert results == [("Ben", "finished"), ("Cy", "unfinished")]
    assert (await read(ben, f"/api/players/{ben.id}"))["standings"] == []
    assert all(page in text for text in [(await each.get("/daily")).text for each in (ada, ben)])


async def test_the_sender_is_told_of_finished_games_until_they_look(node):
    ada, ben, cy, dan = await accounts(node, "Ada", "Ben", "Cy", "Dan")
    path = await send(ada, await play_out(ada, await ada.create(seats=["me", "bot:easy"])))

    async def news(player):
        deals = (await read(player, "/parts/inbox"))["played_deals"]
        return [(f"/api/deals/{each['id']}", each["friends"]) for each in deals]

    await dan.do(await accept(dan, path), "resign")
    assert await news(ada) == []
    async with following(ada, "inbox") as stream:
        await events_so_far(stream)
        await play_out(ben, await accept(ben, path))
        await stream.until(lambda event: event["type"] == "inbox")
    await play_out(cy, await accept(cy, path))
    await ben.get(path.removeprefix("/api"))
    assert (await news(ada), await news(ben)) == ([(path, 2)], [])
    await ada.get(path.removeprefix("/api"))
    assert await news(ada) == []


async def test_a_rated_game_of_any_size_is_sent_unrated_with_experts_for_people(sqlite_node):
    ada, ben, cy, dan = await accounts(sqlite_node, "Ada", "Ben", "Cy", "Dan")
    table = await game_between(ada, ben, cy, rated=True)
    for player in ada, cy:
        await player.do(table, "resign")
    path = await send(ben, table)
    again = await accept(dan, path)
    assert (again["game"], again["seat"], again["rated"]) == ("time-splicers", 1, False)
    assert [seat["level"] for seat in again["seats"]] == ["expert", None, "expert"]
    assert "the expert takes their place" in await words_of(dan, path.removeprefix("/api"))


async def test_only_a_whole_finished_game_of_my_own_can_be_sent(sqlite_node):
    ada, ben, cy = await accounts(sqlite_node, "Ada", "Ben", "Cy")
    assert refusal(await sending(ada, await game_between(ada, ben))) == (409, "not-over")
    over = await beat(ada, ben)
    assert refusal(await sending(cy, over)) == (403, "no-seat")
    assert refusal(await ada.post(f"{await send(ada, over)}/play")) == (409, "own-deal")
    later = await ada.do(await ada.do(over, "retry", ply=2), "resign")
    assert refusal(await sending(ada, later)) == (409, "part-of-a-game")


async def test_the_deal_of_the_day_can_be_sent_only_once_it_has_closed(sqlite_node):
    ada, ben = await accounts(sqlite_node, "Ada", "Ben")
    with quick_expert():
        table = await play_daily(ada)
    assert refusal(await sending(ada, table)) == (409, "deal-sealed")
    day = await close_the_day(sqlite_node)
    again = await play_out(ben, await accept(ben, await send(ada, table)))
    assert (again["origin"], again["sealed"], again["options"]["draws"]) == (
        "sent",
        False,
        "own-end",
    )
    assert (await read(ben, day))["ranked"] == 1


@pytest.mark.parametrize("mishap", ["block", "ban", "deletion"])
async def test_a_link_and_a_result_go_with_a_block_a_ban_or_a_deletion(sqlite_node, mishap):
    ada, ben = await accounts(sqlite_node, "Ada", "Ben")
    table = await beat(ada, ben)
    adas, bens = await send(ada, table), await send(ben, table)
    await ada.do(await accept(ada, bens), "resign")
    assert len((await read(ben, bens))["results"]) == 1
    if mishap == "block":
        await relate(ada, "block", ben)
    elif mishap == "ban":
        await operator(sqlite_node).ban(ada.id)
    else:
        succeeded(await ada.post("/api/me/deletion", {"password": PASSWORD}))
    assert refusal(await ben.get(adas)) == refusal(await ben.post(f"{adas}/play"))
    assert refusal(await ben.get(adas)) == (404, "no-such-deal")
    assert (await read(ben, bens))["results"] == []
