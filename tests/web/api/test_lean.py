"""Lean answers say all that whole ones do, and long games stay off the event loop."""

import threading
from contextlib import AsyncExitStack

import pytest

import tablee
from tablee.core.records import positions
from tablee.tables.model import fold
from tablee.tables.model.fold import SHORT_WORK
from tablee.tables.model.history import PastPositions
from tablee.web.api import socket as socket_module
from tests.support.games.records import reference_record
from tests.support.servers.changes import changed
from tests.support.servers.community import read
from tests.support.servers.site import succeeded
from tests.support.servers.tables import sit_down

LONG = reference_record("lost-cities-six-colours-three-rounds")


@pytest.mark.parametrize("players", [2, 3], ids=["lost-cities", "time-splicers"])
async def test_a_lean_socket_adds_up_to_the_whole_table(start_node, migrated, players):
    # The clock stands still, so the bot that takes a resigned seat cannot move between a message
    # and the reading that it is compared with.
    sqlite_node = await start_node(bot_pause=1)
    table, *people = await sit_down(sqlite_node, players)
    async with AsyncExitStack() as stack:
        readers = [people[0], sqlite_node.nobody, sqlite_node.nobody]
        sockets = [await stack.enter_async_context(r.watch(table, "?lean=true")) for r in readers]
        known = [await socket.receive() for socket in sockets]

        async def follow():
            messages = [await socket.receive() for socket in sockets]
            known[:] = map(changed, known, messages)
            assert known == [await reader.see(table) for reader in readers]
            return messages[0]

        for ply in range(12):
            mover = people[known[0]["turn"]]
            await mover.move(table)
            lean = await follow()
            assert "game" not in lean
            assert ply == 0 or len(lean["~view"]["+moves"]) == 1
        for person in [mover, *(other for other in people if other is not mover)]:
            await person.do(table, "takeback")
            await follow()
        assert known[0]["ply"] < 12
        for person in people[1:]:
            await person.do(table, "resign")
            await follow()
        assert known[0]["winners"] == [0]


@pytest.mark.parametrize("query", ["", "?lean=true"])
async def test_spectators_share_one_encoding(sqlite_node, monkeypatch, query):
    table, ada, ben = await sit_down(sqlite_node)
    async with AsyncExitStack() as stack:
        visit = sqlite_node.nobody.watch
        crowd = [await stack.enter_async_context(visit(table, query)) for _visitor in range(5)]
        for socket in crowd:
            await socket.receive()
        await ada.move(table)
        for socket in crowd:
            await socket.receive()
        encoded, encode = [], socket_module._Client._encoded
        monkeypatch.setattr(
            socket_module._Client, "_encoded", lambda *given: encoded.append(1) or encode(*given)
        )
        await ben.move(table)
        assert [(await socket.receive())["ply"] for socket in crowd] == [2] * 5
    assert len(encoded) == 1


@pytest.mark.parametrize("name", ["lost-cities-take-back", "time-splicers-3-players"])
async def test_a_film_has_every_frame(sqlite_node, name):
    ada = await sqlite_node.guest("Ada")
    table = succeeded(await ada.post("/api/records", reference_record(name)))
    film = await read(ada, f"/parts/film/{table['id']}?seat=1")
    from_film = [film["first"]]
    for changes in film["changes"]:
        from_film.append(changed(from_film[-1], changes))
    frames = []
    for state in positions(reference_record(name)):
        views = [state.view(seat).to_dict() for seat in range(state.game.players)]
        frames.append({"view": views[1], "hands": [view["hand"] for view in views]})
    assert from_film == frames
    beyond = await ada.get(f"/parts/film/{table['id']}?seat={len(table['seats'])}")
    assert beyond.status_code == 422


def test_history_finds_any_position_in_a_few_moves(monkeypatch):
    left = [{"seat": 1, "ply": 48, "reason": "time"}]
    record = reference_record("time-splicers-3-players") | {"left": left, "winners": None}
    views = [state.view(0) for state in positions(record)]
    history = PastPositions(tablee.replay(record))
    assert [state.view(0) for state in history.positions()] == views
    played, kind = [], type(history.last)
    play = kind.play
    monkeypatch.setattr(kind, "play", lambda *given: played.append(1) or play(*given))
    for ply in len(views) - 1, 47, 48, 49, 0:
        played.clear()
        assert next(history.positions(ply)).view(0) == views[ply]
        assert len(played) == ply % 16
    assert list(history.positions(len(views))) == []


async def test_a_long_game_is_never_replayed_on_the_loop_or_in_a_write(node, monkeypatch):
    assert len(LONG["moves"]) > SHORT_WORK + 10
    threads = []

    def noting(method):
        def noted(table, *given):
            after = method(table, *given)
            if abs(after.ply - table.ply) > SHORT_WORK or after.ply < table.ply:
                threads.append(threading.current_thread().name.split("_")[0])
            return after

        return noted

    for name in "apply", "apply_stored":
        monkeypatch.setattr(fold, name, noting(getattr(fold, name)))
    ada = await node.guest("Ada")
    upload = succeeded(await ada.post("/api/records", LONG))
    node.site.tables.cache._tables.clear()
    ply = SHORT_WORK + 1
    seat = next(state.turn for state in positions(LONG) if state.ply == ply)
    retry = await ada.do(upload, "retry", ply=ply, seat=seat)
    await ada.move(retry)
    assert (await ada.do(retry, "takeback"))["ply"] == ply
    assert len(threads) >= 4
    assert set(threads) == {"replays"}
