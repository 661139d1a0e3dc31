"""Take-backs, hints and other help at a table, and who may have them."""

import json
from contextlib import AsyncExitStack

import pytest

import tablee
from tablee.tables.model.events import Setup
from tablee.tables.model.referee import checks
from tablee.tables.model.seats import Seat
from tests.support.games.records import reference_record
from tests.support.servers.community import beat
from tests.support.servers.site import brisk_move, refusal, succeeded
from tests.support.servers.tables import play_turn, seen_when, sit_down, under_way


async def test_a_take_back_needs_everyones_consent(node):
    table, ada, ben, cleo = await sit_down(node, 3)
    start = await ada.see(table)
    assert not start["can_take_back"]
    assert refusal(await ada.attempt(table, "takeback")) == (409, "nothing-to-take-back")
    assert (await play_turn(ada, table))["can_take_back"]

    assert (await ada.do(table, "takeback"))["takeback"] == {"seat": 0, "ply": 0, "agreed": [0]}
    assert (await ben.do(table, "takeback"))["takeback"]["agreed"] == [0, 1]
    assert (await ben.do(table, "takeback"))["ply"] > 0
    await cleo.do(table, "takeback")
    undone = await ada.see(table)
    assert (undone["view"], undone["takeback"]) == (start["view"], None)


async def test_a_request_ends_with_a_no_or_with_the_next_move(node):
    table, ada, ben = await under_way(node)
    await ben.do(table, "takeback")
    assert (await ada.do(table, "takeback", agree=False))["takeback"] is None
    assert refusal(await ben.attempt(table, "takeback")) == (409, "takeback-declined")
    await ada.move(table)
    assert (await ada.do(table, "takeback"))["takeback"]
    after = await ben.move(table)
    assert (after["takeback"], after["ply"]) == (None, 4)


async def test_lending_someones_seat_is_no_way_round_their_consent(sqlite_node):
    table, ada, ben = await under_way(sqlite_node)
    assert not (await ada.do(table, "seats/1/lend"))["can_take_back"]
    assert refusal(await ada.attempt(table, "takeback")) == (409, "player-away")
    await ben.do(table, "reclaim")
    asked = await ada.do(table, "takeback")
    assert (asked["ply"], asked["takeback"]["agreed"]) == (2, [0])


async def test_doing_and_undoing_has_an_end_but_the_game_goes_on(sqlite_node, monkeypatch):
    monkeypatch.setattr(checks, "MAX_STEPS", 60)
    ada, ben = await sqlite_node.guest("Ada"), await sqlite_node.guest("Ben")
    table = await ada.create(seats=["me", "me"])
    for _time in range(2):
        await ada.move(table)
        await ada.do(table, "takeback")
    assert not (await ada.move(table))["can_take_back"]
    for action in ("takeback", "seats/0/lend"):
        assert refusal(await ada.attempt(table, action)) == (409, "too-many-changes")
    assert (await ada.move(table))["ply"] == 2

    monkeypatch.setattr(checks, "MAX_STEPS", 3)
    room = await ada.create("time-splicers", ["me", "open", "open"])
    await ben.do(room, "join")
    await ben.do(room, "leave")
    assert refusal(await ben.attempt(room, "join")) == (409, "too-many-changes")
    assert refusal(await ada.attempt(room, "seats/1/bot")) == (409, "too-many-changes")

    over = await beat(ada, ben)
    await ada.do(await ada.do(over, "rematch"), "leave")
    assert refusal(await ada.attempt(over, "rematch")) == (409, "too-many-changes")


