"""Leaving a rated game before everyone has moved."""

import asyncio

import pytest

from tablee.tables.live.scheduler import TAKEOVER_DELAY
from tablee.tables.model.pace import DAY
from tablee.tables.model.table import RATED_TURN
from tests.support.servers.community import PASSWORD, accounts, read
from tests.support.servers.site import refusal, succeeded
from tests.support.servers.tables import play_turn, seen_when
from tests.support.servers.tournaments import evening

CLOCK = {"bank": 300, "increment": 5}


async def dealt(first, second, **details):
    """A rated game whose first player has yet to look. The second gets their hand by joining."""
    return await second.do(await first.create(rated=True, **details), "join")


async def use_up_forgiveness(player, other):
    ended = await player.do(await dealt(other, player), "resign")
    assert ended["status"] == "aborted"


async def counts(player, table):
    return (await read(player, f"/api/tables/{table['id']}/resign"))["counts"]


async def test_one_dropped_hand_a_day_is_forgiven_and_the_next_is_lost(node, clock):
    ada, ben = await accounts(node, "Ada", "Ben")
    table = await dealt(ada, ben)
    assert not await counts(ben, table)
    assert (await ben.do(table, "resign?call_off=true"))["aborted"] == "abandoned"

    clock.step(DAY - 1)
    table = await dealt(ada, ben)
    assert await counts(ben, table)
    assert refusal(await ben.attempt(table, "resign?call_off=true")) == (409, "would-count")
    ended = await ben.do(table, "resign")
    assert (ended["status"], ended["winners"], ended["ply"]) == ("over", [0], 0)
    (standing,) = (await read(ben, f"/api/players/{ben.id}"))["standings"]
    assert (standing["losses"], standing["rating"] < 1500) == (1, True)

    clock.step(2)
    await use_up_forgiveness(ben, ada)


async def by_socket(player, table):
    async with player.watch(table) as socket:
        assert (await socket.receive())["legal"]


LOOKS = {
    "table": lambda player, table: player.see(table),
    "list": lambda player, _table: read(player, "/api/tables"),
    "previews": lambda player, table: read(player, f"/api/tables/{table['id']}/previews"),
    "recap": lambda player, table: read(player, f"/api/tables/{table['id']}/recap"),
    "join": lambda player, table: player.do(table, "join"),
    "guess": lambda player, table: player.attempt(table, "moves", ply=0, move="play R5 draw B"),
    "move": play_turn,
    "socket": by_socket,
}


@pytest.mark.parametrize("look", LOOKS)
async def test_every_way_of_seeing_the_hand_counts(sqlite_node, look):
    ada, ben = await accounts(sqlite_node, "Ada", "Ben")
    await use_up_forgiveness(ada, ben)
    table = await dealt(ada, ben)
    assert not await counts(ada, table)
    await LOOKS[look](ada, table)
    assert (await ada.do(table, "resign"))["winners"] == [1]


async def test_a_download_of_ones_data_is_no_way_to_peek(sqlite_node):
    ada, ben = await accounts(sqlite_node, "Ada", "Ben")
    table = await dealt(ada, ben)
    views = (await read(ada, "/api/me/export"))["views"]
    assert views[table["id"]] == (await sqlite_node.nobody.see(table))["view"]


@pytest.mark.parametrize("looked", [True, False])
@pytest.mark.parametrize("way", ["resign", "clock", "claim", "deletion", "ban"])
async def test_every_way_of_leaving_is_judged_alike(sqlite_node, clock, way, looked):
    ada, ben = await accounts(sqlite_node, "Ada", "Ben")
    await use_up_forgiveness(ada, ben)
    table = await dealt(ada, ben, pace=CLOCK)
    if looked:
        await ada.see(table)
    match way:
        case "resign":
            await ada.do(table, "resign")
        case "clock":
            clock.advance(301)
        case "claim":
            clock.advance(61)
            await ben.do(table, "claim")
        case "deletion":
            succeeded(await ada.post("/api/me/deletion", {"password": PASSWORD}))
        case "ban":
            await sqlite_node.site.tables.withdraw(ada.id, "ban")
    ended = await seen_when(ben, table, lambda seen: seen["status"] != "playing")
    charged = looked and way != "ban"
    assert (ended["status"], ended["winners"]) == (("over", [1]) if charged else ("aborted", None))


async def test_an_unseen_or_unrated_hand_uses_up_no_forgiveness(sqlite_node):
    ada, ben = await accounts(sqlite_node, "Ada", "Ben")
    await ada.do(await dealt(ada, ben), "resign")
    await ada.do(await ada.do(await ben.create(), "join"), "resign")
    await use_up_forgiveness(ada, ben)
    unrated = await ada.do(await ben.create(), "join")
    assert (await ada.do(unrated, "resign"))["status"] == "aborted"


async def test_a_look_changes_no_version_and_outlasts_a_restart(start_node, migrated):
    node = await start_node()
    ada, ben = await accounts(node, "Ada", "Ben")
    await use_up_forgiveness(ada, ben)
    table = await dealt(ada, ben)
    assert (await ada.see(table))["version"] == table["version"]
    await node.stop()
    assert (await ada.at(await start_node()).do(table, "resign"))["winners"] == [1]


