"""People who do not know each other meet, play, talk and are rated."""

import re

from playwright.sync_api import expect

from tests.support.pages.browser import (
    PHONE,
    assert_accessible,
    call,
    overflows_sideways,
    table_of,
)
from tests.support.pages.lost_cities_clicks import click_move
from tests.support.servers.site import brisk_move

TURNS_BY_CLICKS = 4


def sign_up(page, name):
    page.goto("/account")
    page.fill("#register [name=name]", name)
    page.fill("#register [name=password]", "correct horse")
    page.click("#register button")
    page.click("dialog[open] .primary")
    expect(page.locator("#sign-out")).to_be_visible()


def open_chat(page):
    if page.is_visible("#open-panel"):
        page.click("#open-panel")
    page.click("[data-tab=chat]")


def play_out(pages):
    """The first turns by clicks, and the rest more briskly, by the route that the clicks use."""
    by_seat = sorted(pages, key=lambda page: table_of(page)["seat"])
    for ply in range(1000):
        mover = by_seat[ply % 2]
        table = table_of(mover)
        if table["status"] == "over":
            return
        if ply < TURNS_BY_CLICKS:
            click_move(mover, brisk_move(table))
            by_seat[1 - ply % 2].wait_for_selector(f"tablee-board[data-ply='{ply + 1}']")
        else:
            call(mover, f"/api/tables/{table['id']}/moves", {"ply": ply, "move": brisk_move(table)})


def test_two_strangers_meet_by_quick_match_play_on_the_clock_chat_and_are_rated(
    visit, start_server
):
    url = start_server().url
    ada, zoe = visit(None, url=url), visit(None, url=url, locale="fr-FR", viewport=PHONE)
    sign_up(ada, "Ada")
    sign_up(zoe, "Zoé")

    zoe.goto("/lobby")
    ada.goto("/")
    ada.get_by_role("button", name="10 min").click()
    expect(ada.get_by_role("dialog")).to_contain_text("Looking for an opponent")
    expect(zoe.locator("#open-tables")).to_contain_text("1 joueur cherche une partie")
    expect(zoe.locator("#online")).to_have_text("2 joueurs en ligne")
    assert_accessible(zoe)
    assert not overflows_sideways(zoe)
    zoe.get_by_role("button", name="10 min").click()
    for page in ada, zoe:
        page.wait_for_url(re.compile("/t/"))
        expect(page.locator(".clock.running")).to_have_text(re.compile(r"\d+:\d\d"))
    assert ada.url == zoe.url
    assert table_of(ada)["rated"]

    open_chat(ada)
    ada.get_by_role("button", name="Good luck!").click()
    expect(zoe.locator("#open-panel")).to_have_class(re.compile("unread"))
    open_chat(zoe)
    expect(zoe.locator(".chat-line")).to_contain_text("Bonne chance")
    zoe.fill("tablee-chat input", "<b>merci</b>")
    zoe.keyboard.press("Enter")
    expect(ada.locator(".chat-line").last).to_contain_text("<b>merci</b>")
    assert_accessible(zoe)
    zoe.click("#close-panel")

    play_out([ada, zoe])
    changes = call(ada, f"/api/tables/{table_of(ada)['id']}/ratings")["changes"]
    rating = {change["player"]["name"]: str(change["after"]) for change in changes}
    shared = len(table_of(ada)["winners"]) == 2
    assert sorted(rating.values()) == (["1500", "1500"] if shared else ["1421", "1579"])
    for page, name in (ada, "Ada"), (zoe, "Zoé"):
        line = page.locator("tablee-rating-change li", has_text=name)
        expect(line).to_contain_text(rating[name])
        line.get_by_role("link").click()
        expect(page.locator(".big-rating")).to_contain_text(rating[name])
        expect(page.locator(".rating-chart")).to_be_visible()
    assert_accessible(zoe)
    assert not overflows_sideways(zoe)
    ada.get_by_role("link", name="Leaderboard").click()
    expect(ada.locator(".ranking .mine")).to_contain_text(rating["Ada"])
    assert_accessible(ada)


def test_a_challenge_from_a_profile_then_a_mute_and_a_report(visit):
    ben = visit("/leaderboard", name="Ben")
    cy = visit(f"/players/{call(ben, '/api/me')['id']}", name="Cy")
    cy.get_by_role("button", name="Challenge").click()
    assert_accessible(cy)
    cy.get_by_role("button", name="No clock").click()
    expect(ben.locator("#call")).to_contain_text("Cy challenges you")
    assert_accessible(ben)
    ben.get_by_role("button", name="Accept").click()
    for page in ben, cy:
        page.wait_for_selector("tablee-board[data-ply]")
        open_chat(page)

    cy.get_by_role("button", name="Oops!").click()
    ben.click(".speaker")
    ben.get_by_role("dialog").get_by_role("button", name="Report").click()
    ben.get_by_label("Reason").select_option("abuse")
    ben.get_by_role("button", name="Send the report").click()
    expect(ben.locator(".toast")).to_contain_text("Thank you")
    ben.click(".speaker")
    ben.get_by_role("button", name="Mute player").click()
    expect(ben.locator(".chat-line")).to_have_count(0)

    other = call(ben, "/api/tables", {"game": "lost-cities", "seats": ["me", "bot:random"]})
    expect(ben.locator("#next-game")).to_have_attribute("href", f"/t/{other['id']}")


def test_a_lone_seeker_is_offered_a_bot(visit):
    def as_if_twenty_seconds_later(route):
        route.fulfill(json=route.fetch().json() | {"offer_bot": True})

    page = visit("/lobby")
    page.route("**/api/match", as_if_twenty_seconds_later)
    page.locator("tablee-quick-match").get_by_label("Time Splicers").check()
    page.locator("tablee-quick-match").get_by_label("3", exact=True).check()
    page.get_by_role("button", name="3 days").click()
    page.get_by_role("button", name="Play a bot").click()
    page.wait_for_url(re.compile("/t/"))
    table = table_of(page)
    assert [seat["kind"] for seat in table["seats"]] == ["human", "bot", "bot"]
    assert (table["game"], table["pace"]) == ("time-splicers", {"days": 3})
