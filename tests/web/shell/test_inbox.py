"""What needs a player, as the header of every page reads it."""

from tests.support.servers.community import accounts, beat, game_between, read
from tests.support.servers.site import succeeded
from tests.support.servers.tables import play_turn, sit_down


async def needs(player):
    entries = (await read(player, "/parts/inbox"))["entries"]
    return {entry["id"]: (entry["need"], entry["actor"]) for entry in entries if entry["need"]}


async def test_each_thing_that_needs_a_player_is_in_their_inbox(sqlite_node):
    ada, ben = await accounts(sqlite_node, "Ada", "Ben")
    challenge = succeeded(
        await ada.post("/api/challenges", {"player": ben.id, "game": "lost-cities"})
    )
    assert (await needs(ada), await needs(ben)) == ({}, {challenge["id"]: ("challenge", "Ada")})
    await ben.do(challenge, "leave")

    table = await ada.create()
    await ben.do(table, "join")
    key = table["id"]
    assert (await needs(ada), await needs(ben)) == (
        {key: ("turn", "Ada")},
        {key: ("started", "Ada")},
    )
    await play_turn(ada, table)
    assert (await needs(ada), await needs(ben)) == ({}, {key: ("turn", "Ben")})
    await ada.do(table, "takeback")
    assert await needs(ben) == {key: ("takeback", "Ada")}
    await ben.do(table, "takeback", agree=False)
    await play_turn(ben, table)
    await ben.do(table, "resign")
    rematch = await ben.do(table, "rematch")
    assert (await needs(ada), await needs(ben)) == ({rematch["id"]: ("rematch", "Ben")}, {})


async def test_an_entry_gives_the_pace_the_time_left_and_the_rating(sqlite_node, clock):
    ada, ben = await accounts(sqlite_node, "Ada", "Ben")
    await beat(ada, ben, rated=True)
    await game_between(ada, ben, rated=True, pace={"bank": 300, "increment": 10})
    clock.advance(20)
    [mine], [theirs] = [(await read(each, "/parts/inbox"))["entries"] for each in (ada, ben)]
    assert (mine["facts"], mine["rated"]) == (["5 min + 10 s a turn"], True)
    assert (mine["time_left"], mine["running"]) == (290_000, True)
    assert (theirs["time_left"], theirs["running"]) == (310_000, False)
    assert mine["others"][0]["rating"] < theirs["others"][0]["rating"]


async def test_a_follower_hears_of_a_change_that_needs_them(sqlite_node):
    table, ada, ben = await sit_down(sqlite_node)
    await play_turn(ada, table)
    async with ben.socket("/api/events") as stream:
        await stream.send(follow="inbox")
        await stream.until(lambda event: event["type"] == "inbox")
        await ada.do(table, "takeback")
        await stream.until(lambda event: event.get("table") == table["id"])
        assert await needs(ben) == {table["id"]: ("takeback", "Ada")}


async def test_a_visitor_has_an_empty_inbox_and_is_asked_to_sign_in(sqlite_node):
    empty = {"player": None, "entries": [], "set_aside": []}
    assert await read(sqlite_node.nobody, "/parts/inbox") == empty
    ada = await sqlite_node.guest("<b>Ada")
    table = await ada.create()
    pages = ["/", "/lobby", "/leaderboard", "/credits", "/games/lost-cities/rules"]
    for path in (*pages, f"/t/{table['id']}", "/games/lost-cities/tutorial"):
        assert "<span data-me>Sign in</span>" in (await sqlite_node.nobody.get(path)).text
        assert "<span data-me>&lt;b&gt;Ada</span>" in (await ada.get(path)).text
