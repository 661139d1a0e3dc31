"""Chromium, and visitors whose console errors fail the test. See `browser.py` for what they do."""

import pytest

from tests.support.servers.programs import need_program
from tests.support.servers.server import seeded_server

PLAIN_HOST = "tablee.test"
"""A name for loopback that browsers do not trust as they trust localhost."""

FLAGS = [
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1",
    # The rest spare the processor: no emulated GPU, no speaker, no browser menus made in advance.
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-audio-output",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIReloadButton,InitialWebUI",
]


@pytest.fixture(scope="module")
def browser(request):
    """For one module only, since Playwright's event loop cannot run beside an async test's.

    The headless shell costs a third less. A module that needs the whole browser sets `CHROMIUM`.
    """
    from playwright.sync_api import sync_playwright

    program = need_program(getattr(request.module, "CHROMIUM", "chromium-headless-shell"))
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program, args=FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def live_site(tmp_path_factory):
    """A seeded server that browser tests share. To kill one, use `start_server`.

    It has no bot workers, so the stand-in plays for every level but `random`.
    """
    with seeded_server(tmp_path_factory.mktemp("live-site")) as server:
        yield server


@pytest.fixture
def visit(browser, live_site, start_server):
    """`visit(path, name=None, url=None, **context)` is a new person's page, opened at `path`.

    It asks for `start_server` so that pages close before a test's own server is stopped.
    """
    from tests.support.pages.browser import Visits

    visits = Visits(browser, live_site.url)
    yield visits.open
    visits.close()
    assert visits.errors == []
