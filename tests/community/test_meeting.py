"""The lobby, quick match and challenges."""

import asyncio

from tablee.community.events import MAX_PENDING, SYNC, Event, Stream
from tablee.community.matching import Seeker, choose_group
from tablee.community.searches import SILENCE_SECONDS
from tablee.web.community.stream import MAX_TOPICS
from tests.support.community import accounts, beat, bot_of, read, relate, seek
from tests.support.site import refusal, succeeded
from tests.support.waiting import eventually


async def lobby_when(client, condition):
    async def look():
        room = await read(client, "/api/lobby")
        return room if condition(room) else None

    return await eventually(look)


def ids(tables):
    return [table["id"] for table in tables]


def challenge(sender, receiver, **terms):
    return sender.post("/api/challenges", {"player": receiver.id, "game": "lost-cities"} | terms)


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


def test_the_nearest_ratings_are_grouped_and_the_reach_widens():
    me, near, far = Seeker("me", 1500, 0), Seeker("near", 1560, 0), Seeker("far", 1900, 0)
    fair = Seeker("fair", 1400, 0)
    assert choose_group(me, [far, fair, near], 2, set()) == [me, near]
    assert choose_group(me, [far, fair, near], 2, {frozenset(("me", "near"))}) == [me, fair]
    assert choose_group(me, [fair, near], 3, set()) is None
    assert choose_group(me._replace(waited=30), [far], 2, set()) is None
    assert choose_group(me._replace(waited=10), [far._replace(waited=10)], 2, set())


async def test_quick_match_pairs_only_the_same_wish(node):
    ada, ben = await node.guest("Ada"), await node.guest("Ben")
    pace = {"bank": 180, "increment": 5}
    await seek(ada, pace=pace, preset="boxed")
    room = await lobby_when(ben, lambda room: room["searches"])
    for other in {"pace": pace}, {"preset": "boxed"}, {"game": "time-splicers", "pace": pace}:
        assert (await seek(ben, **other))["table"] is None
    found = await seek(ben, **room["searches"][0]["wish"])
    assert (await seek(ada, pace=pace, preset="boxed"))["table"] == found["table"]
    table = await ada.see({"id": found["table"]})
    assert (table["status"], table["pace"], table["options"]["rounds"]) == ("playing", pace, 3)
    assert (await seek(ada, pace=pace, preset="boxed"))["table"] is None


async def test_a_default_and_its_name_are_the_same_wish(sqlite_node):
    await seek(await sqlite_node.guest("Ada"), pace={"bank": 60})
    ben = await sqlite_node.guest("Ben")
    assert (await seek(ben, preset="default", pace={"bank": 60, "increment": 0}))["table"]


async def test_players_far_apart_are_paired_after_a_wait(sqlite_node, clock):
    ada, ben = await accounts(sqlite_node, "Ada", "Ben")
    await beat(ada, ben, rated=True)
    assert [(await seek(each, rated=True))["table"] for each in (ada, ben)] == [None, None]
    clock.advance(1)
    table = await ada.see({"id": (await seek(ada, rated=True))["table"]})
    assert table["rated"]


async def test_a_bot_is_offered_after_twenty_seconds(sqlite_node, clock):
    ada = await sqlite_node.guest("Ada")
    offers = []
    for seconds in 0, 19, 1:
        clock.advance(seconds)
        offers.append((await seek(ada))["offer_bot"])
    assert offers == [False, False, True]


async def test_those_who_left_or_are_blocked_are_not_paired(node, clock):
    gone, cancelled, blocker, ada = [await node.guest(name) for name in "ABCD"]
    await seek(gone)
    clock.advance(SILENCE_SECONDS + 1)
    await seek(cancelled)
    assert succeeded(await cancelled.request("DELETE", "/api/match")) == {"table": None}
    await relate(blocker, "block", ada)
    await seek(blocker)
    assert (await seek(ada))["table"] is None

    table = (await seek(cancelled))["table"]
    answers = [succeeded(await each.request("DELETE", "/api/match")) for each in (blocker, ada)]
    assert {answer["table"] for answer in answers} == {table, None}


async def test_a_found_game_is_given_despite_a_new_wish_or_a_limit(start_node, monkeypatch):
    monkeypatch.setattr("tablee.tables.service.MAX_TABLES", 1)
    node = await start_node(rate_limits=True)
    ada, ben = await node.guest("Ada"), await node.guest("Ben")
    await seek(ada)
    found = (await seek(ben))["table"]
    assert (await seek(ada, preset="boxed"))["table"] == found is not None
    again = await ada.request("PUT", "/api/match", {"game": "lost-cities"})
    assert refusal(again) == (409, "too-many-tables")


