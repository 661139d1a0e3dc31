"""The lobby: what it lists and counts, and how a crowd of viewers is told of its changes."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from tablee.community.matchmaking import lobby
from tablee.community.social.streams import Stream, StreamEvent
from tablee.web.community import templating
from tests.support.servers.community import (
    accounts,
    beat,
    ids,
    lobby_when,
    read,
    relate,
    seek,
    words_of,
)
from tests.support.servers.people import choose, events_so_far, following
from tests.support.servers.tables import ticking
from tests.support.waiting import eventually

CHANGED = {"type": "lobby"}


async def test_the_lobby_follows_public_tables_only(node):
    ada, ben = await node.guest("Ada"), await node.guest("Ben")
    await ada.create()
    await ada.create(seats=["me", "bot:easy"])
    table = await ada.create(public=True)
    room = await lobby_when(ben, lambda room: room["open"])
    assert (ids(room["open"]), room["playing"]) == ([table["id"]], [])
    await ben.do(table, "join")
    room = await lobby_when(ben, lambda room: room["playing"])
    assert (room["open"], ids(room["playing"])) == ([], [table["id"]])
    await ben.do(table, "resign")
    await lobby_when(ben, lambda room: not room["playing"])


async def test_a_player_is_online_once_for_as_long_as_they_have_a_socket(sqlite_node):
    ada = await sqlite_node.guest("Ada")
    table = await ada.create(public=True)
    async with ada.socket("/api/events"), ada.watch(table):
        room = await lobby_when(ada, lambda room: room["online"])
        assert (room["online"], room["unattended"]) == (1, [])
        assert (await read(ada, f"/api/players/{ada.id}"))["online"]
    room = await lobby_when(ada, lambda room: room["online"] == 0)
    assert room["unattended"] == [table["id"]]


async def test_the_drawn_lobby_is_fresh_and_fits_its_reader(sqlite_node):
    ada, nobody = await sqlite_node.guest("Ada"), sqlite_node.nobody
    assert "Nobody is waiting" in (await nobody.get("/parts/lobby")).text
    await ada.create(public=True)
    await lobby_when(ada, lambda room: room["open"])
    for reader, language, button in (
        (ada, "en", "Return"),
        (nobody, "en", "Join"),
        (nobody, "fr", "Rejoindre"),
    ):
        part = await reader.get("/parts/lobby", headers={"Accept-Language": language})
        assert f">{button}<" in part.text


@pytest.mark.parametrize("name", ["Ada", None], ids=["a guest", "a visitor"])
async def test_the_lobby_counts_its_reader_once(sqlite_node, name):
    reader = await sqlite_node.guest(name) if name else sqlite_node.nobody
    # A visitor's page and socket are recognised by their browser.
    reader.headers["User-Agent"] = "A browser"
    ben = await sqlite_node.guest("Ben")
    assert "1 player online" in await words_of(reader, "/lobby")
    async with reader.socket("/api/events"):
        await lobby_when(ben, lambda room: room["online"] == 1)
        assert "2 players online" in await words_of(ben, "/parts/lobby")
        assert "1 player online" in await words_of(reader, "/parts/lobby")


async def test_a_host_who_reads_the_lobby_is_not_away(sqlite_node):
    ada, ben = await sqlite_node.guest("Ada"), await sqlite_node.guest("Ben")
    await ada.create(public=True)
    await lobby_when(ben, lambda room: room["open"])
    assert "host is away" in await words_of(ben, "/lobby")
    assert "host is away" not in await words_of(ada, "/lobby")


async def test_the_lobby_shows_my_search_as_mine_and_counts_it_once(node):
    ada, ben = await node.guest("Ada"), await node.guest("Ben")
    for tab in "one", "two":
        await seek(ada, search=tab)
    await lobby_when(ben, lambda room: room["searches"])
    for reader, mine, words in (
        (ben, False, "1 player in quick match Lost Cities No clock Join"),
        (ada, True, "Your search Lost Cities No clock Wait here"),
        (node.nobody, False, "1 player in quick match Lost Cities No clock Join"),
    ):
        (search,) = (await read(reader, "/api/lobby"))["searches"]
        assert (search["seekers"], search["mine"]) == (1, mine)
        assert words in await words_of(reader, "/parts/lobby")


async def test_an_idler_hears_only_of_what_changes_their_page(sqlite_node):
    ada, ben, hugo, pest = await accounts(sqlite_node, "Ada", "Ben", "Hugo", "Pest")
    await choose(hugo, hides_presence=True)
    await relate(ada, "block", pest)
    async with following(ada, "lobby") as stream:

        async def is_counted():
            return (await read(ada, "/api/lobby"))["online"] == 1

        await eventually(is_counted)
        await sqlite_node.site.community.lobby.notify_viewers()
        await events_so_far(stream)
        async with following(hugo):
            await beat(ben, pest)
            await beat(ben, hugo)
            await pest.create(public=True)
            async with following(ben):
                # Any change to the lists would have come before this, or in its place.
                assert await stream.receive() == CHANGED | {"online": 2}
                await ben.create(public=True)
                assert await stream.receive() == CHANGED


async def test_a_crowd_is_told_in_turns_and_once_for_many_changes(sqlite_node, monkeypatch):
    ada, nobody = await sqlite_node.guest("Ada"), sqlite_node.nobody
    monkeypatch.setattr(lobby, "NOTIFIED_AT_ONCE", 0)

    async def all_are_listed():
        return len((await read(nobody, "/api/lobby"))["open"]) == 3

    async def hear():
        for events, stream in zip(heard, crowd, strict=True):
            events += await events_so_far(stream)
        return any(heard)

    async with AsyncExitStack() as stack:
        crowd = [await stack.enter_async_context(following(nobody, "lobby")) for _ in range(6)]
        heard = [[] for _stream in crowd]
        for _table in range(3):
            await ada.create(public=True)
        await eventually(all_are_listed)
        # One turn of two, and then a pause that outlasts the test.
        monkeypatch.setattr(lobby, "NOTIFIED_A_SECOND", 0.001)
        monkeypatch.setattr(lobby, "NOTIFIED_AT_ONCE", 2)
        await eventually(hear)
        await hear()
    assert sorted(heard, key=len) == [[]] * 4 + [[CHANGED]] * 2


async def test_those_who_have_left_take_nobodys_turn(sqlite_node, monkeypatch):
    community, ada = sqlite_node.site.community, await sqlite_node.guest("Ada")
    streams = community.streams
    monkeypatch.setattr(lobby, "NOTIFIED_AT_ONCE", 0)

    async def change():
        table = await ada.create(public=True)

        async def is_listed():
            return table["id"] in (await ada.get("/api/lobby")).text

        await eventually(is_listed)

    with streams.open() as leaver:
        streams.follow(leaver, lobby.TOPIC)
        await change()
    with streams.open(Stream(ada.id)) as stayer:
        streams.follow(stayer, lobby.TOPIC)
        await change()
        monkeypatch.setattr(lobby, "NOTIFIED_AT_ONCE", 1)
        await community.lobby.notify_viewers()
        assert StreamEvent("lobby") in await stayer.take()
        assert StreamEvent("lobby") not in await leaver.take()


async def test_only_a_change_of_block_is_announced_and_no_session_is_forgotten(
    sqlite_node, monkeypatch
):
    ada, ben = await accounts(sqlite_node, "Ada", "Ben")
    db, notices = sqlite_node.site.db, []
    notify = db.notify
    monkeypatch.setattr(db, "notify", lambda *what: notices.append(what[1]) or notify(*what))
    changes = [("none", 0), ("mute", 0), ("mute", 0), ("block", 1), ("block", 0), ("mute", 1)]
    for kind, count in changes:
        await relate(ada, kind, ben)
        assert notices == ["streams", "blocks"] * count, kind
        assert sqlite_node.site.community.sessions.remembers(ada.token)
        notices.clear()
    await choose(ada, hides_presence=False)
    assert notices == []


async def test_onlookers_share_one_drawing(sqlite_node, monkeypatch):
    crowd = [await sqlite_node.guest(f"Guest {number}") for number in range(10)]
    drawings, part = [], templating.part
    monkeypatch.setattr(
        templating, "part", lambda *what, **values: drawings.append(what) or part(*what, **values)
    )
    answers = await asyncio.gather(*(each.get("/parts/lobby") for each in crowd))
    assert {answer.status_code for answer in answers} == {200}
    assert len(drawings) == 1


async def test_the_lobby_is_the_same_everywhere(two_nodes):
    here, there = two_nodes
    ada, ben = await here.guest("Ada"), await there.guest("Ben")
    async with (
        ada.socket("/api/events"),
        ada.at(there).socket("/api/events"),
        ben.socket("/api/events") as stream,
    ):
        await lobby_when(ben, lambda room: room["online"] == 2)
        await stream.send(follow="lobby")
        table = await ada.create(public=True)
        while not (room := await read(ben, "/api/lobby"))["open"]:
            await stream.until(lambda event: event["type"] == "lobby")
        assert (room["open"][0]["id"], room["online"]) == (table["id"], 2)


async def test_the_players_of_a_node_that_went_silent_are_offline_until_it_is_back(
    two_nodes, clock
):
    here, there = two_nodes
    async with (await there.guest("Ada")).socket("/api/events"):
        await lobby_when(here.nobody, lambda room: room["online"] == 1)
        await there.site.node._background.stop()

        async def gone():
            return (await read(here.nobody, "/api/lobby"))["online"] == 0

        await ticking(clock, gone)
        await there.site.node.beat()
        await there.site.node.presence.site_changes.flush_batch()
        await lobby_when(here.nobody, lambda room: room["online"] == 1)
