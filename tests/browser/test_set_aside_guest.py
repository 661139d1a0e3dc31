"""Going back to the guest that a browser was before a sign-in."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, call, overflows_sideways, register
from tests.support.community import PASSWORD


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
