"""Taking, leaving, lending and resigning seats."""

import asyncio

import pytest

from tablee.core.text import Text
from tablee.runtime.refusals import Kind, Refusal
from tablee.tables.live import service
from tablee.tables.model import incidents
from tablee.tables.model.referee import assists
from tests.support.servers.site import refusal, succeeded
from tests.support.servers.tables import play_turn, seen_when, sit_down, under_way


def kinds(table):
    return [seat["kind"] for seat in table["seats"]]


async def test_play_starts_with_the_last_seat_and_looking_takes_none(node):
    ada, ben, eve = [await node.guest(name) for name in ("Ada", "<b>李雷</b>", "Eve")]
    table = await ada.create()
    looked = await ben.see(table)
    assert (looked["status"], looked["seat"], looked["view"]) == ("waiting", None, None)
    assert refusal(await ada.attempt(table, "moves", ply=0, move="x")) == (409, "not-started")
    assert await ada.do(table, "join") == table

    joined = await ben.do(table, "join")
    assert (joined["status"], joined["seat"], joined["turn"]) == ("playing", 1, 0)
    assert [seat["name"] for seat in joined["seats"]] == ["Ada", "<b>李雷</b>"]
    assert await ben.do(table, "join") == joined
    assert refusal(await eve.attempt(table, "join")) == (409, "no-open-seat")


async def test_one_of_many_gets_the_last_seat(node):
    ada, *others = [await node.guest(name) for name in ("Ada", "Ben", "Cléo", "Dan")]
    table = await ada.create()
    answers = await asyncio.gather(*(other.attempt(table, "join") for other in others))
    assert sorted(answer.status_code for answer in answers) == [200, 409, 409]


async def test_the_host_fills_a_seat_with_a_bot_and_starts_with_fewer(node):
    ada, ben = await node.guest("Ada"), await node.guest("Ben")
    table = await ada.create("time-splicers", ["me", *["open"] * 4])
    assert refusal(await ada.attempt(table, "start")) == (409, "too-few-players")
    await ben.do(table, "join")
    assert refusal(await ben.attempt(table, "start")) == (403, "not-host")
    assert refusal(await ben.attempt(table, "seats/3/bot")) == (403, "not-host")
    assert refusal(await ada.attempt(table, "seats/1/bot")) == (409, "seat-taken")
    assert refusal(await ada.attempt(table, "seats/-1/bot")) == (404, "no-such-seat")
    await ada.do(table, "seats/3/bot", level="easy")

    started = await ada.do(table, "start")
    assert kinds(started) == ["human", "human", "bot"]
    assert (started["status"], started["options"]["players"]) == ("playing", 3)


async def test_leaving_a_waiting_room_frees_the_seat_or_calls_the_table_off(node):
    ada, ben = await node.guest("Ada"), await node.guest("Ben")
    table = await ada.create("time-splicers", ["me", "open", "open"])
    await ben.do(table, "join")
    assert kinds(await ben.do(table, "leave")) == ["human", "open", "open"]
    assert succeeded(await ben.get("/api/tables")) == {"tables": []}
    left = await ada.do(table, "leave")
    assert (left["status"], left["aborted"]) == ("aborted", "cancelled")
    assert refusal(await ben.attempt(table, "join")) == (409, "no-open-seat")


async def test_resigning_loses_a_game_for_two(node):
    table, ada, ben = await under_way(node)
    ended = await ben.do(table, "resign")
    assert (ended["status"], ended["winners"], ended["seats"][1]["left"]) == ("over", [0], "resign")
    assert await ben.do(table, "resign") == ended
    assert refusal(await ada.attempt(table, "resign")) == (409, "game-over")
    record = succeeded(await ada.get(f"/api/tables/{table['id']}/record"))
    assert record["left"] == [{"seat": 1, "ply": 2, "reason": "resign"}]


async def test_resigning_before_everyone_has_moved_aborts(node):
    table, ada, ben = await sit_down(node)
    ended = []
    node.site.tables.hooks.ended.append(lambda _connection, table: ended.append(table))
    await ada.move(table)
    aborted = await ben.do(table, "resign")
    assert (aborted["status"], aborted["winners"], ended) == ("aborted", None, [])
    assert (await ada.see(table))["legal"] == []


