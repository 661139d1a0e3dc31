"""A guest keeps their games when another player takes over their browser."""

import re

import pytest

from tablee.web.shell.cookies import GUESTS_COOKIE, MAX_GUESTS
from tests.support.servers.community import (
    PASSWORD,
    beat,
    client_for,
    game_between,
    operator,
    read,
    register,
)
from tests.support.servers.cookies import LONGEST, cookies_in
from tests.support.servers.site import Client, refusal, succeeded
from tests.support.servers.sweeping import days_pass


class Browser(Client):
    """Someone who keeps cookies, and sends no bearer token."""

    def __init__(self, node):
        super().__init__(node.http)
        self.jar = {}

    async def request(self, method, path, body=None, headers=None, **details):
        sent = {"Cookie": "; ".join(map("=".join, self.jar.items()))} | (headers or {})
        response = await super().request(method, path, body, sent, **details)
        for name, cookie in cookies_in(response).items():
            self.jar[name] = cookie.value
            if cookie["max-age"] == "0":
                del self.jar[name]
        return response

    async def guest_with_a_table(self, name):
        guest = await self.guest(name)
        await self.create()
        return guest

    async def sign_in(self, account):
        return await self.post("/api/sessions", {"name": account.name, "password": PASSWORD})

    async def offered(self, path="/account"):
        page = (await self.get(path)).text
        return re.findall(r"still holds the games of the guest <bdi>(.*?)</bdi>", page)

    async def resume(self, guest, **details):
        return await self.post(f"/parts/guests/{guest.id}", **details)

    async def forget(self, guest):
        return await self.request("DELETE", f"/parts/guests/{guest.id}")


async def signed_in_over_a_guest(node):
    browser, account = Browser(node), await register(node.nobody, "Ben")
    guest = await browser.guest_with_a_table("Ada")
    succeeded(await browser.sign_in(account))
    return browser, guest, account


@pytest.mark.parametrize("way", ["password", "recovery", "code", "banned", "new guest"])
async def test_a_guest_comes_back_to_a_running_game_however_they_were_displaced(sqlite_node, way):
    node, browser = sqlite_node, Browser(sqlite_node)
    ben, rival = await register(node.nobody, "Ben"), await node.guest("Rival")
    ada = await browser.guest("Ada")
    table = await game_between(browser, rival)
    if way == "password":
        await browser.sign_in(ben)
    elif way == "recovery":
        recovery = {"name": "Ben", "code": ben.recovery_code, "password": PASSWORD}
        await browser.post("/api/recoveries", recovery)
    elif way == "code":
        code = succeeded(await rival.post("/api/me/transfer"))["code"]
        await browser.post("/api/transfers", {"code": code})
    elif way == "banned":
        await operator(node).ban(ben.id)
        await browser.sign_in(ben)
    else:
        await browser.guest("Cy")
    assert browser.jar["tablee"] != ada.token
    assert await browser.offered() == ["Ada"]

    assert succeeded(await browser.resume(ada))["name"] == "Ada"
    assert (await browser.move(table))["ply"] == table["ply"] + 1
    assert await browser.offered() == (["Rival"] if way == "code" else [])


async def test_continuing_as_the_guest_ends_this_session_of_the_account_only(node):
    browser, ada, ben = await signed_in_over_a_guest(node)
    assert await browser.offered("/sign-in") == ["Ada"]
    here = Client(node.http, browser.jar["tablee"])
    succeeded(await browser.resume(ada))
    assert browser.jar == {"tablee": ada.token}
    assert refusal(await here.get("/api/me")) == (401, "unauthenticated")
    assert (await read(ben, "/api/me"))["name"] == "Ben"


async def test_a_guest_is_still_offered_after_signing_out_and_years_of_sweeping(sqlite_node):
    browser, ben = Browser(sqlite_node), await register(sqlite_node.nobody, "Ben")
    ada = await browser.guest("Ada")
    table = await beat(browser, ben)
    await browser.sign_in(ben)
    succeeded(await browser.request("DELETE", "/api/sessions"))
    await days_pass(sqlite_node, 3650)
    assert await browser.offered("/sign-in") == ["Ada"]
    succeeded(await browser.resume(ada))
    assert [game["id"] for game in (await read(browser, "/api/me/export"))["games"]] == [
        table["id"]
    ]


async def test_only_a_guest_with_something_to_lose_is_set_aside(sqlite_node):
    browser, ben = Browser(sqlite_node), await register(sqlite_node.nobody, "Ben")
    await browser.guest("Idle")
    await browser.guest_with_a_table("Ada")
    assert set(browser.jar) == {"tablee"}
    await register(browser, "Ada")
    assert set(browser.jar) == {"tablee"}
    await browser.sign_in(ben)
    assert set(browser.jar) == {"tablee"}

    await browser.guest("Fan")
    succeeded(await browser.request("PUT", f"/api/players/{ben.id}/relation", {"kind": "mute"}))
    await browser.sign_in(ben)
    assert await browser.offered() == ["Fan"]


