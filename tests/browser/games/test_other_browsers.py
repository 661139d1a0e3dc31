"""Each game, played by real clicks in Firefox and in WebKit."""

import pytest

from tests.support.pages import other_browsers
from tests.support.pages.audit import LEAST, SCRIPT
from tests.support.pages.boards import BOARDS, FORCED
from tests.support.pages.browser import sensible_move

OPTIONS = {"lost-cities": {"rules": "two-to-ten"}, "time-splicers": {"goal": 1}}
CALL = """async ([path, body]) =>
    (await fetch(path, body ? { method: "POST", body: JSON.stringify(body) } : {})).json()"""
IN_SIGHT = "selector => document.querySelector(selector)?.getBoundingClientRect().width > 0"
NOTE_ERRORS = """() => {
    errors = [];
    onerror = onunhandledrejection = (error) => errors.push(`${error.reason ?? error}`);
}"""
PAST_PLY = "ply => Number(document.querySelector('tablee-board').dataset.ply) > ply"


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def page(request, live_site):
    with getattr(other_browsers, request.param)() as opened:
        opened.goto(f"{live_site.url}/credits")
        opened.evaluate(CALL, ["/api/guests", {"name": "Ada"}])
        opened.evaluate("() => { document.cookie = 'motion=reduce; path=/' }")
        yield opened


def open_table(page, live_site, name, seats):
    wish = {"game": name, "seats": seats, "options": OPTIONS.get(name, {})}
    table = page.evaluate(CALL, ["/api/tables", wish])
    page.goto(f"{live_site.url}/t/{table['id']}")
    return f"/api/tables/{table['id']}"


def click_move(page, table):
    move = sensible_move(table)
    for selector in BOARDS[table["game"]].controls(move):
        page.click(selector)
    # The warning of an overflow.
    if move.startswith(("move", "portal")) and page.evaluate(IN_SIGHT, ".ts-confirm"):
        page.click(".ts-confirm")


def faults_of(page):
    page.wait_for("() => !document.getAnimations().length")
    return page.evaluate(SCRIPT, {"width": page.evaluate("() => innerWidth"), "least": LEAST})


@pytest.mark.parametrize("name", BOARDS)
def test_a_whole_game(page, live_site, name):
    path = open_table(page, live_site, name, ["me", "bot:easy"])
    page.wait_for(PAST_PLY, -1)
    page.evaluate(NOTE_ERRORS)
    assert faults_of(page) == []
    assert page.evaluate("() => document.querySelector('#open-panel use').getBBox().width") > 0

    while (table := page.evaluate(CALL, [path]))["status"] == "playing":
        if table["legal"] not in FORCED:
            page.wait_for(PAST_PLY, table["ply"] - 1)
            click_move(page, table)
        page.wait_for(PAST_PLY, table["ply"])

    page.wait_for(IN_SIGHT, "#ending[open] #summary table")
    shown = page.evaluate(
        "() => [...document.querySelectorAll('#standings .score')].map(s => s.textContent)"
    )
    assert [int(score.replace("−", "-")) for score in shown] == sorted(
        table["scores"], reverse=True
    )
    assert (faults_of(page), page.evaluate("() => errors")) == ([], [])


@pytest.mark.parametrize("name", BOARDS)
def test_back_from_the_page_cache_finds_the_curtain_down(page, live_site, name):
    path = open_table(page, live_site, name, ["me", "me"])
    page.click("#lift")
    page.wait_for(IN_SIGHT, "[data-held], .ts-held")
    page.click(".bar a[href='/']")
    page.wait_for(IN_SIGHT, ".game-card")
    # Firefox may ignore Back while a page is loading.
    page.wait_for("() => document.readyState === 'complete'")
    page.evaluate("() => { setTimeout(() => history.back()) }")
    page.wait_for(IN_SIGHT, "#lift")
    assert not page.evaluate(IN_SIGHT, "[data-held], .ts-held")

    # A page that comes back loads itself again, and a click in that moment would be lost.
    page.wait_for("() => performance.getEntriesByType('navigation')[0].type === 'reload'")
    page.wait_for(IN_SIGHT, "#lift")
    assert not page.evaluate(IN_SIGHT, "[data-held], .ts-held")
    page.click("#lift")
    click_move(page, page.evaluate(CALL, [path]))
    page.wait_for(PAST_PLY, 0)
