"""The deal of the day from the home page to its review, and a deal sent to a friend."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.pages.audit import inspect
from tests.support.pages.browser import (
    DESKTOP,
    PHONE,
    call,
    choose_in_menu,
    move_elsewhere,
    register,
    table_of,
    wait_for_ply,
)
from tests.support.servers.dated import go_on_a_day
from tests.support.servers.server import ServerProcess

LONG_NAME = "Marie-Hélène de la Villardière"


@pytest.fixture
def site(tmp_path):
    with ServerProcess(tmp_path, module="tests.support.servers.dated") as server:
        yield server


def play_to_the_end(page):
    while (table := table_of(page))["status"] == "playing":
        if table["legal"]:
            move_elsewhere(page)
    expect(page.locator("#ending")).to_be_visible()
    return table


@pytest.mark.parametrize(("language", "size"), [("fr", PHONE), ("en", DESKTOP)])
def test_a_day_from_the_home_page_to_a_friends_try(site, visit, language, size):
    def person(path, **more):
        return visit(path, url=site.url, locale=language, viewport=size, **more)

    def look(page, scene):
        inspect(page, f"deal-{language}-{scene}")

    ada = person("/", permissions=["clipboard-read", "clipboard-write"])
    look(ada, "home")
    ada.locator("main a[href='/daily']:visible").click()
    expect(ada.locator("#today a[href='/account?next=/daily']")).to_be_visible()
    look(ada, "guest")
    register(ada, LONG_NAME)
    ada.reload()
    ada.locator("[data-play]").click()
    wait_for_ply(ada, 0)
    expect(ada.locator("#hint")).to_be_hidden()
    own, experts = play_to_the_end(ada)["scores"]
    for control in "#review", "#save", "#send-deal", "#rematch":
        expect(ada.locator(control)).to_be_hidden()
    look(ada, "end")

    ada.locator("#to-results").click()
    expect(ada.locator("#everyone .mine")).to_contain_text(str(abs(own - experts)))
    ada.locator(".share button").click()
    expect(ada.locator("#toasts")).not_to_be_empty()
    line = ada.evaluate("navigator.clipboard.readText()")
    assert line.endswith(f" {abs(own - experts)} · {site.url}/daily")
    look(ada, "result")

    go_on_a_day(site)
    while not call(ada, "/api/daily?day=2027-01-15")["closed"]:
        ada.wait_for_timeout(50)
    ada.goto("/daily")
    look(ada, "next-day")
    ada.locator("#past a").click()
    expect(ada.locator("#today a[href$='/replay#review']")).to_be_visible()
    look(ada, "closed")
    ada.locator("[data-send-deal]").click()
    link = ada.locator(".share input").input_value()

    friend = person(link)
    expect(friend.locator("h1")).to_contain_text(LONG_NAME)
    look(friend, "invitation")
    friend.locator("#name").fill("Bo")
    friend.locator("[data-play]").click()
    wait_for_ply(friend, 0)
    score = play_to_the_end(friend)["scores"][0]
    expect(friend.locator("tablee-score-to-beat")).to_contain_text(f"{abs(own)}")
    look(friend, "friends-end")
    friend.locator("#to-results").click()
    expect(friend.locator("#deal h2")).to_contain_text(str(abs(score)))
    look(friend, "compared")
    ada.goto("/")
    ada.locator(f"a.headline[href='{urlsplit(link).path}']:visible").wait_for()
    look(ada, "told")
    ada.locator("a.headline:visible").click()
    expect(ada.locator("#results").get_by_role("link", name="Bo", exact=True)).to_be_visible()
    look(ada, "sent")


def test_resigning_warns_and_a_missed_day_can_be_practised(site, visit):
    ada, ben, cy = (visit(None, url=site.url) for _person in range(3))
    for page, name in (ada, "Ada"), (ben, "Ben"):
        register(page, name)
        page.goto("/t/" + call(page, "/api/daily/play", {})["id"])
        wait_for_ply(page, 0)
    hand = table_of(ada)["view"]["hand"]
    play_to_the_end(ada)
    choose_in_menu(ben, "Resign")
    expect(ben.locator("dialog[open]")).to_contain_text("you cannot start again")

    go_on_a_day(site)
    expect(ben.locator("#ending")).to_contain_text("The deal closed before the game was finished.")
    expect(ada.locator("#review")).to_be_visible()
    cy.goto("/daily?day=2027-01-15")
    cy.get_by_role("button", name="Play it for practice").click()
    wait_for_ply(cy, 0)
    assert (table_of(cy)["view"]["hand"], table_of(cy)["practice"]) == (hand, True)

    ada.get_by_role("button", name="Send this deal to a friend").click()
    expect(ada.get_by_role("heading", level=1)).to_have_text(re.compile(r"Beat my −?\d+"))