async def test_lifting_the_limits_lifts_that_of_quick_match(sqlite_node, monkeypatch):
    monkeypatch.setattr("tablee.tables.service.MAX_TABLES", 0)
    assert (await seek(await sqlite_node.guest("Ada")))["seekers"] == 1


async def test_a_crowd_is_seated_once_each(node):
    crowd = [await node.guest(f"Guest {number}") for number in range(7)]
    await asyncio.gather(*(seek(each, game="time-splicers", players=3) for each in crowd))
    counts = [len((await read(each, "/api/tables"))["tables"]) for each in crowd]
    assert sorted(counts) == [0, 1, 1, 1, 1, 1, 1]


async def test_impossible_wishes_are_refused_with_the_cause(sqlite_node):
    guest = await sqlite_node.guest("Ada")
    bot = await bot_of((await accounts(sqlite_node, "Ben"))[0], "Sherpa")
    for player, wish, code in [
        (guest, {"rated": True}, "account-needed"),
        (guest, {"game": "chess\0"}, "unknown-game"),
        (guest, {"preset": ""}, "no-such-preset"),
        (guest, {"players": 10**30}, "invalid-option"),
        (bot, {}, "people-only"),
    ]:
        answer = await player.request("PUT", "/api/match", {"game": "lost-cities"} | wish)
        assert refusal(answer)[1] == code


async def test_a_challenge_is_announced_then_accepted_or_declined(node):
    ada, ben, cy = [await node.guest(name) for name in ("Ada", "Ben", "Cy")]
    async with ben.socket("/api/events") as stream:
        assert await stream.receive() == {"type": "sync"}
        table = succeeded(await challenge(ada, ben))
        assert await stream.receive() == {"type": "challenge", "table": table["id"]}
        assert refusal(await challenge(ada, ben)) == (409, "already-challenged")
        assert refusal(await cy.attempt(table, "join")) == (409, "no-open-seat")
        assert ids((await read(ben, "/api/challenges"))["challenges"]) == [table["id"]]
        if (await ben.do(table, "join"))["seat"] == 1:
            await ada.move(table)
        await stream.until(lambda event: event == {"type": "turn", "table": table["id"]})

    declined = await ben.do(succeeded(await challenge(ada, ben)), "leave")
    assert declined["aborted"] == "declined"
    assert await read(ben, "/api/challenges") == {"challenges": []}
    assert refusal(await challenge(ada, ada)) == (422, "yourself")


async def test_challenges_cannot_pile_up_or_use_up_their_receivers_tables(start_node, monkeypatch):
    monkeypatch.setattr("tablee.community.challenges.MAX_UNANSWERED", 2)
    monkeypatch.setattr("tablee.tables.service.MAX_TABLES", 2)
    node = await start_node(rate_limits=True)
    ada, ben, cy, dan = [await node.guest(name) for name in ("Ada", "Ben", "Cy", "Dan")]
    first, _second = [succeeded(await challenge(each, ada)) for each in (ben, cy)]
    assert refusal(await challenge(dan, ada)) == (409, "too-many-challenges")
    await ada.create()
    assert (await ada.do(first, "join"))["status"] == "playing"


async def test_a_challenge_sent_twice_at_once_opens_one_table(node):
    ada, ben = await node.guest("Ada"), await node.guest("Ben")
    answers = await asyncio.gather(*(challenge(ada, ben) for _time in range(4)))
    assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409]


async def test_a_block_keeps_two_players_from_every_new_table(node):
    ada, ben = await node.guest("Ada"), await node.guest("Ben")
    finished = await beat(ada, ben)
    await relate(ada, "block", ben)
    for one, other in (ada, ben), (ben, ada):
        assert refusal(await challenge(one, other)) == (403, "blocked")
        assert refusal(await one.attempt(await other.create(), "join")) == (403, "blocked")
        assert refusal(await one.attempt(finished, "rematch")) == (403, "blocked")
    await relate(ada, "mute", ben)
    succeeded(await challenge(ben, ada))


async def test_a_reader_who_falls_behind_is_told_to_read_everything():
    stream = Stream()
    await stream.take()
    for number in range(10 * MAX_PENDING):
        stream.put(Event("turn", str(number)))
    events = await stream.take()
    assert events[0] == SYNC
    assert len(events) <= MAX_PENDING


async def test_the_stream_survives_bad_requests(sqlite_node):
    ada = await sqlite_node.guest("Ada")
    async with sqlite_node.nobody.socket("/api/events") as stream:
        await stream.receive()
        for bad in "", "[", b"\xff", '{"follow": "\\ud800"}', f'{{"follow": "player:{ada.id}"}}':
            await stream.connection.send(bad)
            assert (await stream.receive())["error"] == "malformed"
        for number in range(MAX_TOPICS + 1):
            await stream.send(follow=f"chat:{number}")
            answer = await stream.receive()
        assert answer["error"] == "too-many-topics"
