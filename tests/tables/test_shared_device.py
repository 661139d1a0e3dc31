"""Pass and play knows its people."""

from tests.support.servers.site import refusal, succeeded
from tests.support.servers.tables import play_turn, under_way


def people(table):
    return [(seat["number"], seat["nickname"]) for seat in table["seats"]]


async def started(ada, table):
    for _seat in table["seats"]:
        await play_turn(ada, table)


async def test_names_and_wins_follow_their_people_through_rematches(node):
    ada = await node.guest("Ada")
    first = await ada.create(seats=["me", "me"])
    await ada.do(first, "seats/1/name", name="  Zoé ")
    await started(ada, first)
    assert (await ada.do(first, "resign?seat=1"))["tally"] == [1, 0]

    second = await ada.do(first, "rematch")
    assert (people(second), second["turn"]) == ([(2, "Zoé"), (1, None)], 0)
    await started(ada, second)
    assert (await ada.do(second, "resign?seat=1"))["tally"] == [1, 1]
    third = await ada.do(second, "rematch")
    assert (people(third), third["tally"]) == ([(1, None), (2, "Zoé")], [1, 1])
    assert people(await ada.do(third, "seats/1/name", name="")) == [(1, None), (2, None)]


async def test_a_nickname_is_checked_and_is_shown_to_its_device_alone(sqlite_node):
    ada, eve = await sqlite_node.guest("Ada"), await sqlite_node.guest("Eve")
    table = await ada.create(seats=["me", "me"])
    await ada.do(table, "seats/0/name", name="Mamie")
    assert people(await eve.see(table)) == [(1, None), (2, None)]
    assert refusal(await eve.attempt(table, "seats/0/name", name="X")) == (403, "no-seat")
    assert refusal(await ada.attempt(table, "seats/2/name", name="X")) == (403, "no-seat")
    assert refusal(await ada.attempt(table, "seats/0/name", name="x" * 31)) == (422, "bad-name")
    alone = await ada.create(seats=["me", "bot:easy"])
    assert refusal(await ada.attempt(alone, "seats/0/name", name="X")) == (409, "not-shared")


async def test_a_player_can_look_and_resign_from_their_own_seats_only(sqlite_node):
    ada = await sqlite_node.guest("Ada")
    shared = await ada.create(seats=["me", "me"])
    await ada.move(shared)
    look = succeeded(await ada.get(f"/api/tables/{shared['id']}?seat=0"))
    assert (look["seat"], look["view"]["seat"], look["turn"], look["legal"]) == (0, 0, 1, [])

    table, ada, _ben = await under_way(sqlite_node)
    for caller in ada, sqlite_node.nobody:
        for seat in 1, -1:
            answer = await caller.get(f"/api/tables/{table['id']}?seat={seat}")
            assert refusal(answer) == (403, "no-seat")
    assert refusal(await ada.attempt(table, "resign?seat=1")) == (403, "no-seat")


async def test_a_couple_accepts_a_rematch_with_both_their_seats(sqlite_node):
    ada, ben = await sqlite_node.guest("Ada"), await sqlite_node.guest("Ben")
    table = await ada.create("time-splicers", ["me", "me", "open"])
    await ben.do(table, "join")
    await ada.do(table, "seats/1/name", name="Zoé")
    for player in ada, ada, ben:
        await play_turn(player, table)
    for seat in 0, 1:
        await ada.do(table, f"resign?seat={seat}")
    offer = await ben.do(table, "rematch")
    accepted = await ada.do(offer, "join")
    assert (accepted["status"], people(accepted)[0]) == ("playing", (2, "Zoé"))
    exported = succeeded(await ada.get("/api/me/export"))
    assert exported["nicknames"] == {table["id"]: ["Zoé"], offer["id"]: ["Zoé"]}
    assert succeeded(await ben.get("/api/me/export"))["nicknames"] == {}