async def test_with_three_players_a_bot_takes_over_from_one_who_resigns(node):
    table, ada, ben, cleo = await under_way(node, 3)
    resigned = await ada.do(table, "resign")
    assert (resigned["status"], resigned["legal"]) == ("playing", [])
    await seen_when(ben, table, lambda seen: seen["turn"] != 0)
    assert succeeded(await ada.get("/api/tables")) == {"tables": []}
    assert (await cleo.do(table, "resign"))["winners"] == [1]


async def test_an_absent_friends_seat_is_lent_and_taken_back(node, clock):
    table, ada, ben = await sit_down(node)
    await ada.move(table)
    async with ben.watch(table) as socket:
        await socket.receive()
        assert refusal(await ada.attempt(table, "seats/1/lend")) == (409, "player-present")
    await seen_when(ada, table, lambda seen: not seen["seats"][1]["connected"])
    assert refusal(await (await node.guest("Eve")).attempt(table, "seats/1/lend"))[0] == 403

    await ada.do(table, "seats/1/lend")
    await seen_when(ada, table, lambda seen: seen["ply"] == 2)
    assert not (await ben.do(table, "reclaim"))["seats"][1]["lent"]
    await ada.move(table)
    assert (await ben.see(table))["legal"]

    async with ben.watch(table) as socket:
        await socket.receive()
        clock.advance(assists.IDLE_BEFORE_LENDING)
        assert (await ada.do(table, "seats/1/lend"))["seats"][1]["lent"]


async def test_by_correspondence_a_player_lends_only_their_own_seat(sqlite_node):
    table, ada, ben = await under_way(sqlite_node, pace={"days": 3})
    assert refusal(await ada.attempt(table, "seats/1/lend")) == (409, "correspondence")
    assert (await ben.do(table, "seats/1/lend"))["seats"][1]["lent"]


async def test_a_rematch_rotates_the_seats_and_keeps_the_tally(node):
    table, ada, ben = await under_way(node, pace={"days": 2}, options={"rules": "two-to-ten"})
    assert refusal(await ada.attempt(table, "rematch")) == (409, "not-over")
    assert (await ben.do(table, "resign"))["tally"] == [1, 0]

    offer = await ada.do(table, "rematch")
    assert (offer["status"], offer["seat"], offer["tally"]) == ("waiting", 1, [0, 1])
    assert (offer["options"], offer["pace"]) == (table["options"], {"days": 2})
    assert (await ben.see(table))["rematch"] == offer["id"]
    assert refusal(await (await node.guest("Eve")).attempt(offer, "join")) == (409, "no-open-seat")
    assert (await ben.do(offer, "leave"))["aborted"] == "declined"

    second, same = await asyncio.gather(ada.do(table, "rematch"), ben.do(table, "rematch"))
    assert second["id"] == same["id"] != offer["id"]
    await ben.move(second)
    await ada.move(second)
    assert (await ben.do(second, "resign"))["tally"] == [0, 2]


async def test_pass_and_play_shows_the_hand_of_the_seat_to_move(node):
    ada = await node.guest("Ada")
    table = await ada.create(seats=["me", "me"])
    after = await play_turn(ada, table)
    assert (table["hotseat"], table["seat"], after["seat"], after["view"]["seat"]) == (
        True,
        0,
        1,
        1,
    )
    assert after["legal"]
    undone = await ada.do(table, "takeback")
    assert (undone["seat"], undone["view"]) == (0, table["view"])


async def test_my_games_list_those_awaiting_me_first(node, clock):
    waiting_for_ben, ada, _ben = await sit_down(node)
    await ada.move(waiting_for_ben)
    clock.advance(1)
    room = await ada.create()
    mine = await ada.create(seats=["me", "bot:random"])
    await ada.do(await ada.create(), "leave")
    listed = succeeded(await ada.get("/api/tables"))["tables"]
    assert [table["id"] for table in listed] == [mine["id"], waiting_for_ben["id"], room["id"]]


