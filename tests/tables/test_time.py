"""Clocks at a table: increments, correspondence, and running out of time."""

import asyncio

import pytest

import tablee
from tablee.tables.live import cache
from tablee.tables.model import fold
from tablee.tables.model.events import Aborted, Left, Moved, Opened, Setup, read_event
from tablee.tables.model.pace import DAY, Pace
from tablee.tables.model.seats import Seat
from tablee.tables.model.table import PUBLIC_ROOM_LIFE, ROOM_LIFE, Table
from tests.support.servers.site import brisk_move, refusal
from tests.support.servers.tables import logged, play_turn, seen_when, sit_down, ticking, under_way
from tests.support.waiting import eventually

BLITZ = {"bank": 60, "increment": 5}


async def last_event_is(node, table, kind):
    return isinstance((await logged(node, table))[-1], kind)


async def test_the_mover_is_charged_and_then_given_the_increment(node, clock):
    table, ada, _ben = await sit_down(node, pace=BLITZ)
    clock.advance(10)
    assert (await ada.see(table))["clock"] == {"remaining": [50_000, 60_000], "running": 0}
    await ada.move(table)
    clock.advance(2.5)
    assert (await ada.see(table))["clock"] == {"remaining": [55_000, 57_500], "running": 1}


async def test_a_turn_of_several_moves_earns_one_increment(sqlite_node):
    table, *_players = await under_way(sqlite_node, 3, pace=BLITZ)
    assert table["clock"]["remaining"] == [65_000] * 3


async def test_a_take_back_earns_no_increment_and_a_bot_has_no_clock(start_node, clock):
    node = await start_node(bot_pause=2)
    ada = await node.guest("Ada")
    table = await ada.create(seats=["me", "bot:random"], pace=BLITZ)
    await ada.move(table)
    clock.advance(1)
    assert (await ada.see(table))["clock"] == {"remaining": [65_000, 60_000], "running": None}
    assert (await ada.do(table, "takeback"))["clock"]["remaining"] == [60_000, 60_000]


async def test_correspondence_gives_the_same_days_for_each_turn(node, clock):
    table, ada, _ben = await under_way(node, pace={"days": 3})
    clock.advance(2 * DAY)
    assert (await ada.move(table))["clock"]["remaining"] == [3 * DAY * 1000] * 2


@pytest.mark.parametrize(("pace", "gain"), [(Pace(days=1), 0), (Pace(bank=60, increment=5), 4)])
def test_ending_a_round_and_starting_the_next_are_two_turns(pace, gain):
    options = {"rounds": 3}
    deals = tablee.load("lost-cities", **options).new(seed=0).shuffles * 3
    seats = (Seat("human", "ada"), Seat("human", "ben"))
    opened = Opened(Setup("chosen", "lost-cities", seats, options, pace=pace, deals=deals))
    table = fold.apply(Table.blank("id", opened.setup), opened, 0)
    while len(table.position.shuffles) == 1:
        before = table
        move = brisk_move({"legal": table.position.view(table.turn).legal})
        table = fold.apply(table, Moved(move), table.ply + 1)
    assert table.turn == before.turn
    assert table.clocks.banks[table.turn] == before.clocks.banks[table.turn] + gain


async def test_a_flag_falls_with_nobody_connected_and_the_table_out_of_memory(node, clock):
    table, ada, _ben = await under_way(node, pace={"days": 1})
    clock.advance(cache.IDLE_LIFE + 1)
    await eventually(lambda: len(node.site.tables.cache) == 0)
    clock.advance(DAY)
    await ticking(clock, lambda: last_event_is(node, table, Left))
    ended = await ada.see(table)
    assert (ended["winners"], ended["seats"][0]["left"]) == ([1], "time")
    assert ended["clock"] == {"remaining": [0, DAY * 1000], "running": None}


async def test_a_move_just_before_the_flag_stands(node, clock):
    table, ada, _ben = await under_way(node, pace=BLITZ)
    clock.advance(64.999)
    assert (await ada.move(table))["clock"]["remaining"][0] == 5_001
    clock.advance(1)
    assert (await ada.see(table))["status"] == "playing"


async def test_a_move_as_the_flag_falls_gives_one_result(node, clock):
    table, ada, _ben = await under_way(node, pace=BLITZ)
    endings = []
    node.site.tables.hooks.ended.append(lambda _connection, table: endings.append(table.id))
    move = (await ada.see(table))["legal"][0]
    # Even if the timer is late, the move finds the flag down.
    node.site.tables.cache.peek(table["id"]).timer.cancel()
    clock.advance(65)
    late = await asyncio.gather(*(ada.attempt(table, "moves", ply=2, move=move) for _ in range(2)))
    assert [refusal(answer) for answer in late] == [(409, "game-over")] * 2
    assert ((await ada.see(table))["winners"], endings) == ([1], [table["id"]])


