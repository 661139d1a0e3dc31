"""Cookies, the way back after signing in, and what is left to a banned player."""

import html
import re

import pytest

from tests.support.servers.community import PASSWORD, accounts, operator, sign_in
from tests.support.servers.cookies import LONGEST, cookies_in
from tests.support.servers.site import refusal, succeeded

PAGE = {"Accept": "text/html"}


@pytest.mark.parametrize("path", ["/", "/leaderboard", "/account", "/nowhere"])
async def test_every_page_renews_the_cookies_even_when_it_has_not_changed(sqlite_node, path):
    ada = await sqlite_node.guest("Ada")
    sent = {"tablee": ada.token, "lang": "fr", "theme": "dark", "motion": "reduce"}
    headers = PAGE | {"Cookie": "; ".join(map("=".join, sent.items()))}
    first = await sqlite_node.nobody.get(path, headers=headers)
    headers["If-None-Match"] = first.headers["etag"]
    again = await sqlite_node.nobody.get(path, headers=headers)
    assert again.status_code == (404 if path == "/nowhere" else 304)
    for jar in map(cookies_in, (first, again)):
        assert {name: jar[name].value for name in jar} == sent
        assert {cookie["max-age"] for cookie in jar.values()} == {LONGEST}
        assert [name for name in jar if jar[name]["httponly"]] == ["tablee"]
    assert "private" in again.headers["cache-control"]


async def test_only_a_living_token_from_a_cookie_is_renewed(sqlite_node):
    nobody = sqlite_node.nobody
    ada, ben = await sqlite_node.guest("Ada"), await sqlite_node.guest("Ben")
    cookie = {"Cookie": f"tablee={ada.token}"}
    assert not cookies_in(await ben.get("/"))
    assert not cookies_in(await nobody.get("/parts/quick-match", headers=cookie))
    assert not cookies_in(await nobody.get("/", headers=cookie | {"Sec-Fetch-Dest": "empty"}))
    assert not cookies_in(await nobody.get("/", headers={"Cookie": "lang=xx; theme=<b>"}))
    succeeded(await ada.request("DELETE", "/api/sessions"))
    assert not cookies_in(await nobody.get("/", headers=cookie))
    assert not cookies_in(await ben.get("/", headers=cookie))


@pytest.mark.parametrize(
    ("headers", "secure"),
    [
        ({"Host": "games.example.org", "Sec-Fetch-Dest": "document"}, True),
        ({"Host": "games.example.org"}, False),
        ({"Host": "localhost:8000", "Sec-Fetch-Dest": "document"}, False),
    ],
)
async def test_a_cookie_stays_secure_behind_a_tunnel(sqlite_node, headers, secure):
    ada = await sqlite_node.guest("Ada")
    page = await sqlite_node.nobody.get("/", headers=headers | {"Cookie": f"tablee={ada.token}"})
    assert bool(cookies_in(page)["tablee"]["secure"]) == secure


async def test_the_server_sets_a_preference_if_it_is_one(sqlite_node):
    def choose(**choice):
        return sqlite_node.nobody.request("PUT", "/preferences", choice)

    theme = cookies_in(await choose(theme="dark"))["theme"]
    assert (theme.value, theme["max-age"]) == ("dark", LONGEST)
    for bad in {"theme": "pink"}, {"tablee": "token"}, {"lang": 1}:
        answer = await choose(**bad)
        assert refusal(answer) == (422, "malformed")
        assert not cookies_in(answer)


async def test_signing_in_leads_on_to_this_site_only(sqlite_node):
    async def leads_to(path, wanted):
        page = await sqlite_node.nobody.get(path, params={"next": wanted})
        return html.unescape(re.search(r'data-next="([^"]*)"', page.text)[1])

    foreign = ["https://x.invalid", "//x.invalid", "/\\x.invalid", "/\t/x.invalid", "javascript:1"]
    for path in "/sign-in", "/account":
        for own in "/t/abc", '/leaderboard?name="<b>&x=é':
            assert await leads_to(path, own) == own
        for wanted in *foreign, " /t/abc", "t/abc", "/t/abc\n":
            assert await leads_to(path, wanted) == ""


async def test_a_banned_player_can_sign_in_to_their_data_and_to_nothing_else(node):
    await accounts(node, "<b>Ben")
    await operator(node).ban("<b>Ben")
    assert not cookies_in(await sign_in(node, "<b>Ben", "wrong horse"))
    refused = await sign_in(node, "<b>Ben")
    assert refusal(refused) == (403, "banned")
    cookie = {"Cookie": f"tablee={cookies_in(refused)['tablee'].value}"}

    lobby = await node.nobody.get("/lobby", headers=cookie | PAGE)
    assert lobby.status_code == 403 and "Download or delete my data" in lobby.text
    page = await node.nobody.get("/account", headers=cookie)
    assert page.status_code == 200 and "has banned <bdi>&lt;b&gt;Ben</bdi>" in page.text
    assert refusal(await node.nobody.get("/api/tables", headers=cookie)) == (403, "banned")
    assert succeeded(await node.nobody.get("/api/me/export", headers=cookie))["games"] == []
    succeeded(await node.nobody.post("/api/me/deletion", {"password": PASSWORD}, headers=cookie))
    assert (await sign_in(node, "<b>Ben")).status_code == 401
