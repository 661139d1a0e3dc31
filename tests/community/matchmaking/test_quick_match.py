"""The lobby, quick match, challenges, and what a profile shows of them."""

import asyncio
import re

import pytest

from tablee.community.matchmaking.pools import SILENCE_SECONDS
from tablee.community.matchmaking.quick_match import Seeker, choose_group
from tablee.community.social.streams import MAX_PENDING, SYNC, Stream, StreamEvent
from tablee.tables.model.referee.leaving import ABSENCE
from tablee.web.community.social.stream import MAX_TOPICS
from tests.support.servers.community import (
    accounts,
    beat,
    bot_of,
    game_between,
    operator,
    read,
    relate,
    seek,
)
from tests.support.servers.site import refusal, succeeded
from tests.support.servers.tables import seen_when
from tests.support.waiting import eventually

RAPID = {"bank": 600, "increment": 20}


async def lobby_when(client, condition):
    async def look():
        room = await read(client, "/api/lobby")
        return room if condition(room) else None

    return await eventually(look)


def ids(tables):
    return [table["id"] for table in tables]


async def words_of(client, path):
    """A page without its tags."""
    return " ".join(re.sub("<[^>]*>", "", (await client.get(path)).text).split())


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
    monkeypatch.setattr("tablee.tables.live.service.MAX_TABLES", 1)
    node = await start_node(rate_limits=True)
    ada, ben = await node.guest("Ada"), await node.guest("Ben")
    await seek(ada)
    found = (await seek(ben))["table"]
    assert (await seek(ada, preset="boxed"))["table"] == found is not None
    again = await ada.request("PUT", "/api/match", {"game": "lost-cities"})
    assert refusal(again) == (409, "too-many-tables")


async def test_lifting_the_limits_lifts_that_of_quick_match(sqlite_node, monkeypatch):
    monkeypatch.setattr("tablee.tables.live.service.MAX_TABLES", 0)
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
    monkeypatch.setattr("tablee.community.matchmaking.challenges.MAX_UNANSWERED", 2)
    monkeypatch.setattr("tablee.tables.live.service.MAX_TABLES", 2)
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


@pytest.mark.parametrize("kind", ["challenge", "rematch"])
@pytest.mark.parametrize(("blocker", "reason"), [(0, "cancelled"), (1, "declined")])
async def test_a_block_ends_an_invitation_and_a_mute_does_not(node, kind, blocker, reason):
    ada, ben, cy = [await node.guest(name) for name in ("Ada", "Ben", "Cy")]
    playing = await game_between(ada, ben)
    if kind == "rematch":
        await ada.do(await beat(ada, ben), "rematch")
    else:
        succeeded(await challenge(ada, ben))
    (invitation,) = (await read(ben, "/api/challenges"))["challenges"]
    unrelated = succeeded(await challenge(cy, ben))
    one, other = (ben, ada) if blocker else (ada, ben)

    await relate(one, "mute", other)
    assert (await ada.see(invitation))["status"] == "waiting"
    await relate(one, "block", other)
    assert ids((await read(ben, "/api/challenges"))["challenges"]) == [unrelated["id"]]
    assert (await ada.see(invitation))["aborted"] == reason
    assert (await ada.see(playing))["status"] == "playing"


async def test_a_host_who_blocks_a_guest_keeps_the_table_for_the_others(sqlite_node):
    ada, ben, cy = [await sqlite_node.guest(name) for name in ("Ada", "Ben", "Cy")]
    table = await ada.create("time-splicers", ["me", "open", "open", "open"])
    for player in ben, cy:
        await player.do(table, "join")
    await relate(ada, "block", ben)
    seen = await ada.see(table)
    assert seen["status"] == "waiting"
    assert [seat["name"] for seat in seen["seats"]] == ["Ada", None, "Cy", None]


async def test_a_challenger_chooses_whether_the_game_is_listed(node):
    ada, ben, cy = [await node.guest(name) for name in ("Ada", "Ben", "Cy")]
    await ben.do(succeeded(await challenge(ada, ben)), "join")
    listed = succeeded(await challenge(ada, ben, public=True))
    for_anyone = await cy.create(public=True)
    room = await lobby_when(cy, lambda room: for_anyone["id"] in ids(room["open"]))
    assert (ids(room["open"]), room["playing"]) == ([for_anyone["id"]], [])
    await ben.do(listed, "join")
    room = await lobby_when(cy, lambda room: room["playing"])
    assert ids(room["playing"]) == [listed["id"]]


async def test_a_profile_shows_only_listed_games_that_the_player_is_still_in(node, clock):
    ada, ben, cy = [await node.guest(name) for name in ("Ada", "Ben", "Cy")]
    older = await game_between(ada, ben, public=True)
    unlisted = await game_between(ada, ben)
    await ada.create(public=True)
    await beat(ada, ben, public=True)
    await game_between(ben, cy, public=True)
    await ada.do(await game_between(ada, ben, cy, public=True), "resign")
    clock.advance(1)
    newer = await game_between(ada, cy, public=True)
    for reader in ada, node.nobody:
        profile = await read(reader, f"/api/players/{ada.id}")
        assert ids(profile["playing"]) == [newer["id"], older["id"]]
    page = (await node.nobody.get(f"/players/{ada.id}")).text
    assert (f'href="/t/{older["id"]}"' in page, unlisted["id"] in page) == (True, False)


@pytest.mark.parametrize(
    ("way", "left", "cause", "words"),
    [
        ("resign", "resign", None, "Ada resigned"),
        ("flag", "time", None, "Ada ran out of time"),
        ("claim", "time", "claim", "Ada did not come back"),
        ("ban", "resign", "ban", "Ada was banned"),
        ("deletion", "resign", "deletion", "A player deleted their account"),
    ],
)
async def test_the_history_says_who_left_and_why(sqlite_node, clock, way, left, cause, words):
    ada, ben = await sqlite_node.guest("Ada"), await sqlite_node.guest("Ben")
    table = await game_between(ada, ben, pace=RAPID)
    if way == "resign":
        await ada.do(table, "resign")
    elif way == "flag":
        clock.advance(2 * RAPID["bank"])
    elif way == "claim":
        clock.advance(ABSENCE)
        await ben.do(table, "claim")
    elif way == "ban":
        await operator(sqlite_node).ban(ada.id)
    else:
        succeeded(await ada.post("/api/me/deletion", {}))
    await seen_when(ben, table, lambda seen: seen["status"] == "over")

    (game,) = (await read(ben, f"/api/players/{ben.id}/games"))["games"]
    assert [(seat["left"], seat["cause"]) for seat in game["seats"]] == [
        (left, cause),
        (None, None),
    ]
    assert f"Lost Cities {words} just now" in await words_of(ben, f"/players/{ben.id}")


async def test_a_reader_who_falls_behind_is_told_to_read_everything():
    stream = Stream()
    await stream.take()
    for number in range(10 * MAX_PENDING):
        stream.put(StreamEvent("turn", str(number)))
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
