"""A page never shows what was true as if it still were."""

from itertools import islice

import pytest
from playwright.sync_api import expect

import tablee
from tablee.core.records import positions
from tests.support.fixtures_browser import FLAGS
from tests.support.pages.boards import BOARDS
from tests.support.pages.browser import (
    Visits,
    call,
    move_elsewhere,
    open_table,
    register,
    resume,
    table_of,
    wait_for_ply,
)
from tests.support.servers.programs import need_program


@pytest.fixture(params=["back/forward cache", "HTTP cache"])
def returning(request, browser, live_site):
    """A visitor, and whether Back gives them the very page that they left.

    Playwright turns the back/forward cache off, and the headless shell has none.
    """
    keeps_pages = request.param == "back/forward cache"
    if keeps_pages:
        browser = browser.browser_type.launch(
            executable_path=need_program("chromium"),
            args=FLAGS,
            ignore_default_args=["--disable-back-forward-cache"],
        )
    visits = Visits(browser, live_site.url)
    # A guest already, since a new cookie would empty the HTTP cache of their pages.
    page = visits.open(None, name="Ada")
    page.tolerated.append("Page entered Back-Forward Cache")
    page.add_init_script(
        "addEventListener('pageshow', ({ persisted }) => persisted && (localStorage.restored = 1))"
    )
    yield page, keeps_pages
    visits.close()
    if keeps_pages:
        browser.close()
    assert visits.errors == []


def test_back_shows_what_has_happened_since(returning):
    page, keeps_pages = returning
    page.goto("/practice")
    page.get_by_role("link", name="Today’s puzzle").first.click()
    page.wait_for_selector("tablee-board[data-ply]")
    page.get_by_role("button", name="Solution").click()
    expect(page.locator("#next")).to_be_enabled()
    page.go_back(wait_until="commit")
    expect(page.get_by_text("Not solved at the first try")).to_be_visible()
    assert page.evaluate("'restored' in localStorage") == keeps_pages


def test_back_keeps_a_half_made_tournament(returning):
    page, keeps_pages = returning
    register(page, f"Planner{int(keeps_pages)}")
    page.goto("/tournaments/new")
    page.locator("#plan [name=name]").fill("Winter cup")
    page.locator("#plan [name=rated]").set_checked(True, force=True)
    page.locator("#plan [name=public]").set_checked(False, force=True)
    page.get_by_role("link", name="Credits").click()
    page.wait_for_url("**/credits")
    page.go_back(wait_until="commit")
    page.wait_for_function("() => performance.getEntriesByType('navigation')[0]?.type === 'reload'")
    # The name's box asks the browser not to fill it in, so only the page itself can keep it.
    if keeps_pages:
        expect(page.locator("#plan [name=name]")).to_have_value("Winter cup")
    expect(page.locator("#plan [name=rated]")).to_be_checked()
    expect(page.locator("#plan [name=public]")).not_to_be_checked()


@pytest.mark.parametrize("name", BOARDS)
def test_previews_that_fail_leave_a_blank_and_are_asked_for_again(visit, name):
    page = visit(None, name="Ada")
    page.tolerated.append("previews")
    open_table(page, name)
    tracker = page.locator("#pane-cards > :not(.empty)")
    turns_left = page.locator("tablee-board").get_by_text("Turns left")
    expect(tracker).to_be_attached()
    expect(turns_left).to_have_count(int(name == "lost-cities"))

    page.route("**/previews", lambda route: route.abort())
    move_elsewhere(page)
    expect(page.locator("#pane-cards > *")).to_have_count(0)
    expect(turns_left).to_have_count(0)
    expect(page.locator("#status")).to_have_text("Your turn")
    wait_for_ply(page, table_of(page)["ply"])

    page.unroute("**/previews")
    expect(tracker).to_be_attached()
    expect(turns_left).to_have_count(int(name == "lost-cities"))


@pytest.mark.parametrize(
    ("name", "result"),
    [
        ("lost-cities", ["Round 1 is over", "The deck ran out."]),
        ("schotten-totten", ["wins round 1", "Three neighbouring stones."]),
    ],
)
def test_a_round_that_ends_again_after_a_take_back_shows_its_result_again(visit, name, result):
    game = tablee.load(name, rounds=3)
    state = game.new(seed=0)
    bot = tablee.bot(game, "random", seed=0)
    while state.winners is None:
        state.play(bot.choose(state.view(state.turn)))
    record, last = state.record(), state.view(None).past_rounds[0].end - 1
    page = visit(None, name="Ada")
    resume(page, record, last, next(islice(positions(record), last, None)).turn)
    path = f"/api/tables/{table_of(page)['id']}"
    for _time in range(2):
        wait_for_ply(page, last)
        call(page, f"{path}/moves", {"ply": last, "move": record["moves"][last]})
        for words in result:
            expect(page.locator("[data-figure=guide]")).to_contain_text(words)
        page.locator("[data-do='next']").click()
        expect(page.locator("#status")).to_have_text("Your turn")
        call(page, f"{path}/takeback", {})
