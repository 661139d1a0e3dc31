"""Links that drop, links that die without a sign, and moves that race."""

import pytest
from playwright.sync_api import expect

from tests.support.pages.boards import BOARDS
from tests.support.pages.browser import (
    move_elsewhere,
    open_table,
    sensible_move,
    sit_down_together,
    table_of,
    wait_for_ply,
)
from tests.support.pages.lost_cities_clicks import click_move

OFFLINE = "ERR_INTERNET_DISCONNECTED|ERR_NETWORK_CHANGED"


class Wire:
    """Stands between a page and its table. Once cut, the sockets open at the time stay silent."""

    def __init__(self, page):
        self.delivered, self._sockets, self._cut = [], [], []
        page.route_web_socket(lambda url: "/api/tables/" in url, self._splice)
        page.clock.install()
        page.reload()
        wait_for_ply(page, 0)

    def cut(self, upwards=True):
        self._cut = self._sockets.copy()
        self._cut_upwards = upwards

    def _splice(self, socket):
        def send_up(message):
            if socket not in self._cut or not self._cut_upwards:
                self.delivered.append(message)
                server.send(message)

        self._sockets.append(socket)
        server = socket.connect_to_server()
        socket.on_message(send_up)
        server.on_message(lambda message: socket in self._cut or socket.send(message))


def set_hidden(page, hidden):
    page.evaluate(
        """value => {
            Object.defineProperty(document, "hidden", { value, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def test_the_board_catches_up_and_a_move_made_offline_is_sent_once(visit):
    ada, bo = sit_down_together(visit)
    bo.tolerated.append(OFFLINE)
    bo.context.set_offline(True)
    expect(bo.get_by_text("Reconnecting…")).to_be_visible()
    move_elsewhere(ada)
    move = sensible_move(table_of(bo))
    bo.context.set_offline(False)
    expect(bo.get_by_text("You are back, and the board has caught up.")).to_be_visible()
    wait_for_ply(bo, 1)

    bo.context.set_offline(True)
    click_move(bo, move)
    assert table_of(ada)["ply"] == 1
    bo.context.set_offline(False)
    wait_for_ply(bo, 2)
    assert table_of(ada)["view"]["moves"][1:] == [move]
    expect(bo.get_by_text("Reconnecting…")).to_be_hidden()


def test_a_phone_locked_for_a_minute_and_moves_lost_on_a_dead_link(visit):
    ada, bo = sit_down_together(visit)
    wire = Wire(bo)
    set_hidden(bo, True)
    wire.cut()
    move_elsewhere(ada)
    bo.clock.fast_forward(60_000)
    set_hidden(bo, False)
    expect(bo.get_by_text("the board has caught up")).to_be_visible()

    # First the move is lost on its way, then only the answer is: each arrives once.
    for ply, upwards in (1, True), (3, False):
        wait_for_ply(bo, ply)
        wire.cut(upwards)
        click_move(bo, sensible_move(table_of(bo)))
        if not upwards:
            wait_for_ply(ada, ply + 1)
        bo.clock.fast_forward(6000)
        wait_for_ply(bo, ply + 1)
        move_elsewhere(ada)
    assert len(wire.delivered) == 2


def test_the_tab_that_loses_a_race_is_told_and_shown_the_true_table(visit):
    ada, _bo = sit_down_together(visit)
    Wire(ada).cut()
    legal = table_of(ada)["legal"]
    winner = move_elsewhere(ada)["view"]["moves"][0]
    click_move(ada, next(move for move in legal if move != winner))
    ada.clock.fast_forward(6000)
    expect(ada.get_by_text("The game moved on before your move arrived.")).to_be_visible()
    wait_for_ply(ada, 1)
    table = table_of(ada)
    assert table["view"]["moves"] == [winner]
    held = ada.locator("[data-held]").evaluate_all("cards => cards.map(card => card.dataset.held)")
    assert held == table["view"]["hand"]


@pytest.mark.parametrize("name", BOARDS)
def test_a_drawn_table_needs_no_network_and_its_move_survives_a_reload(visit, name):
    ada, bo = sit_down_together(visit, name)
    expect(ada.locator("#pane-cards > :not(.empty)")).to_be_attached()
    ada.wait_for_load_state("networkidle")
    fetched = []
    ada.on("request", lambda request: "/static/" in request.url and fetched.append(request.url))
    ada.tolerated.append(OFFLINE)
    ada.context.set_offline(True)
    move = sensible_move(table_of(ada))
    BOARDS[name].click_move(ada, move)
    ada.get_by_role("button", name="Menu").click()
    assert fetched == []

    address = ada.url
    ada.goto("about:blank")
    assert table_of(bo)["ply"] == 0
    ada.context.set_offline(False)
    ada.goto(address)
    wait_for_ply(bo, 1)
    assert table_of(bo)["view"]["moves"][0] == move


@pytest.mark.parametrize("script", ["js/table/main.js", "static/board.js"])
def test_a_page_that_lost_a_script_loads_again(visit, script):
    page = visit(None, name="Ada")
    page.tolerated += ["ERR_FAILED", "Failed to fetch"]
    page.route(f"**/{script}", lambda route: route.abort(), times=1)
    open_table(page)
    expect(page.locator("tablee-board")).to_be_visible()
