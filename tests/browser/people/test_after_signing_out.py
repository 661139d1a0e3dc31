"""Playing as a guest from a page that has no name box, and the links that an account is given."""

from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from tests.support.pages.browser import call, register


@pytest.mark.parametrize("way", ["signed out", "name taken"])
def test_the_lobby_finds_a_name_for_a_visitor(visit, way):
    page, account = visit(None), f"Maëlle {way}"
    register(page, account)
    page.goto("/account")
    if way == "signed out":
        page.get_by_role("button", name="Sign out", exact=True).click()
        page.wait_for_url("**/")
    else:
        page.tolerated.append("409")
        page.evaluate("(name) => localStorage.setItem('tablee.name', `\"${name}\"`)", account)
        page.context.clear_cookies()
    host = visit(None, name=f"Host {way}")
    table = call(
        host, "/api/tables", {"game": "lost-cities", "seats": ["me", "open"], "public": True}
    )
    page.goto("/lobby")
    page.locator(f"[data-join='{table['id']}']").click()
    page.wait_for_url(f"**/t/{table['id']}")
    assert call(page, "/api/me")["name"] not in ("", account)


def test_an_accounts_links_start_with_the_public_address(visit, start_server):
    page = visit("/account", url=start_server(public_url="http://games.example.org").url)
    page.locator("#register [name=name]").fill("Ada")
    page.locator("#register [name=password]").fill("a long enough secret")
    page.get_by_role("button", name="Create my account").click()
    file = page.get_by_role("link", name="Save it as a file").get_attribute("href")
    assert ",http://games.example.org/sign-in#recover\n" in unquote(file)
    page.get_by_role("button", name="Done").click()
    page.get_by_label("Name of the bot").fill("Adabot")
    page.get_by_role("button", name="Create", exact=True).click()
    expect(page.get_by_role("dialog")).to_contain_text("tablee connect http://games.example.org ")
