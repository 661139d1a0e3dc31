"""Who really made each move, and what a game that others helped to play counts for."""

import json

from tablee.coaching import progress
from tablee.tables.live.export import finished_games
from tests.support.games.reviews import store_review
from tests.support.servers.community import accounts, beat, bot_of, read
from tests.support.servers.site import succeeded
from tests.support.servers.tables import logged, play_turn, seen_when, under_way


async def against(player, level, turns=2):
    table = await player.create(seats=["me", f"bot:{level}"])
    for _turn in range(turns):
        await player.move(table)
        table = await seen_when(player, table, lambda seen: seen["legal"])
    return table


async def level_record(node, player):
    found = await node.site.db.read(lambda connection: progress.progress_of(connection, player.id))
    return [(row.level, row.wins, row.losses) for game in found for row in game.levels]


async def suggested(player, table):
    return (await read(player, f"/parts/level/{table['id']}"))["level"]


async def exported(node):
    return [json.loads(json.dumps(record)) async for record in finished_games(node.site.db)]


async def test_a_stand_in_is_told_kept_and_counted_against_no_level(start_node, database):
    node = await start_node(database=database)
    ada = await node.guest("Ada")
    table = await against(ada, "expert")
    assert [seat["stand_in"] for seat in table["seats"]] == [False, True]
    assert [event.stand_in for event in (await logged(node, table))[1:]] == [False, True] * 2
    await ada.do(table, "resign")
    await node.stop()

    node = await start_node(database=database)
    ada = ada.at(node)
    assert (await ada.see(table))["incidents"][:-1] == [
        {"kind": "stand-in", "ply": 1, "seat": 1, "by": None}
    ]
    assert (await level_record(node, ada), await suggested(ada, table)) == ([], None)
    record = await read(ada, f"/api/tables/{table['id']}/record?names=true")
    assert record["names"] == ["Ada", "Bot with a stand-in"]
    assert (await exported(node))[0]["stand_ins"] == [1, 3]
    assert "Stand-in" in (await ada.get(f"/players/{ada.id}")).text
    again = await ada.do(table, "rematch")
    assert not again["seats"][1]["stand_in"]


async def test_a_level_that_made_all_its_moves_counts(sqlite_node, punctual_bots):
    ada = await sqlite_node.guest("Ada")
    table = await ada.do(await against(ada, "expert"), "resign")
    assert [incident["kind"] for incident in table["incidents"]] == ["resign"]
    assert await level_record(sqlite_node, ada) == [("expert", 0, 1)]
    assert await suggested(ada, table)
    assert "stand_ins" not in (await exported(sqlite_node))[0]


async def test_a_game_played_in_my_lent_seat_counts_against_no_level(sqlite_node, punctual_bots):
    ada = await sqlite_node.guest("Ada")
    table = await ada.create(seats=["me", "bot:easy"])
    await ada.do(table, "seats/0/lend")
    table = await seen_when(ada, table, lambda seen: seen["status"] == "over")
    assert (await level_record(sqlite_node, ada), await suggested(ada, table)) == ([], None)
    (listed,) = (await read(ada, f"/api/players/{ada.id}/games"))["games"]
    assert [seat["stand_in"] for seat in listed["seats"] + table["seats"]] == [False] * 4


async def test_resigning_is_a_loss_though_a_bot_plays_on(sqlite_node, punctual_bots):
    ada = await sqlite_node.guest("Ada")
    seats, options = ["me", "bot:easy", "bot:easy"], {"max_rounds": 12}
    table = await ada.create("time-splicers", seats, options=options)
    await play_turn(ada, table)
    await seen_when(ada, table, lambda seen: seen["legal"])
    await ada.do(table, "resign")
    await seen_when(ada, table, lambda seen: seen["status"] == "over")
    assert await level_record(sqlite_node, ada) == [("easy", 0, 1)]


async def test_a_retry_in_the_winners_seat_counts_for_nothing(sqlite_node, punctual_bots):
    ada = await sqlite_node.guest("Ada")
    watched = await ada.create(seats=["bot:random"] * 2)
    watched = await seen_when(ada, watched, lambda seen: seen["status"] == "over")
    start = {"ply": watched["ply"] - 1, "seat": watched["movers"][-1], "level": "expert"}
    retry = await ada.do(watched, "retry", **start)
    retry = await ada.move(retry, watched["view"]["moves"][-1])
    assert retry["winners"] == watched["winners"]
    assert (await ada.do(retry, "rematch"))["tally"] == [0, 0]
    assert (await level_record(sqlite_node, ada), await suggested(ada, retry)) == ([], None)
    assert (await read(ada, f"/api/players/{ada.id}/games"))["games"][0]["practice"]

    # Nor does it weigh on the advice after a later game.
    bo = await sqlite_node.guest("Bo")
    lost = [
        (player, await player.do(await against(player, "strong"), "resign")) for player in (ada, bo)
    ]
    assert [await suggested(*each) for each in lost] == ["casual"] * 2


async def test_a_bots_moves_in_my_seat_are_not_mine_after_many_take_backs(sqlite_node):
    table, ada, ben = await under_way(sqlite_node)
    await ada.do(table, "seats/0/lend")
    await seen_when(ada, table, lambda seen: seen["ply"] == 3)
    await ada.do(table, "reclaim")
    for _take_back in range(30):
        await ben.move(table)
        await ben.do(table, "takeback")
        table = await ada.do(table, "takeback")
    assert "lend" not in [incident["kind"] for incident in table["incidents"]]
    await ada.do(table, "resign")
    await store_review(sqlite_node.site, table["id"])
    kept = (await read(ada, "/api/me/export"))["practice"]
    assert [each["ply"] for each in kept["mistakes"]] == [0]
    assert (await exported(sqlite_node))[0]["stand_ins"] == [2]


async def test_a_move_that_i_play_again_after_a_take_back_is_mine(sqlite_node):
    table, ada, ben = await under_way(sqlite_node)
    await ada.do(table, "seats/0/lend")
    await seen_when(ada, table, lambda seen: seen["ply"] == 3)
    for player, action in (ada, "reclaim"), (ada, "takeback"), (ben, "takeback"):
        await player.do(table, action)
    assert (await ada.move(table))["ply"] == 3
    await ada.do(table, "resign")
    assert "stand_ins" not in (await exported(sqlite_node))[0]


async def test_an_export_labels_programs_even_once_they_are_deleted(node):
    (ada,) = await accounts(node, "Ada")
    one, other = await bot_of(ada, "Adabot"), await bot_of(ada, "Adabot II")
    await beat(one, other)
    node.clock.step(1)
    await beat(ada, other)
    succeeded(await ada.request("DELETE", f"/api/bots/{other.id}"))
    labels = [record["seats"] for record in await exported(node)]
    assert labels == [["program", "program"], ["human", "program"]]


async def test_a_table_of_several_late_bots_says_so_once_and_marks_each(sqlite_node):
    ada = await sqlite_node.guest("Ada")
    table = await ada.create("time-splicers", ["bot:strong", "bot:random", "bot:easy", "me"])
    table = await seen_when(ada, table, lambda seen: seen["legal"])
    assert [seat["stand_in"] for seat in table["seats"]] == [True, False, True, False]
    assert [incident["kind"] for incident in table["incidents"]] == ["stand-in"]
