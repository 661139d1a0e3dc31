"""Following, the directory, and a player's say in who finds them."""

from tablee.community import directory, friends
from tests.support.community import PASSWORD, accounts, game_between, operator, read, relate
from tests.support.site import refusal, succeeded
from tests.support.waiting import eventually


async def follow(player, other):
    succeeded(await player.request("PUT", f"/api/friends/{other.id}"))


async def friends_of(player):
    return (await read(player, "/api/friends"))["friends"]


async def choose(player, **privacy):
    return succeeded(await player.request("PATCH", "/api/me/privacy", privacy))


async def seen_online(player):
    async def first_is_online():
        return (await friends_of(player))[0]["online"]

    await eventually(first_is_online)


async def names(client, query=""):
    return [
        each["player"]["name"]
        for each in (await read(client, f"/api/directory?{query}"))["members"]
    ]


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
    async with ben.socket("/api/events"):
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

    async with ben.socket("/api/events"):
        await seen_online(ada)
        assert await signs() == [True, 1, True, True, table["id"], 1]
        await choose(ben, hides_presence=True)
        assert not any(await signs())
        assert (await read(ada, "/api/lobby"))["playing"] == []
        await choose(ben, hides_presence=False)
        await relate(ben, "block", ada)
        assert True not in [sign for sign in await signs() if isinstance(sign, bool)]


async def test_the_directory_has_pages_and_leaves_out_who_asks(node, monkeypatch):
    monkeypatch.setattr(directory, "ACCOUNTS_A_PAGE", 2)
    _zoe, ben, _ada, _eve, _cy = await accounts(node, "Zoé", "Bente", "ada", "Eve", "Cy")
    await node.guest("Bea")
    await operator(node).ban("Cy")
    assert await choose(ben, unlisted=True) == {
        "unlisted": True,
        "hides_presence": False,
        "friends_only": False,
    }
    assert await names(ben) == ["ada", "Eve"]
    assert (await read(ben, "/api/directory"))["next"] == "Eve"
    assert await names(ben, "after=Eve") == ["Zoé"]
    assert (await names(ben, "name=be"), await names(ben, "name=bente")) == ([], ["Bente"])
    assert (await read(ben, "/api/players?name=be"))["players"] == []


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