async def test_with_three_players_the_others_play_on_and_their_looks_are_kept(node):
    ada, ben, cleo = await accounts(node, "Ada", "Ben", "Cléo")
    table = await ada.create("time-splicers", ["me", "open", "open"], rated=True)
    for player in ben, cleo:
        await use_up_forgiveness(player, ada)
        await player.do(table, "join")
    await ben.see(table)
    assert (await cleo.do(table, "resign"))["status"] == "playing"
    assert (await ben.do(table, "resign"))["winners"] == [0]


async def after_a_charged_drop(node):
    """Cléo has lost a rated game of four by dropping her hand. Ada alone has not seen hers."""
    ada, *others = await accounts(node, "Ada", "Ben", "Dan", "Cléo")
    cleo = others[-1]
    await use_up_forgiveness(cleo, ada)
    table = await ada.create("time-splicers", ["me", "open", "open", "open"], rated=True)
    for player in others:
        await player.do(table, "join")
    for player in others:
        await player.see(table)
    assert (await cleo.do(table, "resign"))["status"] == "playing"
    return table, ada, *others


async def rated_results(player):
    standings = (await read(player, f"/api/players/{player.id}"))["standings"]
    return [(each["wins"], each["losses"], each["rated_games"]) for each in standings]


@pytest.mark.parametrize("way", ["resign", "resign?call_off=true", "clock"])
async def test_a_charged_drop_stands_and_later_leavers_are_excused(node, clock, way):
    table, ada, ben, dan, cleo = await after_a_charged_drop(node)
    assert not await counts(ben, table)
    assert (await ben.do(table, "resign?call_off=true"))["status"] == "playing"
    await node.stop()
    await node.start()
    ada, ben, dan, cleo = (player.at(node) for player in (ada, ben, dan, cleo))
    if way == "clock":
        clock.advance(RATED_TURN + TAKEOVER_DELAY + 1)
    else:
        await ada.do(table, way)
    assert (await seen_when(dan, table, lambda seen: seen["status"] != "playing"))["winners"] == [2]
    results = [await rated_results(player) for player in (ada, ben, dan, cleo)]
    assert results == [[], [], [(1, 0, 1)], [(0, 1, 1)]]


async def test_being_excused_uses_up_forgiveness_while_the_others_play_on(sqlite_node):
    table, ada, ben, _dan, _cleo = await after_a_charged_drop(sqlite_node)
    assert (await ben.do(table, "resign"))["status"] == "playing"
    other = await dealt(ada, ben)
    assert await counts(ben, other)
    assert (await ben.do(other, "resign"))["winners"] == [0]


async def test_a_later_leaver_with_no_forgiveness_left_loses_too(sqlite_node):
    table, ada, ben, dan, _cleo = await after_a_charged_drop(sqlite_node)
    await use_up_forgiveness(ben, ada)
    assert await counts(ben, table)
    assert refusal(await ben.attempt(table, "resign?call_off=true")) == (409, "would-count")
    await ben.do(table, "resign")
    assert (await dan.do(table, "resign"))["winners"] == [0]
    assert [await rated_results(player) for player in (ben, dan)] == [[(0, 1, 1)], []]


async def test_of_two_call_offs_at_once_one_is_refused_and_neither_loses(node):
    ada, ben = await accounts(node, "Ada", "Ben")
    tables = [await dealt(ada, ben) for _game in range(2)]
    answers = await asyncio.gather(*(ben.attempt(each, "resign?call_off=true") for each in tables))
    assert [refusal(each) for each in answers if each.is_error] == [(409, "would-count")]
    assert sorted([(await ben.see(each))["status"] for each in tables]) == ["aborted", "playing"]


async def test_two_games_dropped_at_once_on_two_nodes_get_one_forgiveness(two_nodes):
    ada, ben = await accounts(two_nodes[0], "Ada", "Ben")
    tables = [await dealt(ada, ben) for _node in two_nodes]
    pairs = zip(two_nodes, tables, strict=True)
    ended = await asyncio.gather(*(ben.at(node).do(table, "resign") for node, table in pairs))
    assert sorted(table["status"] for table in ended) == ["aborted", "over"]


async def test_calling_off_is_refused_once_the_other_has_moved_too(sqlite_node):
    ada, ben = await sqlite_node.guest("Ada"), await sqlite_node.guest("Ben")
    table = await ben.do(await ada.create(), "join")
    await play_turn(ada, table)
    assert not await counts(ada, table)
    await play_turn(ben, table)
    assert refusal(await ada.attempt(table, "resign?call_off=true")) == (409, "would-count")


@pytest.mark.parametrize(
    ("looked", "forgiven_before", "rated"), [(True, True, 1), (True, False, 0), (False, True, 0)]
)
async def test_a_tournaments_forfeit_is_rated_by_the_same_rule(
    sqlite_node, looked, forgiven_before, rated
):
    ada, ben = await accounts(sqlite_node, "Ada", "Ben")
    if forgiven_before:
        await use_up_forgiveness(ada, ben)
    club = await evening(sqlite_node, rated=True, rounds=1)
    await club.enter(ada, ben)
    await club.do("start")
    (pairing,) = await club.games()
    table = {"id": pairing["table"]}
    if looked:
        await ada.see(table)
    assert (await ada.do(table, "resign"))["status"] == "over"
    standings = (await read(ada, f"/api/players/{ada.id}"))["standings"]
    assert sum(standing["rated_games"] for standing in standings) == rated
