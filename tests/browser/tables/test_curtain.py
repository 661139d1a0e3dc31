"""Pass and play: until someone lifts the curtain, the page is the same whatever the hands hold."""

import json
import random
import time

import pytest
from playwright.sync_api import expect

import tablee
from tablee.core.shuffles import Shuffler
from tests.support.pages.boards import BOARDS
from tests.support.pages.browser import PATIENCE, call, move_elsewhere, open_table, wait_for_ply
from tests.support.servers.server import ServerProcess

SWAPPED = 2
"""How many cards of each hand go to the other player in the second deal."""

# Lets the test know that the page has heard of a position, and has all that it then asked for.
WATCH_TRAFFIC = """
    window.heard = null;
    window.fetching = 0;
    const [realFetch, RealSocket] = [fetch, WebSocket];
    window.fetch = async (...request) => {
        fetching++;
        try {
            const response = await realFetch(...request);
            await response.clone().text();
            return response;
        } finally {
            setTimeout(() => fetching--, 20);
        }
    };
    window.WebSocket = class extends RealSocket {
        constructor(url) {
            super(url);
            this.addEventListener("message", ({ data }) => (heard = JSON.parse(data).ply ?? heard));
        }
    };
"""
WHOLE_PAGE = """() => [
    document.documentElement.outerHTML,
    ...[...document.querySelectorAll("input")].map((input) => input.value),
].join("<").split("<")"""


@pytest.fixture(scope="module")
def stacked_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stacked")
    with ServerProcess(
        folder, module="tests.support.games.stacked", deals=folder / "deals"
    ) as server:
        yield server


def two_deals(game, rounds):
    """Shuffles for two games that differ only in who holds a few cards, in each round."""
    shuffler, size = Shuffler(0), len(game.new(0).view(0).hand)
    first = [shuffler.shuffle(game.new(0).shuffles[0]) for _round in range(rounds)]
    second = [list(order) for order in first]
    for order in second:
        for at in range(SWAPPED):
            order[at], order[size + at] = order[size + at], order[at]
    return first, second


def a_move_for_both(states):
    """One that leaves the games alike for an onlooker. Drawing from the deck hastens a round."""
    shared = sorted(set.intersection(*(set(state.view(state.turn).legal) for state in states)))
    random.Random(len(states[0].view(None).moves)).shuffle(shared)
    for move in sorted(shared, key=lambda move: not move.endswith("deck")):
        after = [state.copy() for state in states]
        for state in after:
            state.play(move)
        if after[0].view(None) == after[1].view(None):
            return move, after
    raise AssertionError("The two games cannot be kept alike.")


class Twins:
    """Two devices, each with one of the deals, on which the same things are done."""

    def __init__(self, visit, site, name, options):
        game = tablee.load(name, **options)
        deals = two_deals(game, options.get("rounds", 1))
        self.states = [game.new(0, shuffles=deal) for deal in deals]
        self.pages, self.tables = [], []
        for order in deals, deals[::-1]:
            site.settings["deals"].write_text(json.dumps(order))
            page = visit(None, name="Ada", url=site.url)
            page.add_init_script(WATCH_TRAFFIC)
            self.tables.append(open_table(page, name, ("me", "me"), options=options))
            self.pages.append(page)

    @property
    def view(self):
        return self.states[0].view(None)

    @property
    def next_view(self):
        _move, states = a_move_for_both(self.states)
        return states[0].view(None)

    def ask(self, action, body):
        for page, table in zip(self.pages, self.tables, strict=True):
            call(page, f"/api/tables/{table['id']}/{action}", body)

    def press(self, selector):
        for page in self.pages:
            page.locator(f"{selector}:visible").dispatch_event("click")

    def move(self):
        ply = len(self.view.moves)
        move, self.states = a_move_for_both(self.states)
        self.ask("moves", {"ply": ply, "move": move})

    def play_a_turn(self):
        turn = self.view.turn
        while self.view.turn == turn:
            self.move()

    def look_at_the_hand(self):
        """Lift the curtain, and have each page say things about a card that only it holds."""
        self.press("#lift")
        hands = [state.view(state.turn) for state in self.states]
        for page, (own, other) in zip(self.pages, (hands, hands[::-1]), strict=True):
            wait_for_ply(page, len(own.moves))
            expect(page.locator("#pane-cards > :not(.empty)")).to_be_attached()
            page.locator("#hint").dispatch_event("click")
            expect(page.locator("[data-notice='hint']")).to_be_attached()
            card = next(card for card in own.hand if card not in other.hand)
            page.evaluate(
                """async (card) => {
                    const { announce } = await import("/static/js/dom.js");
                    const { openDialog } = await import("/static/js/dialogs.js");
                    announce(card);
                    openDialog(card);
                    document.querySelector("#move-box input").value = card;
                }""",
                card,
            )

    def read(self):
        for page, table in zip(self.pages, self.tables, strict=True):
            page.wait_for_function("(ply) => heard === ply && !fetching", arg=len(self.view.moves))
            parts = page.evaluate(WHOLE_PAGE)
            yield [part.replace(table["id"], "").replace(table["host"], "") for part in parts]

    def assert_alike(self, at):
        for page in self.pages:
            expect(page.locator(at)).to_be_visible()
        for seat in 0, 1:
            assert self.states[0].view(seat).hand != self.states[1].view(seat).hand
        # One page may be a little ahead of the other, but a leak never goes away.
        deadline = time.monotonic() + min(PATIENCE / 1000, 10)
        first, second = self.read()
        while first != second and time.monotonic() < deadline:
            first, second = self.read()
        assert first == second, f"After {len(self.view.moves)} moves, at {at}"

    def reload(self):
        for page in self.pages:
            page.reload()


