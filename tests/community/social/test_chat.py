"""Chat at a table: who may read and write, muting, blocking and floods."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from tablee.community.social import chat
from tablee.community.social.visibility.chat import LAST_WORDS_SECONDS
from tests.support.servers.community import operator, read, relate
from tests.support.servers.people import events_so_far, following
from tests.support.servers.site import refusal, succeeded
from tests.support.servers.tables import sit_down


async def texts(reader, table, language="en"):
    answer = await reader.get(
        f"/api/tables/{table['id']}/chat", headers={"Accept-Language": language}
    )
    return [line["text"] for line in succeeded(answer)["lines"]]


async def test_phrases_are_translated_and_typed_text_stays_text(node):
    table, ada, ben = await sit_down(node)
    await ada.do(table, "chat", phrase="thanks")
    await ben.do(table, "chat", text=" <b>{n}</b>\0\n李雷\u202e ")
    assert await texts(ben, table) == ["Thanks!", "<b>{n}</b> 李雷"]
    assert (await texts(ben, table, "fr"))[0].startswith("Merci")
    for bad in {}, {"text": "\0"}, {"text": "a" * 301}, {"text": "a", "phrase": "hello"}:
        assert refusal(await ada.attempt(table, "chat", **bad)) == (422, "bad-message")


async def test_lines_sent_at_once_all_arrive(node):
    table, ada, ben = await sit_down(node)
    await asyncio.gather(*(ada.do(table, "chat", text=letter) for letter in "abcdef"))
    assert sorted(await texts(ben, table)) == list("abcdef")


async def test_spectators_write_only_once_the_game_is_over(sqlite_node):
    table, ada, _ben = await sit_down(sqlite_node)
    cy = await sqlite_node.guest("Cy")
    assert refusal(await cy.attempt(table, "chat", text="Play the red one")) == (403, "spectator")
    assert not (await read(cy, f"/api/tables/{table['id']}/chat"))["can_write"]
    await ada.do(table, "resign")
    await cy.do(table, "chat", text="Pity")
    assert await texts(ada, table) == ["Pity"]


async def test_muting_and_blocking_hide_lines_from_that_reader_only(node):
    table, ada, ben = await sit_down(node)
    await ben.do(table, "chat", text="Boo")
    for kind, seen in ("mute", []), ("block", []), ("none", ["Boo"]):
        await relate(ada, kind, ben)
        assert await texts(ada, table) == seen
        assert await texts(ben, table) == await texts(node.nobody, table) == ["Boo"]


async def test_a_flood_is_throttled(start_node):
    table, ada, ben = await sit_down(await start_node(rate_limits=True))
    statuses = [(await ada.attempt(table, "chat", phrase="hello")).status_code for _ in range(11)]
    assert statuses == [200] * 10 + [429]
    await ben.do(table, "chat", phrase="hello")


async def test_a_report_quotes_the_chat_and_a_ban_settles_it(node):
    table, ada, ben = await sit_down(node)
    await ben.do(table, "chat", text="Boo")
    await ada.do(table, "chat", text="Stop it")
    await relate(ada, "mute", ben)
    complaint = {"player": ben.id, "table": table["id"], "reason": "abuse", "details": "a\0\x1bb"}
    succeeded(await ada.post("/api/reports", complaint))
    (report,) = await operator(node).reports(handled_too=False)
    assert (report.player.name, report.chat, report.details) == ("Ben", ["Boo"], "a b")

    await operator(node).ban("ben")
    assert await operator(node).reports(handled_too=False) == []
    assert await texts(ada, table) == ["Stop it"]


async def test_a_finished_games_chat_is_for_those_who_sat_or_spoke(node):
    table, ada, ben = await sit_down(node, public=True)
    cy, latecomer = await node.guest("Cy"), await node.guest("Latecomer")
    await ada.do(table, "chat", text="My number is 12")
    assert await texts(cy, table) == ["My number is 12"]
    await ada.do(table, "resign")
    assert await texts(cy, table) == await texts(node.nobody, table) == []
    await cy.do(table, "chat", text="Pity")
    node.clock.advance(LAST_WORDS_SECONDS)
    assert refusal(await latecomer.attempt(table, "chat", text="Let me in")) == (403, "spectator")
    closed = await read(latecomer, f"/api/tables/{table['id']}/chat")
    assert (closed["lines"], closed["can_read"], closed["can_write"]) == ([], False, False)
    succeeded(
        await latecomer.post(
            "/api/reports", {"player": ada.id, "table": table["id"], "reason": "abuse"}
        )
    )
    assert [report.chat for report in await operator(node).reports(handled_too=False)] == [[]]
    await cy.do(table, "chat", text="Bye")
    assert await texts(cy, table) == ["Pity", "Bye"]
    for member in ada, ben:
        assert await texts(member, table) == ["My number is 12", "Pity", "Bye"]


async def test_a_latecomer_gains_no_earlier_line_by_speaking_or_reporting(node):
    table, ada, _ben = await sit_down(node)
    await ada.do(table, "chat", text="My phone is 123")
    await ada.do(table, "resign")
    cy = await node.guest("Cy")

    async def report(**where):
        node.clock.advance(1)
        succeeded(await cy.post("/api/reports", {"player": ada.id, "reason": "abuse"} | where))

    await report(table=table["id"])
    await cy.do(table, "chat", phrase="hello")
    await ada.do(table, "chat", text="Go away")
    await report(table=table["id"])
    await report()
    assert await texts(cy, table) == ["Hello!", "Go away"]
    quotes = [each.chat for each in await operator(node).reports(handled_too=False)]
    assert quotes == [[], ["Go away"], ["Go away"]]


async def test_a_line_on_its_way_does_not_reach_someone_who_speaks_after_it(sqlite_node):
    table, ada, _ben = await sit_down(sqlite_node)
    await ada.do(table, "resign")
    cy, db = await sqlite_node.guest("Cy"), sqlite_node.site.db

    def both_speak(connection):
        for speaker, text in (ada, "My phone is 123"), (cy, "Hello"):
            words = chat.ChatMessage(text)
            chat.say(db, connection, table["id"], speaker.id, words, sqlite_node.clock.now())

    async with following(cy, f"lines:{table['id']}") as stream:
        await db.write(both_speak)
        assert await heard_until(stream, "Hello") == []


async def test_a_block_silences_both_ways_and_a_mute_one_way(sqlite_node):
    table, ada, ben = await sit_down(sqlite_node)
    topic = f"lines:{table['id']}"
    async with following(ada, topic) as hers, following(ben, topic) as his:
        for kind, he_hears in ("mute", ["mute?"]), ("block", []):
            await relate(ada, kind, ben)
            await ada.do(table, "chat", text=f"{kind}?")
            await ben.do(table, "chat", text=f"{kind}!")
            await ada.do(table, "chat", text="Last")
            assert await heard_until(hers, "Last") == [f"{kind}?"]
            assert await heard_until(his, f"{kind}!") == he_hears
            await events_so_far(his)
    assert await texts(ada, table) == ["mute?", "Last", "block?", "Last"]
    assert await texts(ben, table) == ["mute!", "block!"]


async def heard_until(stream, last):
    heard = []
    while (text := (await stream.receive())["line"]["text"]) != last:
        heard.append(text)
    return heard


async def test_a_line_is_read_once_however_many_follow_it(sqlite_node, monkeypatch):
    table, ada, _ben = await sit_down(sqlite_node)
    french = await sqlite_node.guest("Cléo")
    french.headers["Accept-Language"] = "fr"
    readings, line_at = [], chat.line_at
    monkeypatch.setattr(chat, "line_at", lambda *where: readings.append(where) or line_at(*where))
    async with AsyncExitStack() as stack:
        *crowd, hers, program = [
            await stack.enter_async_context(following(client, f"{kind}:{table['id']}"))
            for client, kind in [
                *[(sqlite_node.nobody, "lines")] * 20,
                (french, "lines"),
                (sqlite_node.nobody, "chat"),
            ]
        ]
        await ada.do(table, "chat", phrase="thanks")
        (line,) = (await read(ada, f"/api/tables/{table['id']}/chat"))["lines"]
        for stream in crowd:
            assert await stream.receive() == {"type": "line", "table": table["id"], "line": line}
        assert (await hers.receive())["line"]["text"].startswith("Merci")
        assert await program.receive() == {"type": "chat", "table": table["id"]}
    assert len(readings) == 1


@pytest.mark.parametrize(("act", "speakers"), [("ban", []), ("erase", []), ("rename", ["Polite"])])
async def test_open_pages_read_the_chat_again_when_old_lines_change(sqlite_node, act, speakers):
    table, ada, ben = await sit_down(sqlite_node)
    await ada.do(table, "resign")
    await ben.do(table, "chat", text="Boo")
    async with following(ada, f"lines:{table['id']}") as stream:
        match act:
            case "ban":
                await operator(sqlite_node).ban(ben.id)
            case "erase":
                await sqlite_node.site.community.delete_player(ben.id)
            case "rename":
                await operator(sqlite_node).rename(ben.id, "Polite")
        assert await stream.receive() == {"type": "chat", "table": table["id"]}
    lines = (await read(ada, f"/api/tables/{table['id']}/chat"))["lines"]
    assert [line["player"]["name"] for line in lines] == speakers
