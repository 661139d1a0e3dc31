import asyncio

from tests.support.community import operator, read, relate
from tests.support.site import refusal, succeeded
from tests.support.tables import sit_down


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
    assert await texts(node.nobody, table) == ["Stop it"]
