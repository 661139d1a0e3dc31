"""The table routes and socket: their errors, and what spectators are sent."""

import json

import jsonschema_rs
import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.servers.site import refusal, succeeded
from tests.support.servers.tables import seen_when, sit_down, under_way

LOST_CITIES = {"game": "lost-cities", "seats": ["me", "open"]}


async def test_bad_tables_are_refused_with_their_cause(sqlite_node):
    ada = await sqlite_node.guest("Ada")
    for changes, code, cause in [
        ({"game": "chess"}, "unknown-game", "lost-cities, schotten-totten, time-splicers"),
        ({"seats": ["me"]}, "invalid-option", "Number of players: 2"),
        ({"seats": ["me", "bot:genius"]}, "malformed", "bot:genius"),
        ({"options": {"rounds": True}}, "invalid-option", "1, 3"),
        ({"options": {"self": 1}}, "invalid-option", "self"),
        ({"game": "time-splicers", "options": {"players": 3}}, "invalid-option", "2 seats"),
        ({"pace": {}}, "malformed", "bank"),
        ({"pace": {"bank": 60, "days": 1}}, "malformed", "bank"),
        ({"pace": {"minutes": 5}}, "malformed", "minutes"),
        ({"rated": True, "seats": ["me", "bot:easy"]}, "cannot-be-rated", "Bots"),
        ({"rated": True, "seats": ["me", "me"]}, "cannot-be-rated", "one seat"),
        ({"rated": True, "options": {"take_back": True}}, "cannot-be-rated", "standard"),
    ]:
        answer = await ada.post("/api/tables", LOST_CITIES | changes)
        assert refusal(answer) == (422, code)
        assert cause in answer.json()["message"]
    assert succeeded(await ada.get("/api/tables")) == {"tables": []}


async def test_every_error_has_the_same_shape(node):
    ada = await node.guest("Ada")
    for body in (b"", b"{", b"[]", b"\xff\xfe", b'{"game": "\\ud800", "seats": ["me"]}'):
        assert refusal(await ada.post("/api/tables", content=body)) == (422, "malformed")
    for table_id in ("a" * 16, "é", "x" * 5000):
        assert refusal(await ada.get(f"/api/tables/{table_id}")) == (404, "no-such-table")
    assert len(node.site.tables.cache) == 0
    assert refusal(await ada.get("/api/nothing")) == (404, "not-found")
    assert refusal(await ada.request("DELETE", "/api/tables")) == (405, "method-not-allowed")
    assert refusal(await ada.post(f"/api/tables/{'a' * 16}/seats/x/bot")) == (422, "malformed")


async def test_a_refusal_is_in_the_callers_language(sqlite_node):
    table, _ada, ben = await sit_down(sqlite_node)
    answer = await ben.post(
        f"/api/tables/{table['id']}/moves",
        {"ply": 0, "move": "x"},
        headers={"Accept-Language": "fr-CA, en;q=0.5"},
    )
    assert answer.json() == {"error": "not-your-turn", "message": "Ce n’est pas à vous de jouer."}


async def test_a_spectator_sees_no_hand_and_cannot_move(sqlite_node):
    table, ada, _ben = await sit_down(sqlite_node)
    move = (await ada.see(table))["legal"][0]
    async with sqlite_node.nobody.watch(table) as nobody:
        seen = await nobody.receive()
        assert (seen["seat"], seen["legal"], bool(seen["view"]["hand"])) == (None, [], False)
        await nobody.send(ply=0, move=move)
        assert "error" in await nobody.receive()
    async with (await sqlite_node.guest("Eve")).watch(table) as eve:
        await eve.receive()
        await eve.send(ply=0, move=move)
        assert (await eve.receive())["error"] == "no-seat"


async def test_a_socket_outlives_bad_messages_and_confirms_a_repeat(sqlite_node):
    table, ada, _ben = await sit_down(sqlite_node)
    async with ada.watch(table) as socket:
        move = (await socket.receive())["legal"][0]
        for message in ("", "{", "null", b"\xff", '{"ply": 1e999, "move": ""}', "[" * 4000):
            await socket.connection.send(message)
            assert set(await socket.receive()) == {"error", "message"}
        for _time in range(2):
            await socket.connection.send(json.dumps({"ply": 0, "move": move}).encode())
            assert (await socket.receive())["ply"] == 1


async def test_a_socket_to_no_table_is_told_so_and_closed(sqlite_node):
    async with sqlite_node.nobody.watch({"id": "a" * 16}) as socket:
        assert (await socket.receive())["error"] == "no-such-table"
        with pytest.raises(ConnectionClosed) as closed:
            await socket.receive()
    assert closed.value.rcvd.code == 4404


async def test_comings_and_goings_are_sent_only_to_those_who_ask(sqlite_node):
    table, ada, ben = await sit_down(sqlite_node)
    async with ada.watch(table) as plain, ada.watch(table, "?presence=true") as asking:
        await plain.receive()
        async with ben.watch(table):
            await asking.until(lambda seen: seen["seats"][1]["connected"])
        await asking.until(lambda seen: not seen["seats"][1]["connected"])
        await ada.move(table)
        assert (await plain.receive())["ply"] == 1


async def test_a_client_that_comes_back_gets_the_true_table(sqlite_node):
    table, ada, ben = await sit_down(sqlite_node)
    async with ben.watch(table) as socket:
        await socket.receive()
        socket.connection.transport.abort()
    await ada.move(table)
    await seen_when(ada, table, lambda seen: not seen["seats"][1]["connected"])
    async with ben.watch(table) as socket:
        assert (await socket.receive())["legal"]


async def test_invitations_carry_the_best_address(start_node, tmp_path):
    node = await start_node()
    ada = await node.guest("Ada")
    table = await ada.create()
    assert (table["url"], table["local_only"]) == (f"{node.url}/t/{table['id']}", True)

    node = await start_node(data=tmp_path / "public", public_url="https://Games.example.org/")
    table = await (await node.guest("Ada")).create()
    assert table["url"] == f"https://games.example.org/t/{table['id']}"
    assert not table["local_only"]


async def test_answers_match_their_description(sqlite_node):
    api = succeeded(await sqlite_node.nobody.get("/openapi.json"))
    table, ada, ben = await under_way(sqlite_node, pace={"bank": 60})

    async def check(player, method, action, status="200"):
        path = f"/api/tables/{{table_id}}{action}"
        answer = await player.request(method.upper(), path.format(table_id=table["id"]))
        assert str(answer.status_code)[0] == status[0]
        content = api["paths"][path][method]["responses"][status]["content"]
        schema = content["application/json"]["schema"] | {"components": api["components"]}
        jsonschema_rs.validate(schema, answer.json())
        assert not jsonschema_rs.is_valid(schema, {})

    await check(ada, "get", "")
    await check(ada, "get", "/previews")
    await check(ada, "post", "/hint")
    await check(ben, "post", "/takeback")
    await check(ben, "post", "/moves", "4XX")
    await check(ben, "post", "/resign")
    await check(ben, "get", "/record")
    await check(ben, "post", "/rematch")