async def test_a_new_name_reaches_the_table(node):
    table, ada, ben = await sit_down(node)
    async with ada.watch(table, "?presence=true") as socket:
        await socket.receive()
        succeeded(await ben.request("PATCH", "/api/me", {"name": "Benoît"}))
        renamed = await socket.until(lambda seen: seen["seats"][1]["name"] == "Benoît")
    assert renamed["version"] == table["version"]


async def test_a_hook_that_refuses_cancels_the_event(node):
    ada, ben = await node.guest("Ada"), await node.guest("Ben")
    table = await ada.create()

    def refuse(_connection, _table, _player):
        raise Refusal(Kind.FORBIDDEN, "blocked", Text("No."))

    node.site.tables.hooks.admit.append(refuse)
    assert refusal(await ben.attempt(table, "join")) == (403, "blocked")
    assert await ada.see(table) == table


async def test_a_player_has_only_so_many_tables(start_node, monkeypatch):
    monkeypatch.setattr(service, "MAX_TABLES", 2)
    node = await start_node(rate_limits=True)
    ada, ben = await node.guest("Ada"), await node.guest("Ben")
    first, _second, bens = await ada.create(), await ada.create(), await ben.create()
    another = {"game": "lost-cities", "seats": ["open", "open"]}
    assert refusal(await ada.post("/api/tables", another)) == (409, "too-many-tables")
    assert refusal(await ada.attempt(bens, "join")) == (409, "too-many-tables")
    await ada.do(first, "leave")
    assert (await ada.do(bens, "join"))["status"] == "playing"


@pytest.mark.parametrize("count", [2, 3])
async def test_withdrawing_a_player_ends_their_part_everywhere(sqlite_node, count):
    table, ada, ben, *_others = await under_way(sqlite_node, count)
    room = await ada.create()
    await sqlite_node.site.tables.withdraw(ada.id)
    assert (await ben.see(table))["seats"][0]["left"] == "resign"
    assert (await ben.see(room))["status"] == "aborted"


async def test_the_host_takes_a_bot_out_again(sqlite_node):
    ada, ben = await sqlite_node.guest("Ada"), await sqlite_node.guest("Ben")
    table = await ada.create("time-splicers", ["me", "open", "bot:easy", "open"])
    await ben.do(table, "join")

    async def remove(player, seat):
        return await player.request("DELETE", f"/api/tables/{table['id']}/seats/{seat}/bot")

    assert refusal(await remove(ben, 2)) == (403, "not-host")
    assert refusal(await remove(ada, 1)) == (409, "seat-taken")
    for _twice in range(2):
        assert kinds(succeeded(await remove(ada, 2))) == ["human", "human", "open", "open"]
    await ada.do(table, "start")
    assert refusal(await remove(ada, 1)) == (409, "not-waiting")


async def test_wins_stay_with_their_makers_when_a_rematch_changes_company(sqlite_node):
    table, ada, ben, cleo = await under_way(sqlite_node, 3)
    for loser in ada, ben:
        await loser.do(table, "resign")
    offer = await ada.do(table, "rematch")
    assert offer["tally"] == [0, 1, 0]
    await cleo.do(offer, "leave")
    assert (await (await sqlite_node.guest("Eve")).do(offer, "join"))["tally"] == [0, 0, 0]


async def test_a_table_remembers_its_loans_but_only_so_many(sqlite_node):
    table, ada, ben, cleo = await under_way(sqlite_node, 3)
    ply = (await cleo.do(table, "resign"))["ply"]
    for _time in range(incidents.MOST_INCIDENTS):
        await ada.do(table, "seats/1/lend")
        told = (await ben.do(table, "reclaim"))["incidents"]
    assert len(told) == incidents.MOST_INCIDENTS
    assert [told[0], *told[-2:]] == [
        {"kind": "resign", "ply": ply, "seat": 2, "by": None},
        {"kind": "lend", "ply": ply, "seat": 1, "by": 0},
        {"kind": "reclaim", "ply": ply, "seat": 1, "by": None},
    ]
