"""A page's files come together and once, and the page outlives an upgrade."""

from playwright.sync_api import expect

import tablee
from tests.support.pages.browser import call, open_table, sensible_move, table_of, wait_for_ply
from tests.support.pages.lost_cities_clicks import click_move
from tests.support.pages.traffic import requests_to
from tests.support.servers.server import ServerProcess

SERVER_GONE = "WebSocket|ERR_CONNECTION|ERR_EMPTY_RESPONSE|404|dynamically imported"
LOADED = "performance.getEntriesByType('resource').map(({ name }) => name)"
NAMED = "[...document.querySelectorAll('script, link')].map((tag) => tag.src || tag.href)"


def version_of(page):
    return page.evaluate("document.querySelector('[type=importmap]').textContent")


def upgraded(server):
    server.stop()
    return ServerProcess(
        server.folder, module="tests.support.databases.upgraded", **server.settings
    )


def test_a_second_table_makes_ten_requests_at_most(visit, start_server):
    server = start_server(log_format="json")
    page, sockets = visit(None, name="Ada", url=server.url, locale="fr"), []
    page.on("websocket", lambda socket: sockets.append(socket))
    for game in tablee.game_names():
        open_table(page, game)
        page.wait_for_load_state("networkidle")
        modules = {name for name in page.evaluate(LOADED) if name.endswith(".js")}
        assert modules - set(page.evaluate(NAMED)) == set(), "found only by way of another"

        page.goto("about:blank")
        table = call(page, "/api/tables", {"game": game, "seats": ["me", "bot:random"]})
        before = len(requests_to(server)) + len(sockets)
        page.goto(f"/t/{table['id']}")
        wait_for_ply(page, 0)
        page.wait_for_load_state("networkidle")
        assert len(requests_to(server)) + len(sockets) - before <= 10, requests_to(server)[-12:]


def test_a_table_follows_an_upgrade_once_nothing_is_being_typed(visit, start_server):
    server = start_server()
    host, page = visit(None, name="Bo", url=server.url), visit(None, url=server.url)
    page.tolerated.append(SERVER_GONE)
    table = call(host, "/api/tables", {"game": "lost-cities", "seats": ["open", "me"]})
    # The box for a name stays in the page, out of sight, and is no draft.
    page.goto(f"/t/{table['id']}")
    page.locator("#join input").fill("Ada")
    page.get_by_role("button", name="Take a seat").click()
    wait_for_ply(page, 0)
    old = version_of(page)
    page.get_by_role("tab", name="Chat").click()
    box = page.get_by_role("textbox", name="Message")
    box.fill("Half a thought")
    with upgraded(server) as later:
        expect(page.get_by_text("Reconnecting…")).to_be_hidden()
        click_move(page, sensible_move(table_of(page)))
        wait_for_ply(page, 1)
        expect(box).to_have_value("Half a thought")
        with page.expect_event("load"):
            box.press("Enter")
        assert version_of(page) != old
        wait_for_ply(page, 1)
        page.close()
    assert "Traceback" not in later.output()


def test_a_page_with_no_socket_follows_an_upgrade_when_it_needs_another_module(visit, start_server):
    server = start_server()
    page = visit("/credits", url=server.url)
    page.tolerated.append(SERVER_GONE)
    old = version_of(page)
    page.get_by_role("button", name="Settings").click()
    with upgraded(server):
        with page.expect_event("load"):
            page.evaluate("void import('/static/js/player-menu.js')")
        assert version_of(page) != old
        page.close()