async def test_a_browser_holds_its_latest_guests_each_once(sqlite_node):
    browser = Browser(sqlite_node)
    guests = [await browser.guest_with_a_table(f"Guest {n}") for n in range(MAX_GUESTS + 2)]
    names = [guest.name for guest in reversed(guests)]
    assert await browser.offered() == names[1:-1]
    code = succeeded(await guests[1].post("/api/me/transfer"))["code"]
    succeeded(await browser.post("/api/transfers", {"code": code}))
    assert await browser.offered() == names[:-2]


async def test_forgetting_ends_the_token_and_leaves_the_guests_other_devices(sqlite_node):
    browser, ada, _ben = await signed_in_over_a_guest(sqlite_node)
    code = succeeded(await ada.post("/api/me/transfer"))["code"]
    phone = client_for(ada, succeeded(await ada.post("/api/transfers", {"code": code})))
    succeeded(await browser.forget(ada))
    assert set(browser.jar) == {"tablee"}
    assert refusal(await ada.get("/api/me")) == (401, "unauthenticated")
    assert [(await read(each, "/api/me"))["name"] for each in (phone, browser)] == ["Ada", "Ben"]


async def test_pages_renew_the_cookie_until_its_token_has_ended(sqlite_node):
    browser, ada, _ben = await signed_in_over_a_guest(sqlite_node)
    tunnel = {"Host": "games.example.org", "Sec-Fetch-Dest": "document"}
    for path in "/", "/account":
        page = await browser.get(path, headers=tunnel)
        cookie = cookies_in(page)[GUESTS_COOKIE]
        assert (cookie.value, cookie["max-age"]) == (ada.token, LONGEST)
        assert cookie["httponly"]
        assert cookie["secure"]
        assert ada.token not in page.text
    await register(ada, "Ada")
    assert await browser.offered() == []
    assert set(browser.jar) == {"tablee"}


async def test_a_banned_guest_is_kept_but_offered_only_once_the_ban_is_lifted(sqlite_node):
    browser, ada, _ben = await signed_in_over_a_guest(sqlite_node)
    await operator(sqlite_node).ban(ada.id)
    assert await browser.offered() == []
    assert refusal(await browser.resume(ada)) == (404, "no-such-guest")
    await operator(sqlite_node).unban(ada.id)
    assert await browser.offered() == ["Ada"]


async def test_only_the_browser_that_holds_a_guest_can_continue_or_forget(sqlite_node):
    browser, ada, ben = await signed_in_over_a_guest(sqlite_node)
    other = Browser(sqlite_node)
    other.jar[GUESTS_COOKIE] = f"{ada.id}..<b>.{ben.token}"
    for player in ada, ben:
        assert refusal(await other.resume(player)) == (404, "no-such-guest")
        assert refusal(await other.forget(player)) == (404, "no-such-guest")
    foreign = await browser.resume(ada, headers={"Origin": "https://elsewhere.example"})
    assert foreign.status_code == 403
    assert await browser.offered() == ["Ada"]


async def test_a_caller_with_a_bearer_token_sets_nobody_aside(sqlite_node):
    browser, ben = Browser(sqlite_node), await register(sqlite_node.nobody, "Ben")
    await browser.guest_with_a_table("Ada")
    succeeded(await browser.post("/api/guests", {"name": "Cy"}, headers=ben.headers))
    assert set(browser.jar) == {"tablee"}


async def test_the_inbox_lists_the_games_of_a_guest_set_aside_until_they_end(sqlite_node):
    browser, rival = Browser(sqlite_node), await sqlite_node.guest("Rival")
    ben, ada = await register(sqlite_node.nobody, "Ben"), await browser.guest("Ada")
    warning = "unfinished games stay with the guest <bdi>Ada</bdi>"
    assert warning not in (await browser.get("/sign-in")).text
    table = await game_between(browser, rival)
    assert warning in (await browser.get("/sign-in")).text

    async def listed():
        guests = (await read(browser, "/parts/inbox"))["set_aside"]
        return [(guest["id"], guest["name"], guest["tables"]) for guest in guests]

    assert await listed() == []
    await browser.sign_in(ben)
    assert await listed() == [(ada.id, "Ada", [table["id"]])]
    assert ada.token not in (await browser.get("/parts/inbox")).text
    assert (await read(ben, "/parts/inbox"))["set_aside"] == []
    del browser.jar["tablee"]
    assert await listed() == [(ada.id, "Ada", [table["id"]])]
    succeeded(await rival.post(f"/api/tables/{table['id']}/resign"))
    assert await listed() == []


async def test_the_inbox_does_not_offer_a_banned_guest(sqlite_node):
    browser, ada, _ben = await signed_in_over_a_guest(sqlite_node)
    assert len((await read(browser, "/parts/inbox"))["set_aside"]) == 1
    await operator(sqlite_node).ban(ada.id)
    assert (await read(browser, "/parts/inbox"))["set_aside"] == []
