"""Making moves: refusals, repeats, races, group commits and bots' turns."""

import asyncio
from dataclasses import fields
from inspect import signature

import tablee
from tablee.cli.commands import serve
from tablee.tables.model.events import Moved
from tablee.web.settings import Settings
from tests.support.servers.site import refusal, succeeded
from tests.support.servers.tables import logged, play_to_the_end, seen_when, sit_down, under_way
from tests.support.waiting import eventually


async def test_a_whole_game_over_sockets_gives_a_record_that_replays(node):
    table, ada, ben = await sit_down(node, options={"rounds": 3})
    assert refusal(await ada.get(f"/api/tables/{table['id']}/record")) == (409, "not-over")
    end, _same = await asyncio.gather(play_to_the_end(ada, table), play_to_the_end(ben, table))

    record = succeeded(await node.nobody.get(f"/api/tables/{table['id']}/record"))
    state = tablee.replay(record)
    assert (end["status"], end["turn"], end["legal"]) == ("over", None, [])
    assert (end["scores"], end["winners"]) == (state.scores(), state.winners)
    assert end["view"] == state.view(0).to_dict()
    stored = await logged(node, table)
    assert [list(order) for event in stored for order in event.shuffles] == record["shuffles"]
    assert len(record["shuffles"]) == 3
    assert await node.site.tables.unfinished_of(ada.id) == []


async def test_refusals_change_nothing(node):
    table, ada, ben = await sit_down(node)
    before = await ada.see(table)
    good, card = before["legal"][0], before["view"]["hand"][0]
    for player, body, expected in [
        (node.nobody, {"ply": 0, "move": good}, 401),
        (await node.guest("Eve"), {"ply": 0, "move": good}, (403, "no-seat")),
        (ben, {"ply": 0, "move": good}, (409, "not-your-turn")),
        (ada, {"ply": 1, "move": good}, (409, "stale-ply")),
        (ada, {"ply": -1, "move": good}, (409, "stale-ply")),
        (ada, {"ply": 0, "move": "dance"}, (422, "illegal-move")),
        (ada, {"ply": 0, "move": f"discard {card} draw {card[0]}"}, (422, "illegal-move")),
        (ada, {"ply": "0", "move": good}, (422, "malformed")),
        (ada, {"move": good}, (422, "malformed")),
    ]:
        status, code = refusal(await player.attempt(table, "moves", **body))
        assert expected in (status, (status, code)), body
    assert await ada.see(table) == before


async def test_an_accepted_move_can_be_sent_again_in_any_spelling(node):
    table, ada, ben = await sit_down(node)
    move = (await ada.see(table))["legal"][0]
    first = await ada.do(table, "moves", ply=0, move=move)
    assert await ada.do(table, "moves", ply=0, move=f"  {move.upper()} ") == first
    later = await ben.move(table)
    assert (await ada.do(table, "moves", ply=0, move=move))["version"] == later["version"]
    assert refusal(await ben.attempt(table, "moves", ply=0, move=move)) == (409, "stale-ply")


async def test_a_double_click_makes_one_move(node):
    table, ada, _ben = await sit_down(node)
    move = (await ada.see(table))["legal"][0]
    answers = await asyncio.gather(*(ada.do(table, "moves", ply=0, move=move) for _ in range(4)))
    assert [answer["ply"] for answer in answers] == [1] * 4
    assert sum(isinstance(event, Moved) for event in await logged(node, table)) == 1


async def test_of_two_tabs_one_wins_and_the_other_is_told_and_shown_the_truth(node):
    table, ada, _ben = await sit_down(node)
    async with ada.watch(table) as first, ada.watch(table) as second:
        legal = (await first.receive())["legal"]
        await second.receive()
        await first.send(ply=0, move=legal[0])
        assert (await first.receive())["ply"] == 1
        await second.send(ply=0, move=legal[1])
        assert (await second.receive())["view"]["moves"] == [legal[0]]
        assert (await second.receive())["error"] == "stale-ply"


async def test_moves_at_different_tables_share_commits(node, monkeypatch):
    ada = await node.guest("Ada")
    opened = [await ada.create(seats=["me", "me"]) for _ in range(10)]
    inserted, append = [], node.site.db.append

    def append_and_count(group):
        inserted.append(len(group))
        return append(group)

    monkeypatch.setattr(node.site.db, "append", append_and_count)
    changed = await asyncio.gather(
        *(
            node.site.tables.change(table["id"], lambda _, move=table["legal"][0]: Moved(move))
            for table in opened
        )
    )
    assert [live.table.ply for live in changed] == [1] * 10
    assert inserted == [10]


async def test_a_bot_pauses_then_moves_once(start_node, clock):
    node = await start_node(bot_pause=0.5)
    ada = await node.guest("Ada")
    table = await ada.create(seats=["bot:random", "me"])
    assert (await ada.see(table))["ply"] == 0
    clock.advance(0.5)
    await seen_when(ada, table, lambda seen: seen["legal"])
    clock.advance(30)
    assert (await ada.see(table))["ply"] == 1


async def test_bots_play_several_moves_a_turn(node):
    ada = await node.guest("Ada")
    table = await ada.create("time-splicers", ["bot:random", "bot:random", "me"])
    seen = await seen_when(ada, table, lambda seen: seen["legal"])
    assert (seen["turn"], seen["options"]["players"]) == (2, 3)
    assert seen["ply"] >= 2


async def test_five_bots_pause_once_each_and_for_under_five_seconds(start_node, clock):
    pause = next(field.default for field in fields(Settings) if field.name == "bot_pause")
    assert signature(serve.command).parameters["bot_pause"].default == pause
    node = await start_node(bot_pause=pause)
    ada = await node.guest("Ada")
    table = await ada.create("time-splicers", ["me", *["bot:medium"] * 5])
    await ada.move(table, "portal")
    live = await node.site.tables.get(table["id"])
    for seat in 2, 3, 4, 5, 0:
        await eventually(lambda: live.bot_position and live.bot_position[0] is live.table.state)
        await ada.see(table)
        clock.advance(pause + 0.001)
        await seen_when(ada, table, lambda seen, seat=seat: seen["turn"] == seat)
    assert 5 * pause < 5


async def test_a_recap_is_the_callers_own_views(sqlite_node):
    table, ada, ben = await under_way(sqlite_node)
    path = f"/api/tables/{table['id']}/recap?first=1"
    for caller in ada, ben, sqlite_node.nobody:
        views, now = succeeded(await caller.get(path))["views"], await caller.see(table)
        assert [len(view["moves"]) for view in views] == [1, 2]
        assert {view["seat"] for view in views} == {now["seat"]}
        assert views[-1] == now["view"]
