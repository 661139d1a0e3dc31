"""Firefox and WebKit as Debian builds them, which Playwright cannot drive, behind one interface."""

import json
import os
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from tests.support.pages.browser import PATIENCE
from tests.support.paths import ROOT
from tests.support.servers.programs import missing, need_program

TAKES_A_CLICK = """selector => {
    const control = document.querySelector(selector);
    if (!control) return false;
    const { x, y, width, height } = control.getBoundingClientRect();
    return control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


class BrowserError(Exception):
    pass


class Page:
    """`send(command, argument)` knows `goto`, `evaluate` and `click`."""

    def __init__(self, send):
        self.send = send

    def goto(self, address):
        self.send("goto", address)

    def evaluate(self, function, argument=None):
        return self.send("evaluate", f"({function})({json.dumps(argument)})")

    def wait_for(self, function, argument=None):
        """Errors are waited out too, since the page may be changing."""
        deadline, last = time.monotonic() + PATIENCE / 1000, None
        while time.monotonic() < deadline:
            try:
                if last := self.evaluate(function, argument):
                    return last
            except BrowserError as error:
                last = error
            time.sleep(0.03)
        raise AssertionError(f"never true for {argument}: {function} ({last})")

    def click(self, selector):
        self.wait_for(TAKES_A_CLICK, selector)
        self.send("click", selector)


@contextmanager
def firefox():
    if not (ROOT / "node_modules" / "puppeteer-core").exists():
        missing("puppeteer-core", "npm ci")
    command = [
        need_program("node"),
        Path(__file__).with_name("firefox.js"),
        need_program("firefox-esr"),
    ]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as bridge:

        def send(*words):
            print(json.dumps(words), file=bridge.stdin, flush=True)
            answer = json.loads(bridge.stdout.readline())
            if "error" in answer:
                raise BrowserError(answer["error"])
            return answer["value"]

        yield Page(send)


@contextmanager
def _screen():
    """The name of an X display that nobody sees."""
    command = [
        need_program("Xvfb"),
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-screen",
        "0",
        "800x900x24",
    ]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def webkit():
    from selenium import webdriver
    from selenium.common import WebDriverException

    program = need_program("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    with _screen() as display:
        settings = {
            "DISPLAY": display,
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            "no_proxy": "127.0.0.1",
        }
        service = webdriver.WebKitGTKService(program, env=os.environ | settings)
        with webdriver.WebKitGTK(options=options, service=service) as driver:
            # As narrow as its window goes.
            driver.set_window_size(450, 760)
            commands = {
                "goto": driver.get,
                "evaluate": lambda expression: driver.execute_script(f"return {expression}"),
                "click": lambda selector: driver.find_element("css selector", selector).click(),
            }

            def send(command, argument):
                try:
                    return commands[command](argument)
                except WebDriverException as error:
                    raise BrowserError(error.msg) from None

            yield Page(send)