async def test_downtime_is_charged_to_nobody(node, clock):
    table, ada, _ben = await under_way(node, pace=BLITZ)
    clock.advance(20)
    await node.stop()
    clock.advance(3 * DAY)
    await node.start()
    ada = ada.at(node)
    assert (await ada.see(table))["clock"] == {"remaining": [45_000, 65_000], "running": 0}
    clock.advance(45)
    await ticking(clock, lambda: last_event_is(node, table, Left))


async def test_a_suspended_computer_counts_as_down(node, clock):
    table, ada, _ben = await under_way(node, pace=BLITZ)
    clock.longest_stall = 3
    clock.advance(3600)
    assert (await ada.move(table))["clock"]["remaining"] == [70_000, 65_000]


async def test_with_three_players_a_bot_plays_on_after_a_flag(node, clock):
    table, ada, ben, _cleo = await under_way(node, 3, pace=BLITZ)
    clock.advance(65)
    seen = await seen_when(ben, table, lambda seen: seen["legal"])
    assert (seen["status"], seen["seats"][0]["left"]) == ("playing", "time")
    assert refusal(await ada.attempt(table, "takeback")) == (409, "left")
    assert refusal(await ben.attempt(table, "takeback")) == (409, "nothing-to-take-back")


async def test_a_flag_before_everyone_has_moved_aborts(node, clock):
    table, ada, _ben = await sit_down(node, pace=BLITZ)
    await play_turn(ada, table)
    async with ada.watch(table) as socket:
        await socket.receive()
        clock.advance(60)
        ended = await socket.receive()
    assert (ended["status"], ended["aborted"], ended["winners"]) == ("aborted", "abandoned", None)


async def test_forgotten_rooms_expire_but_an_untimed_game_waits_for_ever(node, clock):
    game, ada, _ben = await under_way(node)
    public, unlisted = await ada.create(public=True), await ada.create()
    unplayed = await ada.create(seats=["me", "bot:random"])
    clock.advance(PUBLIC_ROOM_LIFE)
    await ticking(clock, lambda: last_event_is(node, public, Aborted))
    assert (await ada.see(unlisted))["status"] == "waiting"
    clock.advance(ROOM_LIFE)
    await ticking(clock, lambda: last_event_is(node, unlisted, Aborted))
    await ticking(clock, lambda: last_event_is(node, unplayed, Aborted))
    assert (await ada.see(unlisted))["aborted"] == "expired"
    assert (await ada.see(game))["status"] == "playing"


async def test_a_watched_table_stays_in_memory(sqlite_node, clock):
    watched, ada, _ben = await sit_down(sqlite_node)
    await ada.create()
    async with ada.watch(watched) as socket:
        await socket.receive()
        clock.advance(cache.IDLE_LIFE + 1)
        await eventually(lambda: len(sqlite_node.site.tables.cache) == 1)
        await ada.move(watched)
        assert (await socket.receive())["ply"] == 1


async def test_a_take_back_puts_every_clock_back(sqlite_node, clock):
    table, ada, ben = await sit_down(sqlite_node, pace={"bank": 60, "increment": 10})
    clocks = []
    for player, seconds in (ada, 1), (ben, 5), (ada, 2), (ben, 20):
        clocks.append((await player.see(table))["clock"])
        clock.advance(seconds)
        await player.move(table)
    for ply in 2, 0:
        clock.advance(3)
        await ada.do(table, "takeback")
        clock.advance(4)
        undone = await ben.do(table, "takeback")
        assert (undone["ply"], undone["clock"]) == (ply, clocks[ply])


def test_a_take_back_that_the_first_release_stored_leaves_the_clocks_alone():
    seats = (Seat("human", "ada"), Seat("bot", level="easy"))
    opened = Opened(Setup("chosen", "lost-cities", seats, pace=Pace(bank=60, increment=10)))
    table = fold.apply(Table.blank("id", opened.setup), opened, 0)
    table = fold.apply(table, Moved(table.position.view(0).legal[0]), 1)
    stored = read_event('{"type":"proposed","at":2,"seat":0,"ply":0}')
    assert fold.apply_stored(table, [stored]).clocks.banks == (69, 60)
