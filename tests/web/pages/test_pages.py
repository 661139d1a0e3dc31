"""The site's pages as the server sends them: languages, errors and replays."""

import gzip

import pytest
from starlette.requests import Request

from tablee.web.pages.frames import recap_length
from tablee.web.shell.language import language_of
from tests.support.games.records import reference_record
from tests.support.servers.site import refusal, succeeded

HTML = {"Accept": "text/html"}


@pytest.mark.parametrize(
    ("header", "cookie", "language"),
    [
        ("", "", "en"),
        ("fr-CA,fr;q=0.9,en;q=0.8", "", "fr"),
        ("de-DE, FR ; q=0.7, en;q=0.3", "", "fr"),
        ("fr;q=0.2,en-US;q=0.5", "", "en"),
        ("fr;q=0", "", "en"),
        ("fr;q=much,,;", "", "en"),
        ("fr", "lang=en", "en"),
        ("fr", "lang=xx", "fr"),
    ],
)
def test_language(header, cookie, language):
    headers = [(b"accept-language", header.encode()), (b"cookie", cookie.encode())]
    assert language_of(Request({"type": "http", "headers": headers})) == language


async def test_files_are_compressed_and_need_not_be_sent_again(sqlite_node):
    first = await sqlite_node.nobody.get("/static/js/dom.js")
    assert first.headers["content-type"] == "text/javascript; charset=utf-8"
    assert int(first.headers["content-length"]) == len(gzip.compress(first.content, 6))
    again = {"If-None-Match": first.headers["etag"]}
    assert (await sqlite_node.nobody.get("/static/js/dom.js", headers=again)).status_code == 304


async def test_a_wrong_address_gets_a_page_in_the_readers_language(sqlite_node):
    french = HTML | {"Accept-Language": "fr"}
    for path in (
        "/t/nowhere",
        "/t/nowhere/replay",
        "/games/chess/rules",
        "/games/lost-cities/credits",
        "/static/%2e%2e/routes.py",
        "/messages/xx.js",
    ):
        page = await sqlite_node.nobody.get(path, headers=french)
        assert (page.status_code, "Rien sur cette table" in page.text) == (404, True), path


async def test_a_tables_page_does_not_depend_on_the_deal(sqlite_node):
    ada = await sqlite_node.guest("Ada")
    pages = set()
    for _deal in range(2):
        table = await ada.create(seats=["me", "bot:easy"])
        pages.add((await ada.get(f"/t/{table['id']}")).text.replace(table["id"], "ID"))
    assert len(pages) == 1


async def test_no_replay_before_the_end(sqlite_node):
    ada = await sqlite_node.guest("Ada")
    table = await ada.create(seats=["me", "bot:easy"])
    assert refusal(await ada.get(f"/parts/film/{table['id']}?seat=1")) == (409, "not-over")
    page = await ada.get(f"/t/{table['id']}/replay")
    assert page.headers["location"] == f"/t/{table['id']}"


def test_a_very_long_game_comes_in_short_stretches():
    assert [recap_length(moves) for moves in (0, 100, 4_000, 50_000)] == [32, 32, 4, 1]


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        ([" Zoé ", None, "Cy"], ["Zoé", None]),
        ([7, "x" * 31], [None, None]),
        ({"0": "A"}, [None, None]),
    ],
)
async def test_a_records_names_never_keep_it_from_opening(sqlite_node, names, shown):
    ada = await sqlite_node.guest("Ada")
    record = reference_record("lost-cities-default") | {"names": names}
    table = succeeded(await ada.post("/api/records", record))
    assert [seat["nickname"] for seat in table["seats"]] == shown
    saved = succeeded(await ada.get(f"/api/tables/{table['id']}/record?names=true"))
    assert saved["names"] == shown
