"""Following, and a player's say in who finds them."""

from contextlib import AsyncExitStack

from tablee.community.social import friends
from tests.support.servers.community import (
    PASSWORD,
    accounts,
    beat,
    game_between,
    operator,
    read,
    relate,
    seek,
)
from tests.support.servers.people import choose, events_so_far, follow, following
from tests.support.servers.site import refusal, succeeded
from tests.support.waiting import eventually


async def friends_of(player):
    return (await read(player, "/api/friends"))["friends"]


async def seen_online(player):
    async def first_is_online():
        return (await friends_of(player))[0]["online"]

    await eventually(first_is_online)


async def test_following_is_one_way_and_ends_with_a_block_or_a_deletion(node):
    ada, ben, cy, di = await accounts(node, "Ada", "Ben", "Cy", "Di")
    for other in ben, ben, cy, di:
        await follow(ada, other)
    assert [each["player"]["name"] for each in await friends_of(ada)] == ["Ben", "Cy", "Di"]
    assert await friends_of(ben) == []
    assert (await read(ada, "/api/me/export"))["friends"] == sorted([ben.id, cy.id, di.id])
    assert refusal(await ada.request("PUT", f"/api/friends/{ada.id}")) == (422, "yourself")
    succeeded(await ada.request("DELETE", f"/api/friends/{ben.id}"))
    await relate(ada, "block", cy)
    succeeded(await di.post("/api/me/deletion", {"password": PASSWORD}))
    assert await friends_of(ada) == []


async def test_following_has_a_limit(sqlite_node, monkeypatch):
    monkeypatch.setattr(friends, "MAX_FRIENDS", 1)
    ada, ben, cy = await accounts(sqlite_node, "Ada", "Ben", "Cy")
    await follow(ada, ben)
    assert refusal(await ada.request("PUT", f"/api/friends/{cy.id}")) == (409, "too-many-friends")


async def test_an_unlisted_game_is_open_only_to_a_friend_of_all_its_players(node):
    ada, ben, cy = await accounts(node, "Ada", "Ben", "Cy")
    await follow(ada, ben)
    table = await game_between(ben, cy)
    async with ben.watch(table):
        await seen_online(ada)
        for fan in ben, cy:
            (friend,) = await friends_of(ada)
            assert (friend["playing"], friend["table"]) == ("lost-cities", None)
            await follow(fan, ada)
        assert (await friends_of(ada))[0]["table"] == table["id"]


async def test_hidden_presence_is_hidden_everywhere(sqlite_node):
    ada, ben, cy = await accounts(sqlite_node, "Ada", "Ben", "Cy")
    await follow(ada, ben)
    table = await game_between(ben, cy, public=True)

    async def signs():
        profile, (friend,) = await read(ada, f"/api/players/{ben.id}"), await friends_of(ada)
        (member,) = (await read(ada, "/api/directory?name=Ben"))["members"]
        return [
            profile["online"],
            len(profile["playing"]),
            member["online"],
            friend["online"],
            friend["table"],
            len((await read(ada, f"/api/players/{cy.id}"))["playing"]),
        ]

    async with ben.watch(table):
        await seen_online(ada)
        assert await signs() == [True, 1, True, True, table["id"], 1]
        await choose(ben, hides_presence=True)
        assert not any(await signs())
        assert (await read(ada, "/api/lobby"))["playing"] == []
        await choose(ben, hides_presence=False)
        await relate(ben, "block", ada)
        assert not any(await signs())


async def test_a_friend_is_playing_at_the_table_that_they_have_open(node):
    ada, ben, cy = await accounts(node, "Ada", "Ben", "Cy")
    await follow(ada, ben)
    older = await game_between(ben, cy, public=True)
    node.clock.advance(1)
    await game_between(ben, cy, public=True)

    async def doing():
        (friend,) = await friends_of(ada)
        return friend["playing"], friend["table"]

    async with ben.socket("/api/events"):
        await seen_online(ada)
        assert await doing() == (None, None)
        assert "data-challenge" in (await ada.get("/parts/friends")).text
        timed = await game_between(ben, cy, public=True, pace={"bank": 600, "increment": 5})
        assert await doing() == ("lost-cities", timed["id"])
        async with ben.watch(older) as socket:
            await socket.receive()
            assert await doing() == ("lost-cities", older["id"])


async def test_a_friend_is_seen_at_a_table_through_another_node(two_nodes):
    here, there = two_nodes
    ada, ben, cy = await accounts(here, "Ada", "Ben", "Cy")
    await follow(ada, ben)
    table = await game_between(ben, cy, public=True)
    async with following(ada, "friends") as stream, ben.at(there).watch(table):
        while (await friends_of(ada))[0]["table"] != table["id"]:
            assert await stream.receive() == {"type": "friends"}


