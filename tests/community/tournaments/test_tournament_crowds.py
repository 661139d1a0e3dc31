"""What a tournament costs when many follow it. Work is counted, never timed."""

import asyncio
import gzip
from collections import Counter

from tablee.community.social.streams import tournament_changed
from tablee.community.tournaments import notifier, rounds, store
from tablee.web.community.tournaments import caching, pages
from tests.support.servers.community import operator
from tests.support.servers.tournaments import evening
from tests.support.waiting import eventually


def counting(monkeypatch, calls, owner, name):
    work = getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *a, **k: calls.update([name]) or work(*a, **k))


async def test_readers_share_one_read_and_one_drawing(sqlite_node, monkeypatch):
    club = await evening(sqlite_node, 12)
    await club.settle((await club.games())[0])
    tournaments = sqlite_node.site.community.tournaments
    await tournaments.director.advance(club.id)
    tournaments._cache.clear()
    calls, path = Counter(), f"/parts/tournaments/{club.id}"
    counting(monkeypatch, calls, store, "find_entrants")
    counting(monkeypatch, calls, caching.SharedHtml, "of")
    parts = await asyncio.gather(*(player.get(path) for player in club.players.values()))
    parts.append(await sqlite_node.nobody.get(path))
    assert calls == {"find_entrants": 1, "of": 1}
    assert sum("Go to my table" in each.text for each in parts) == 10
    assert {each.headers["content-encoding"] for each in parts} == {"gzip"}


def test_a_shared_drawing_unpacks_with_each_readers_own_lines():
    drawing = caching.SharedHtml.of("<li>Zoé</li>" * 5000)
    one, other = (drawing.between(own, b"</div>") for own in (b"<p>1st</p>", b"<p>2nd</p>"))
    assert gzip.decompress(one.gzipped) == one.plain == b"<p>1st</p>" + drawing.plain + b"</div>"
    assert one.etag != other.etag


async def test_long_lists_are_folded_while_they_are_followed(sqlite_node, monkeypatch):
    monkeypatch.setattr(pages, "LINES_SHOWN", 4)
    club = await evening(sqlite_node, 6, rounds=1)

    async def lines(reader, query=""):
        text = (await reader.get(f"/parts/tournaments/{club.id}{query}")).text
        return text.count('<td class="rank">'), text.count('class="pairing"'), "Show all" in text

    assert await lines(sqlite_node.nobody) == (4, 2, True)
    for query in "?unfolded=true", "?screen=true":
        assert await lines(sqlite_node.nobody, query) == (6, 3, False)
    assert await lines(club.organiser) == (6, 3, False)
    await club.play_out()
    assert await lines(sqlite_node.nobody) == (6, 3, False)


async def test_a_new_name_or_a_ban_shows_at_once(node):
    club = await evening(node, 3, start=False)
    renamed, banned, _other = club.players
    await operator(node).rename(renamed, "Someone else")
    await operator(node).ban(banned)
    assert {each["name"] for each in (await club.see())["standings"]} == {"Someone else", "Guest 2"}


async def test_a_burst_of_changes_is_told_at_once_and_then_once_more(sqlite_node):
    db, streams = sqlite_node.site.db, sqlite_node.site.community.streams
    topic, event = tournament_changed("burst")
    with streams.open() as stream:
        streams.follow(stream, topic)
        told = []
        stream.put = told.append
        for _change in range(100):
            db.announce(notifier.CHANNEL, "burst")
        assert told == [event]
        await eventually(lambda: told == [event, event])


async def test_pages_are_not_told_of_each_batch_of_tables(sqlite_node, monkeypatch):
    monkeypatch.setattr(rounds, "TABLES_AT_ONCE", 1)
    club, told = await evening(sqlite_node, 20, start=False), []
    sqlite_node.site.db.listen(notifier.CHANNEL, told.append)
    assert (await club.do("start"))["round"] == 1
    # The start, the pairing, and the last of the ten tables.
    assert len(told) == 3


async def test_a_round_starts_as_its_countdown_ends(sqlite_node, clock, monkeypatch):
    club = await evening(sqlite_node, 2, rounds=2, pause=10)
    await club.play_round()
    await club.until(lambda seen: seen["next_round_in"])
    await sqlite_node.site.community.tournaments.director.advance(club.id)
    # With no look for overdue tournaments, which comes only once a second.
    monkeypatch.setattr(store, "claim_overdue", lambda *_given, **_times: [])
    clock.advance(10)
    assert (await club.until(lambda seen: seen["round"] == 2))["status"] == "playing"