async def test_a_bot_always_agrees_and_a_move_from_before_is_refused(node):
    ada = await node.guest("Ada")
    table = await ada.create(seats=["me", "bot:random"])
    await ada.move(table)
    await seen_when(ada, table, lambda seen: seen["ply"] == 2)
    undone = await ada.do(table, "takeback")
    assert (undone["view"], undone["practice"]) == (table["view"], True)
    assert undone["version"] > table["version"]

    move = {"ply": 0, "move": table["legal"][0]}
    late = await ada.attempt(table, "moves", **move, version=table["version"])
    assert refusal(late) == (409, "taken-back")
    assert (await ada.do(table, "moves", **move, version=undone["version"]))["ply"] >= 1


async def test_a_take_back_that_revealed_no_card_is_not_practice(sqlite_node):
    ada = await sqlite_node.guest("Ada")
    table = await ada.create(seats=["me", "me"])
    card = table["view"]["hand"][0]
    await ada.move(table, f"discard {card} draw deck")
    other = next(own for own in (await ada.see(table))["view"]["hand"] if own[0] != card[0])
    await ada.move(table, f"discard {other} draw {card[0]}")
    await ada.move(table)
    # Everyone saw both of these cards before.
    await ada.move(table, f"discard {card} draw {other[0]}")
    assert not (await ada.do(table, "takeback"))["practice"]
    assert (await ada.do(table, "takeback"))["practice"]


async def test_a_bots_move_that_was_overtaken_by_a_take_back_is_dropped(start_node, clock):
    node = await start_node(bot_pause=0.5)
    ada = await node.guest("Ada")
    table = await ada.create(seats=["me", "bot:random"])
    await ada.move(table)
    await ada.do(table, "takeback")
    clock.advance(0.5)
    assert (await ada.see(table))["ply"] == 0
    await ada.move(table)
    clock.advance(0.5)
    assert (await seen_when(ada, table, lambda seen: seen["legal"]))["ply"] == 2


async def test_a_round_that_is_taken_back_is_dealt_anew_and_still_replays(start_node, database):
    node = await start_node(database=database)
    ada = await node.guest("Ada")
    table = await ada.create(seats=["me", "me"], options={"rounds": 3, "rules": "two-to-ten"})
    while not table["view"]["past_rounds"]:
        table = await ada.do(table, "moves", ply=table["ply"], move=brisk_move(table))
    await ada.do(table, "takeback")
    again = await ada.move(table)
    assert again["ply"] == table["ply"]
    assert again["view"]["hand"] != table["view"]["hand"]
    await node.stop()
    await node.start()
    assert await ada.at(node).see(table) == again


async def test_a_hint_is_legal_and_seen_by_the_others(node):
    table, ada, ben = await sit_down(node)
    assert refusal(await ben.attempt(table, "hint")) == (409, "not-your-turn")
    hint = await ada.do(table, "hint")
    await ada.do(table, "hint")
    assert hint["reason"]
    assert hint["description"] == str(tablee.load("lost-cities").describe(hint["move"]))
    assert [seat["hints"] for seat in (await ben.see(table))["seats"]] == [1, 0]
    await ada.do(table, "moves", ply=0, move=hint["move"], version=table["version"])


async def test_a_rated_table_allows_no_help(sqlite_node):
    sqlite_node.site.tables.hooks.admit.clear()
    table, ada, _ben = await under_way(sqlite_node, rated=True)
    for action in ("hint", "takeback", "seats/1/lend"):
        assert refusal(await ada.attempt(table, action)) == (409, "rated")
    assert not table["can_take_back"]


async def test_previews_come_from_the_callers_view(sqlite_node):
    table, ada, _ben = await sit_down(sqlite_node)
    seen, path = await ada.see(table), f"/api/tables/{table['id']}/previews"
    game = tablee.load("lost-cities")
    expected = json.loads(json.dumps(game.previews(game.view_from_dict(seen["view"]))))
    assert succeeded(await ada.get(path)) == expected | {"ply": 0, "version": seen["version"]}
    assert refusal(await (await sqlite_node.guest("Eve")).get(path)) == (403, "no-seat")


