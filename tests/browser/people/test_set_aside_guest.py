"""Going back to the guest that a browser was before a sign-in."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.pages.browser import (
    PHONE,
    assert_accessible,
    call,
    overflows_sideways,
    register,
    sit_down_together,
)
from tests.support.servers.community import PASSWORD


def test_a_guest_who_signed_in_goes_back_to_their_games_and_forgets_another(visit):
    register(visit(None), "Returning Ben")
    page = visit(None, viewport=PHONE)
    for name in "Cy", "Ada":
        call(page, "/api/guests", {"name": name})
        call(page, "/api/tables", {"game": "lost-cities", "seats": ["me", "open"]})
    page.goto("/sign-in?next=/account")
    page.locator("#sign-in [name=name]").fill("Returning Ben")
    page.locator("#sign-in [name=password]").fill(PASSWORD)
    page.locator("#sign-in button").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Returning Ben")
    assert_accessible(page)
    assert not overflows_sideways(page)

    cy, ada = (page.get_by_role("group", name=f"the guest {name}") for name in ("Cy", "Ada"))
    cy.get_by_role("button", name="Forget this guest").click()
    with page.expect_event("load"):
        page.get_by_role("button", name="Forget for good").click()
    expect(cy).to_have_count(0)
    ada.get_by_role("button", name="Continue as this guest").click()
    page.wait_for_url("**/")
    assert call(page, "/api/me")["name"] == "Ada"


@pytest.mark.parametrize("where", ["the table", "signed out"])
def test_any_page_leads_a_guest_set_aside_back_to_their_game(visit, where):
    name = f"Owner {where}"
    register(visit(None), name)
    page, _rival = sit_down_together(visit)
    table = page.url
    page.set_viewport_size(PHONE)
    page.goto("/sign-in")
    expect(page.get_by_text("unfinished games stay with the guest Ada")).to_be_visible()
    call(page, "/api/sessions", {"name": name, "password": PASSWORD})
    if where == "signed out":
        page.context.clear_cookies(name="tablee")
    page.goto("/")
    expect(page.locator("#call")).to_contain_text("has an unfinished game")
    assert_accessible(page)
    page.locator("#call").get_by_role("button", name="Close").click()
    if where == "the table":
        page.goto(table)
        expect(page.locator("#notices")).to_contain_text("You have a seat here as the guest")
    else:
        page.get_by_role("button", name="Waiting for you").click()
    with page.expect_event("load"):
        page.get_by_role("button", name=re.compile("Continue as .?Ada")).click()
    assert page.url == table
    assert call(page, "/api/me")["name"] == "Ada"