async def test_a_page_is_told_when_its_friends_change_and_of_nobody_else(sqlite_node):
    ada, ben, hugo, zoe = await accounts(sqlite_node, "Ada", "Ben", "Hugo", "Zoé")
    await choose(hugo, hides_presence=True)
    await follow(ada, ben)
    await follow(ada, hugo)
    table, community = await game_between(ben, zoe), sqlite_node.site.community

    async def news():
        await sqlite_node.site.node.presence.site_changes.flush_batch()
        await community.friend_activity.notify_viewers()
        return await events_so_far(stream)

    async with following(ada, "friends") as stream, AsyncExitStack() as open_pages:
        await news()
        for other in hugo, zoe:
            await open_pages.enter_async_context(following(other))
        assert await news() == []
        await open_pages.enter_async_context(following(ben))
        assert await news() == [{"type": "friends"}]
        await (await open_pages.enter_async_context(ben.watch(table))).receive()
        assert await news() == [{"type": "friends"}]
        assert await news() == []


async def test_nothing_of_someone_whom_i_block_is_offered(sqlite_node):
    ada, ben, cy = await accounts(sqlite_node, "Ada", "Ben", "Cy")
    await beat(ada, ben)
    waiting, playing = await ben.create(public=True), await game_between(ben, cy, public=True)
    await seek(ben)

    async def offers(player):
        room, profile = await read(player, "/api/lobby"), f"/players/{ben.id}"
        part = (await player.get("/parts/lobby")).text
        return [
            *(bool(room[each]) for each in ("searches", "open", "playing")),
            *(each in part for each in ("data-seek", waiting["id"], playing["id"])),
            playing["id"] in (await player.get(profile)).text,
            (await read(player, f"/api{profile}"))["takes_challenges"],
        ]

    async def challenge_buttons():
        pages = "/lobby", "/players", f"/players/{ada.id}", f"/players/{ben.id}"
        return [f'data-challenge="{ben.id}"' in (await ada.get(page)).text for page in pages]

    await follow(ada, ben)
    assert all(await offers(ada)) and all(await challenge_buttons())
    await relate(ada, "block", ben)
    await follow(ada, ben)

    async def nothing_is_offered():
        return not any(await offers(ada))

    await eventually(nothing_is_offered)
    assert not any(await challenge_buttons())
    assert all(await offers(sqlite_node.nobody))


async def test_challenges_can_be_for_friends_only(sqlite_node):
    ada, ben = await accounts(sqlite_node, "Ada", "Ben")
    await choose(ben, friends_only=True)
    await follow(ada, ben)
    challenge = {"game": "lost-cities", "player": ben.id}
    assert refusal(await ada.post("/api/challenges", challenge)) == (403, "friends-only")
    assert not (await friends_of(ada))[0]["takes_challenges"]
    await follow(ben, ada)
    assert (await friends_of(ada))[0]["takes_challenges"]
    succeeded(await ada.post("/api/challenges", challenge))


async def test_a_banned_friend_cannot_be_challenged_from_the_list(sqlite_node):
    ada, ben = await accounts(sqlite_node, "Ada", "Ben")
    await follow(ada, ben)
    assert (await friends_of(ada))[0]["takes_challenges"]
    await operator(sqlite_node).ban(ben.id)
    assert not (await friends_of(ada))[0]["takes_challenges"]


async def test_a_blocked_spectator_does_not_see_the_blocker_at_a_table(node):
    ada, ben, pest = await accounts(node, "Ada", "Ben", "Pest")
    table = await game_between(ada, ben, public=True)

    def is_there(seen):
        return seen["seats"][0]["connected"]

    async with ada.watch(table), pest.watch(table, "?presence=true") as his:
        await his.until(is_there)
        await relate(ada, "block", pest)
        await his.until(lambda seen: not is_there(seen))
        assert not is_there(await pest.see(table))
        async with node.nobody.watch(table) as anyones:
            ply = (await anyones.receive())["ply"]
            # Her second socket must bring him no message, even one with no news in it.
            async with ada.watch(table) as another:
                await another.receive()
            await ada.move(table)
            assert is_there(await anyones.until(lambda seen: seen["ply"] > ply))
            seen = await his.receive()
            assert seen["ply"] > ply and not is_there(seen)
        await relate(ada, "mute", pest)
        await his.until(is_there)