@pytest.mark.parametrize("game", tablee.game_names())
async def test_nothing_sent_to_a_seat_depends_on_hidden_cards(sqlite_node, game):
    ada, ben = await sqlite_node.guest("Ada"), await sqlite_node.guest("Ben")
    kind = type(tablee.load(game))
    rules = kind.for_players(2, {})
    deal = rules.new(seed=3).shuffles[0]
    hand = len(rules.new(seed=3).view(0).hand)
    # Ben's hand changes places with the bottom of the deck.
    other = (*deal[:hand], *deal[-hand:], *deal[2 * hand : -hand], *deal[hand : 2 * hand])

    async def everything_sent(cards):
        setup = Setup(
            "chosen", game, (Seat("human", ada.id), Seat("human", ben.id)), deals=(cards,)
        )
        table = {"id": (await sqlite_node.site.tables.create(setup)).id}
        path = f"/api/tables/{table['id']}"
        sent = []
        async with AsyncExitStack() as stack:
            socket = await stack.enter_async_context(ada.watch(table))
            sent.append(await socket.receive())
            spectator = await stack.enter_async_context(sqlite_node.nobody.watch(table))
            sent.append(await spectator.receive())
            for move in set(rules.all_moves()[::9]) - set(sent[0]["legal"]):
                await socket.send(ply=0, move=move)
                sent.append(await socket.receive())
            await socket.send(ply=0, move=sent[0]["legal"][0])
            sent += [await socket.receive(), await spectator.receive()]
            for address in (
                path,
                f"{path}/previews",
                f"{path}/record",
                f"/parts/film/{table['id']}",
            ):
                sent.append((await ada.get(address)).text)
            sent.append((await ada.get(f"/t/{table['id']}")).text)
        bens_hand = (await ben.see(table))["view"]["hand"]
        return json.dumps(sent).replace(table["id"], "ID"), bens_hand

    (first, first_hand), (second, second_hand) = [await everything_sent(c) for c in (deal, other)]
    assert first_hand != second_hand
    assert first == second


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
async def test_an_uploaded_record_becomes_a_finished_table(node, encoding):
    ada, record = await node.guest("Ada"), reference_record("time-splicers-3-players")
    data = json.dumps(record, indent=1).replace("\n", "\r\n").encode(encoding)
    table = succeeded(await ada.post("/api/records", content=data))
    assert (table["status"], table["uploaded"], table["seat"]) == ("over", True, None)
    assert (table["scores"], table["winners"]) == (record["scores"], record["winners"])
    again = succeeded(await ada.get(f"/api/tables/{table['id']}/record"))
    assert again == tablee.replay(record).record()
    wrong = await ada.post("/api/records", record | {"scores": [1, 2, 3]})
    assert refusal(wrong) == (422, "invalid-record")


@pytest.mark.parametrize(
    "name", ["lost-cities-six-colours-three-rounds", "time-splicers-6-players"]
)
async def test_trying_again_starts_from_the_same_position(sqlite_node, name):
    ada, record = await sqlite_node.guest("Ada"), reference_record(name)
    source = succeeded(await ada.post("/api/records", record))
    for ply in (0, 9, len(record["moves"]) - 1):
        state = tablee.replay(
            record | {"moves": record["moves"][:ply], "scores": None, "winners": None}
        )
        table = await ada.do(source, "retry", ply=ply, seat=state.turn, level="random")
        assert (table["view"], table["practice"]) == (state.view(state.turn).to_dict(), True)
        assert not table["can_take_back"]
    assert (await ada.move(table, record["moves"][-1]))["scores"] == record["scores"]
    for wish in ({"ply": len(record["moves"])}, {"ply": 10**30}, {"seat": 7}):
        assert refusal(await ada.attempt(source, "retry", **wish))[0] == 422


async def test_a_game_in_progress_cannot_be_retried(sqlite_node):
    table, ada, _ben = await under_way(sqlite_node)
    assert refusal(await ada.attempt(table, "retry", seat=1)) == (409, "not-over")