CURTAIN, INTERVAL, PASS_ON = "#curtain", "[data-do='next']", "[data-notice='pass'] button"
TRACKER_RETURNS = "The tracker returns when the cards are shown."


def test_the_two_deals_do_show_once_the_curtain_is_lifted(visit, stacked_site):
    twins = Twins(visit, stacked_site, "lost-cities", {})
    twins.press("#lift")
    for page in twins.pages:
        wait_for_ply(page, 0)
    first, second = twins.read()
    assert first != second


@pytest.mark.parametrize("name", BOARDS)
def test_no_curtain_tells_two_deals_apart(visit, stacked_site, name):
    twins = Twins(visit, stacked_site, name, {})
    twins.assert_alike(CURTAIN)
    for _turn in range(3):
        before = twins.states
        twins.look_at_the_hand()
        twins.play_a_turn()
        twins.press(PASS_ON)
        twins.assert_alike(CURTAIN)

    twins.look_at_the_hand()
    twins.ask("takeback", {})
    twins.states = before
    twins.assert_alike(CURTAIN)

    twins.look_at_the_hand()
    for page in twins.pages:
        page.evaluate("dispatchEvent(new Event('pagehide'))")
    twins.assert_alike(CURTAIN)
    expect(twins.pages[0].locator("#move-box input")).to_be_disabled()
    twins.reload()
    twins.assert_alike(CURTAIN)


@pytest.mark.parametrize("name", ["lost-cities", "schotten-totten"])
def test_no_interval_tells_two_deals_apart(visit, stacked_site, name):
    twins = Twins(visit, stacked_site, name, {"rounds": 3})
    for finished in 0, 1:
        twins.assert_alike(CURTAIN)
        while len(twins.next_view.past_rounds) == finished:
            twins.move()
            twins.assert_alike(CURTAIN)
        twins.look_at_the_hand()
        twins.move()
        twins.assert_alike(INTERVAL)
        twins.reload()
        twins.assert_alike(INTERVAL)
        tracker = twins.pages[0].locator("#pane-cards:empty")
        expect(tracker).to_have_attribute("data-empty", TRACKER_RETURNS)
        twins.press(INTERVAL)
        twins.assert_alike(CURTAIN)
        # One move into the new round, a reload brings the result back for the other player.
        twins.move()
        twins.reload()
        twins.assert_alike(INTERVAL)
        twins.press(INTERVAL)


def test_a_game_that_ends_during_a_last_look_is_summed_up_from_its_last_position(visit):
    page = visit(None, name="Ada")
    table = call(page, "/api/tables", {"game": "lost-cities", "seats": ["me", "me"]})
    # The look lasts until the test ends it, however slow the machine.
    page.add_init_script("""
        const later = setTimeout;
        window.setTimeout = (run, delay) => (delay === 3500 ? 0 : later(run, delay));
    """)
    page.goto(f"/t/{table['id']}")
    page.click("#lift")
    wait_for_ply(page, 0)
    table = move_elsewhere(page)
    expect(page.locator(PASS_ON)).to_be_visible()
    while table["status"] == "playing":
        table = move_elsewhere(page)

    expect(page.locator("#ending")).to_be_visible()
    expect(page.locator(PASS_ON)).to_be_hidden()
    summary = page.locator("#summary").text_content()
    page.reload()
    expect(page.locator("#ending")).to_be_visible()
    assert summary == page.locator("#summary").text_content()
    assert "Total" in summary
