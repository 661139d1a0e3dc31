"""Languages, themes, accessibility, phones, and the weight of a page."""

import pytest
from playwright.sync_api import expect

import tablee
from tests.support.games.records import reference_record
from tests.support.pages.browser import (
    DESKTOP,
    PHONE,
    PHONE_ON_ITS_SIDE,
    assert_accessible,
    call,
    move_elsewhere,
    open_table,
    overflows_sideways,
    resume,
    sensible_move,
    table_of,
    wait_for_ply,
)
from tests.support.pages.lost_cities_clicks import click_move

BUDGET = 150_000
RECORDS = {"lost-cities": "lost-cities-two-to-ten", "time-splicers": "time-splicers-6-players"}


def check(page):
    assert not overflows_sideways(page), page.url
    assert_accessible(page)


def test_the_language_comes_from_the_browser_and_settings_last(visit):
    page = visit("/", locale="fr-FR", reduced_motion="no-preference")
    expect(page.get_by_role("heading", level=1)).to_have_text("Prenez place")
    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    motion_allowed = "async () => (await import('/static/js/motion.js')).motionAllowed()"
    assert page.evaluate(motion_allowed)

    page.get_by_role("button", name="Réglages").click()
    page.get_by_label("Sombre").check()
    page.get_by_label("Réduire les animations").check()
    page.locator("#settings").get_by_label("English").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Pull up a chair")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") != light
    assert not page.evaluate(motion_allowed)


def test_pages_around_the_tables_are_accessible(visit):
    page = visit(None, name="Zoé", viewport=PHONE, locale="fr")
    waiting = open_table(page, "time-splicers", ["me", "bot:easy", "open"])
    expect(page.locator("#start")).to_be_visible()
    check(page)
    stranger = visit(waiting["url"], viewport=PHONE)
    expect(stranger.locator("#join")).to_be_visible()
    check(stranger)

    page.goto("/")
    expect(page.locator("#my-games .entry")).to_be_visible()
    page.locator("summary").first.click()
    check(page)
    page.locator("[data-opens=settings]").click()
    check(page)

    page.tolerated.append(r"404.*/t/nowhere")
    for path in "/credits", "/t/nowhere":
        page.goto(path)
        check(page)
    open_table(page, seats=["me", "me"])
    expect(page.locator("#curtain")).to_be_visible()
    check(page)


@pytest.mark.parametrize(("name", "size"), [("lost-cities", PHONE), ("time-splicers", DESKTOP)])
def test_a_table_its_end_its_replay_and_its_tutorial_are_accessible(visit, name, size):
    record = reference_record(RECORDS[name])
    ply = len(record["moves"]) - 9
    earlier = record | {"moves": record["moves"][:ply], "scores": None, "winners": None}
    page = visit(None, name="Ada", viewport=size)
    resume(page, record, ply, tablee.replay(earlier).turn)
    page.locator("#hint").click()
    expect(page.locator("[data-notice=hint]")).to_be_visible()
    check(page)

    finished = open_table(page, name)
    # Resigning before everyone has moved would call the game off.
    while (table := table_of(page))["ply"] < 8:
        if table["legal"]:
            move_elsewhere(page)
    call(page, f"/api/tables/{finished['id']}/resign", {})
    expect(page.locator("#ending")).to_be_visible()
    check(page)

    for path in f"/t/{finished['id']}/replay", f"/games/{name}/tutorial":
        page.goto(path)
        wait_for_ply(page, 0)
        check(page)


def test_a_phone_fits_the_table_both_ways_and_keeps_the_panel_in_a_drawer(visit):
    page = visit(None, name="Ada", viewport=PHONE, has_touch=True, is_mobile=True)
    open_table(page)
    for size in PHONE, PHONE_ON_ITS_SIDE:
        page.set_viewport_size(size)
        assert not overflows_sideways(page)
        expect(page.locator("[data-held]").last).to_be_in_viewport(ratio=0.9)
        for tool in page.locator(".bar .icon-button:visible").all():
            assert min(tool.bounding_box()[side] for side in ("width", "height")) >= 40
        expect(page.get_by_text("Type a move")).to_be_hidden()
        page.get_by_role("button", name="Chat and log").tap()
        expect(page.get_by_text("Type a move")).to_be_in_viewport(ratio=1)
        page.locator("#close-panel").tap()


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_first_visit_has_the_tutorial_in_sight(visit, language):
    page = visit("/", viewport={"width": 320, "height": 568}, locale=language)
    expect(page.locator(".pace").first).to_be_visible()
    expect(page.locator("a[href$='/tutorial']").first).to_be_in_viewport(ratio=1)


def test_a_click_shows_its_effect_without_the_server(visit):
    page = visit(None, name="Ada")
    open_table(page)
    move = sensible_move(table_of(page))
    expect(page.locator("#pane-cards > :not(.empty)")).to_be_attached()
    page.tolerated.append("ERR_INTERNET_DISCONNECTED")
    page.context.set_offline(True)
    click_move(page, move)
    expect(page.locator("[data-held]")).to_have_count(7)


@pytest.mark.parametrize("name", tablee.game_names())
def test_a_table_page_weighs_under_150_kb_and_is_not_sent_twice(visit, name):
    page = visit(None, name="Ada", locale="fr")
    bodies = """() => Object.fromEntries(
        performance.getEntries().filter(entry => "transferSize" in entry)
            .map(entry => [entry.name, [entry.encodedBodySize, entry.transferSize]]))"""
    open_table(page, name)
    page.wait_for_load_state("networkidle")
    first = page.evaluate(bodies)
    assert any(address.endswith("/board.js") for address in first)
    assert sum(body for body, _sent in first.values()) < BUDGET

    page.reload()
    page.wait_for_load_state("networkidle")
    again = page.evaluate(bodies)
    # A browser counts 300 bytes for the headers of an answer that has no body.
    assert [url for url, (_body, sent) in again.items() if "/static/" in url and sent > 300] == []
