"""What a game with a real-time clock withdraws when it begins."""

import asyncio

import pytest

from tests.support.servers.community import accounts, beat, bot_of, read, seek
from tests.support.servers.site import refusal, succeeded

BLITZ = {"bank": 180, "increment": 2}
RAPID = {"bank": 600, "increment": 10}
DAYS = {"days": 3}


async def challenge(sender, receiver, pace):
    body = {"player": receiver.id, "game": "lost-cities", "pace": pace}
    return succeeded(await sender.post("/api/challenges", body))


async def quick_match(one, other, pace=BLITZ):
    await seek(one, pace=pace)
    return (await seek(other, pace=pace))["table"]


async def test_a_quick_match_withdraws_all_that_could_start_a_second_clock(node):
    ada, ben, cleo, dan = await accounts(node, "Ada", "Ben", "Cléo", "Dan")
    rematch = await ada.do(await beat(ada, dan, pace=RAPID), "rematch")
    sent, opened = await challenge(ada, cleo, RAPID), await ada.create(pace=RAPID, public=True)
    joined = await ada.do(
        await dan.create("time-splicers", ["me", "open", "open"], pace=RAPID), "join"
    )
    kept = [await ada.create(pace=DAYS), await ada.create(), await challenge(dan, ada, RAPID)]

    async with cleo.watch(sent) as socket:
        await socket.receive()
        assert await quick_match(ada, ben)
        assert (await socket.receive())["aborted"] == "cancelled"

    assert refusal(await cleo.attempt(sent, "join")) == (409, "no-open-seat")
    assert await read(cleo, "/api/challenges") == {"challenges": []}
    assert [(await dan.see(table))["status"] for table in (rematch, opened)] == ["aborted"] * 2
    assert [seat["kind"] for seat in (await dan.see(joined))["seats"]] == ["human", "open", "open"]
    assert [(await ada.see(table))["status"] for table in kept] == ["waiting"] * 3


@pytest.mark.parametrize("pace", [DAYS, None])
async def test_a_game_with_no_real_time_clock_withdraws_nothing(sqlite_node, pace):
    ada, ben, cleo = await accounts(sqlite_node, "Ada", "Ben", "Cléo")
    sent = await challenge(ada, cleo, RAPID)
    assert await quick_match(ada, ben, pace)
    assert (await cleo.do(sent, "join"))["status"] == "playing"


async def test_an_accepted_challenge_ends_real_time_searches_only(node):
    ada, ben, cleo = await accounts(node, "Ada", "Ben", "Cléo")
    await seek(ada, pace=BLITZ, search="blitz")
    await seek(ada, pace=DAYS, search="days")
    table = await ben.do(await challenge(ada, ben, RAPID), "join")
    assert (await seek(cleo, pace=BLITZ, search="blitz"))["table"] is None
    assert (await seek(ada, pace=BLITZ, search="blitz"))["table"] == table["id"]
    assert (await seek(cleo, pace=DAYS, search="days"))["table"] not in (None, table["id"])


async def test_a_bot_account_keeps_its_offers(sqlite_node):
    ada, ben, cleo = await accounts(sqlite_node, "Ada", "Ben", "Cléo")
    bot = await bot_of(ada, "Adabot")
    sent = [(player, await challenge(bot, player, RAPID)) for player in (ben, cleo)]
    assert [(await player.do(table, "join"))["status"] for player, table in sent] == ["playing"] * 2


async def test_of_two_challenges_accepted_at_once_on_two_nodes_one_starts(two_nodes):
    ada, *others = await accounts(two_nodes[0], "Ada", "Ben", "Cléo")
    others = [player.at(node) for player, node in zip(others, two_nodes, strict=True)]
    for _attempt in range(5):
        sent = [(player, await challenge(ada, player, RAPID)) for player in others]
        answers = await asyncio.gather(*(player.attempt(table, "join") for player, table in sent))
        assert sorted(answer.status_code for answer in answers) == [200, 409]


@pytest.mark.parametrize("pace", [DAYS, {"bank": 300}])
async def test_an_increment_of_nought_is_the_same_pace_as_none(sqlite_node, pace):
    ada, ben = await sqlite_node.guest("Ada"), await sqlite_node.guest("Ben")
    await seek(ada, pace=pace)
    assert (await seek(ben, pace=pace | {"increment": 0}))["table"]
