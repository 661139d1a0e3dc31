"""People at browsers: opening pages, reading the table, and checking accessibility."""

import os
import re
from itertools import islice

from playwright.sync_api import expect

import tablee
from tablee.ai.bots.loading import brain_of
from tablee.core.records import positions
from tests.support.paths import ROOT
from tests.support.servers.community import PASSWORD
from tests.support.servers.programs import missing

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
PATIENCE = int(os.environ.get("TEST_PATIENCE", 60)) * 1000
"""In milliseconds. Lower it while mending a test, so that a failure comes sooner."""
DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 360, "height": 640}
PHONE_ON_ITS_SIDE = {"width": 640, "height": 360}
LONG_REASON = (
    "Elle ne coûte presque rien maintenant, garde vos meilleures cartes pour plus tard "
    "et ne donne rien à votre adversaire."
)

expect.set_options(timeout=PATIENCE)


class Visits:
    """Each page has `tolerated`, a list of patterns for the console errors that a test causes."""

    def __init__(self, browser, url):
        self.browser, self.url = browser, url
        self.contexts, self.errors = [], []

    def open(self, path="/", name=None, url=None, **options):
        """With a `name`, the visitor is already a guest. With no `path`, the page stays blank."""
        usual = {"viewport": DESKTOP, "locale": "en-GB", "reduced_motion": "reduce"}
        context = self.browser.new_context(base_url=url or self.url, **usual | options)
        context.set_default_timeout(PATIENCE)
        context.on("page", self._listen)
        self.contexts.append(context)
        page = context.new_page()
        if name:
            call(page, "/api/guests", {"name": name})
        if path:
            page.goto(path)
        return page

    def close(self):
        for context in self.contexts:
            context.close()

    def _listen(self, page):
        def note(text):
            if not any(re.search(pattern, text) for pattern in page.tolerated):
                self.errors.append(text)

        page.tolerated = []
        page.on("pageerror", lambda error: note(f"{error.message}\n{error.stack}"))
        page.on(
            "console",
            lambda line: line.type == "error" and note(f"{line.text} ({line.location['url']})"),
        )


def call(page, path, body=None):
    """A route's answer to this page's visitor: a POST if there is a body, or else a GET."""
    response = page.request.get(path) if body is None else page.request.post(path, data=body)
    assert response.ok, response.text()
    return response.json()


def open_table(page, game="lost-cities", seats=("me", "bot:random"), **more):
    """Make a table as this visitor and go to it."""
    table = call(page, "/api/tables", {"game": game, "seats": seats, **more})
    page.goto(f"/t/{table['id']}")
    if table["status"] == "playing" and not table["hotseat"]:
        page.wait_for_selector("tablee-board[data-ply]")
    return table


def table_of(page, query=""):
    """The true table behind the page, as its visitor may see it."""
    return call(page, "/api/tables/" + re.search(r"/t/(\w+)", page.url)[1] + query)


def wait_for_ply(page, ply):
    """Until the board has drawn this position."""
    page.wait_for_selector(f"tablee-board[data-ply='{ply}']", state="attached")


def choose_in_menu(page, name):
    page.get_by_role("button", name="Menu").click()
    page.locator("#menu").get_by_role("button", name=name).click()


def overflows_sideways(page):
    # Not `innerWidth`, which on a phone grows with the page.
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]


def assert_accessible(page):
    """axe-core finds no WCAG 2.2 AA violation on the page as it stands, in either theme."""
    if not AXE.exists():
        missing("axe-core", "npm ci")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    # Only colours differ between the themes, so the second run checks nothing else.
    for theme, rules in ("dark", ["color-contrast", "link-in-text-block"]), ("light", WCAG_22_AA):
        page.emulate_media(color_scheme=theme)
        kind = "tag" if rules is WCAG_22_AA else "rule"
        violations = page.evaluate(
            "async (options) => (await axe.run(options)).violations",
            # Preloading would copy imported styles inline, which the site's policy forbids.
            {
                "runOnly": {"type": kind, "values": rules},
                "resultTypes": ["violations"],
                "preload": False,
            },
        )
        found = [
            f"{violation['id']} at {node['target']}: {node['failureSummary']}"
            for violation in violations
            for node in violation["nodes"]
        ]
        assert not found, f"{page.url}, {theme} theme:\n" + "\n".join(found)


def sit_down_together(visit, game="lost-cities", seats=("me", "open"), **more):
    """Ada and Bo at one table, each with the board drawn."""
    ada, bo = visit(None, name="Ada"), visit(None, name="Bo")
    table = call(ada, "/api/tables", {"game": game, "seats": seats, **more})
    call(bo, f"/api/tables/{table['id']}/join", {})
    for page in ada, bo:
        page.goto(f"/t/{table['id']}")
        page.wait_for_selector("tablee-board[data-ply]")
    return ada, bo


def sensible_move(table):
    """What a simple bot would play from this table's view."""
    game = tablee.load(table["game"], **table["options"])
    return brain_of(game).stand_in(game.view_from_dict(table["view"]), table["ply"])


def move_elsewhere(page):
    """Make this visitor's next move without their page, and return the table after it."""
    table = table_of(page)
    move = {"ply": table["ply"], "move": sensible_move(table)}
    return call(page, f"/api/tables/{table['id']}/moves", move)


def resume(page, record, ply, seat, level="random"):
    """Go to a live table that has this record's position, with bots in the other seats."""
    uploaded = call(page, "/api/records", record)
    wish = {"ply": ply, "seat": seat, "level": level}
    page.goto("/t/" + call(page, f"/api/tables/{uploaded['id']}/retry", wish)["id"])
    wait_for_ply(page, ply)


def register(page, name):
    """Make this visitor an account."""
    return call(page, "/api/accounts", {"name": name, "password": PASSWORD})


def centre(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def finish(page, record):
    """Sit down before a record's last move, and make it."""
    ply = len(record["moves"]) - 1
    resume(page, record, ply, next(islice(positions(record), ply, None)).turn, level="medium")
    call(
        page, f"/api/tables/{table_of(page)['id']}/moves", {"ply": ply, "move": record["moves"][-1]}
    )


def with_a_long_reason(route):
    """For the route of a hint, whose stand-in bot gives no reason."""
    route.fulfill(json=route.fetch().json() | {"reason": LONG_REASON, "chance": 0.5})


def watch_notifications(page):
    """Start the real service worker. Returns a function that waits for what it first shows.

    Not by `getNotifications`: Chromium drops a notification that is looked for too soon.
    """
    with page.context.expect_event("serviceworker") as started:
        page.evaluate(
            "navigator.serviceWorker.register('/community/static/worker.js').then(() => 0)"
        )
    started.value.evaluate(
        """() => {
            const show = registration.showNotification.bind(registration);
            self.shown = new Promise((resolve) => {
                registration.showNotification = (title, options) =>
                    show(title, options).then(() => resolve({ title, ...options }));
            });
        }"""
    )
    return lambda: started.value.evaluate("self.shown")
