"""How soon a table can be played on a slow link, in Chromium, and how many requests that takes.

Run from the repository's root: `python -m benchmarks.page_loads`. A cold load starts with an empty
cache, and a warm one is the same browser's next table. A table is usable once its board is drawn.
The requests are those that reach the server, sockets included.
"""

import tempfile
import time
from statistics import median
from typing import Annotated

import typer
from playwright.sync_api import Browser, Page, sync_playwright

import tablee
from tests.support.fixtures_browser import FLAGS
from tests.support.pages.browser import PHONE, call
from tests.support.pages.traffic import requests_to
from tests.support.servers.programs import need_program
from tests.support.servers.server import ServerProcess

LINK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 750_000 / 8,
}
NOTE_WHEN_DRAWN = """
window.drawn = new Promise((resolve) =>
  new MutationObserver(() => resolve(performance.now())).observe(document, {
    subtree: true,
    attributeFilter: ["data-ply"],
  }),
);
"""


def main(runs: Annotated[int, typer.Option(min=1)] = 5, language: str = "fr") -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        ServerProcess(folder, log_format="json", rate_limits=None) as server,
        sync_playwright() as playwright,
    ):
        program = need_program("chromium-headless-shell")
        browser = playwright.chromium.launch(executable_path=program, args=FLAGS)
        for game in tablee.game_names():
            visits = [_two_tables(browser, server, game, language) for _run in range(runs)]
            for name, loads in zip(("cold", "warm"), zip(*visits, strict=True), strict=True):
                seconds, requests = map(median, zip(*loads, strict=True))
                print(f"{game}, {name}: {seconds:.2f} s, {requests:.0f} requests", flush=True)


def _two_tables(
    browser: Browser, server: ServerProcess, game: str, language: str
) -> list[tuple[float, int]]:
    with browser.new_context(base_url=server.url, viewport=PHONE, locale=language) as context:
        page = context.new_page()
        page.add_init_script(NOTE_WHEN_DRAWN)
        call(page, "/api/guests", {"name": "Ada"})
        devtools = context.new_cdp_session(page)
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", LINK)
        return [_load_table(page, server, game) for _table in range(2)]


def _load_table(page: Page, server: ServerProcess, game: str) -> tuple[float, int]:
    page.goto("about:blank")
    table = call(page, "/api/tables", {"game": game, "seats": ["me", "bot:random"]})
    sockets = []
    page.on("websocket", lambda socket: sockets.append(socket))
    before = len(requests_to(server))
    page.goto(f"/t/{table['id']}", wait_until="commit")
    seconds = page.evaluate("drawn") / 1000
    page.wait_for_load_state("networkidle")
    time.sleep(0.5)
    return seconds, len(requests_to(server)) - before + len(sockets)


if __name__ == "__main__":
    typer.run(main)
