"""Idlers in the lobby are told only of what changes their page, in turns, and share its drawing."""

import asyncio
from contextlib import AsyncExitStack

from tablee.community.matchmaking import lobby
from tablee.community.social.streams import Stream, StreamEvent
from tablee.web.community import templating
from tests.support.servers.community import accounts, beat, read, relate
from tests.support.servers.people import choose, events_so_far, following
from tests.support.waiting import eventually

CHANGED = {"type": "lobby"}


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
