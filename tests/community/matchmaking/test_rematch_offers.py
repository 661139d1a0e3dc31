"""Rematch offers to someone who takes challenges only from the people whom they follow."""

import pytest

from tests.support.servers.community import accounts, beat
from tests.support.servers.site import refusal, succeeded

REFUSED = 403, "friends-only"


@pytest.fixture
async def game(sqlite_node):
    """A game that has just ended, the choosy player and the stranger."""
    ada, ben = await accounts(sqlite_node, "Ada", "Ben")
    succeeded(await ada.request("PATCH", "/api/me/privacy", {"friends_only": True}))
    return await beat(ada, ben, rated=True), ada, ben


@pytest.mark.parametrize("ended_by", ["declining", "withdrawing"])
async def test_a_stranger_gets_one_offer(game, ended_by):
    table, ada, ben = game
    offer = await ben.do(table, "rematch")
    await (ada if ended_by == "declining" else ben).do(offer, "leave")
    assert refusal(await ben.attempt(table, "rematch")) == REFUSED
    # She may still change her mind.
    await ada.do(table, "rematch")
    assert (await ben.do(table, "rematch"))["status"] == "playing"


async def test_none_once_she_has_left_the_table(game, clock):
    table, ada, ben = game
    clock.advance(30)
    assert refusal(await ben.attempt(table, "rematch")) == REFUSED
    async with ada.watch(table) as socket:
        await socket.receive()
        clock.advance(30)
        assert (await ben.do(table, "rematch"))["status"] == "waiting"


async def test_a_friend_may_offer_again(game, clock):
    table, ada, ben = game
    succeeded(await ada.request("PUT", f"/api/friends/{ben.id}"))
    await ada.do(await ben.do(table, "rematch"), "leave")
    clock.advance(30)
    assert (await ben.do(table, "rematch"))["status"] == "waiting"
