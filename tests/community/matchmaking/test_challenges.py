"""Challenges and rematch offers, and how blocks and privacy settings stop them."""

import asyncio

import pytest

from tests.support.servers.community import (
    accounts,
    beat,
    game_between,
    ids,
    lobby_when,
    read,
    relate,
)
from tests.support.servers.site import refusal, succeeded

REFUSED = 403, "friends-only"


def challenge(sender, receiver, **terms):
    return sender.post("/api/challenges", {"player": receiver.id, "game": "lost-cities"} | terms)


async def test_a_challenge_is_announced_then_accepted_or_declined(node):
    ada, ben, cy = [await node.guest(name) for name in ("Ada", "Ben", "Cy")]
    async with ben.socket("/api/events") as stream:
        assert await stream.receive() == {"type": "sync"}
        table = succeeded(await challenge(ada, ben))
        assert await stream.receive() == {"type": "challenge", "table": table["id"]}
        assert refusal(await challenge(ada, ben)) == (409, "already-challenged")
        assert refusal(await cy.attempt(table, "join")) == (409, "no-open-seat")
        assert ids((await read(ben, "/api/challenges"))["challenges"]) == [table["id"]]
        if (await ben.do(table, "join"))["seat"] == 1:
            await ada.move(table)
        await stream.until(lambda event: event == {"type": "turn", "table": table["id"]})

    declined = await ben.do(succeeded(await challenge(ada, ben)), "leave")
    assert declined["aborted"] == "declined"
    assert await read(ben, "/api/challenges") == {"challenges": []}
    assert refusal(await challenge(ada, ada)) == (422, "yourself")


async def test_challenges_cannot_pile_up_or_use_up_their_receivers_tables(start_node, monkeypatch):
    monkeypatch.setattr("tablee.community.matchmaking.challenges.MAX_UNANSWERED", 2)
    monkeypatch.setattr("tablee.tables.live.service.MAX_TABLES", 2)
    node = await start_node(rate_limits=True)
    ada, ben, cy, dan = [await node.guest(name) for name in ("Ada", "Ben", "Cy", "Dan")]
    first, _second = [succeeded(await challenge(each, ada)) for each in (ben, cy)]
    assert refusal(await challenge(dan, ada)) == (409, "too-many-challenges")
    await ada.create()
    assert (await ada.do(first, "join"))["status"] == "playing"


async def test_a_challenge_sent_twice_at_once_opens_one_table(node):
    ada, ben = await node.guest("Ada"), await node.guest("Ben")
    answers = await asyncio.gather(*(challenge(ada, ben) for _time in range(4)))
    assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409]


async def test_a_block_keeps_two_players_from_every_new_table(node):
    ada, ben = await node.guest("Ada"), await node.guest("Ben")
    finished = await beat(ada, ben)
    await relate(ada, "block", ben)
    for one, other in (ada, ben), (ben, ada):
        assert refusal(await challenge(one, other)) == (403, "blocked")
        assert refusal(await one.attempt(await other.create(), "join")) == (403, "blocked")
        assert refusal(await one.attempt(finished, "rematch")) == (403, "blocked")
    await relate(ada, "mute", ben)
    succeeded(await challenge(ben, ada))


@pytest.mark.parametrize("kind", ["challenge", "rematch"])
@pytest.mark.parametrize(("blocker", "reason"), [(0, "cancelled"), (1, "declined")])
async def test_a_block_ends_an_invitation_and_a_mute_does_not(node, kind, blocker, reason):
    ada, ben, cy = [await node.guest(name) for name in ("Ada", "Ben", "Cy")]
    playing = await game_between(ada, ben)
    if kind == "rematch":
        await ada.do(await beat(ada, ben), "rematch")
    else:
        succeeded(await challenge(ada, ben))
    (invitation,) = (await read(ben, "/api/challenges"))["challenges"]
    unrelated = succeeded(await challenge(cy, ben))
    one, other = (ben, ada) if blocker else (ada, ben)

    await relate(one, "mute", other)
    assert (await ada.see(invitation))["status"] == "waiting"
    await relate(one, "block", other)
    assert ids((await read(ben, "/api/challenges"))["challenges"]) == [unrelated["id"]]
    assert (await ada.see(invitation))["aborted"] == reason
    assert (await ada.see(playing))["status"] == "playing"


async def test_a_host_who_blocks_a_guest_keeps_the_table_for_the_others(sqlite_node):
    ada, ben, cy = [await sqlite_node.guest(name) for name in ("Ada", "Ben", "Cy")]
    table = await ada.create("time-splicers", ["me", "open", "open", "open"])
    for player in ben, cy:
        await player.do(table, "join")
    await relate(ada, "block", ben)
    seen = await ada.see(table)
    assert seen["status"] == "waiting"
    assert [seat["name"] for seat in seen["seats"]] == ["Ada", None, "Cy", None]


async def test_a_challenger_chooses_whether_the_game_is_listed(node):
    ada, ben, cy = [await node.guest(name) for name in ("Ada", "Ben", "Cy")]
    await ben.do(succeeded(await challenge(ada, ben)), "join")
    listed = succeeded(await challenge(ada, ben, public=True))
    for_anyone = await cy.create(public=True)
    room = await lobby_when(cy, lambda room: for_anyone["id"] in ids(room["open"]))
    assert (ids(room["open"]), room["playing"]) == ([for_anyone["id"]], [])
    await ben.do(listed, "join")
    room = await lobby_when(cy, lambda room: room["playing"])
    assert ids(room["playing"]) == [listed["id"]]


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
