"""Outside programs that some tests need."""

import shutil

import pytest

ADVICE = {
    "chromium": "apt-get install chromium",
    "chromium-headless-shell": "apt-get install chromium-headless-shell",
    "firefox-esr": "apt-get install firefox-esr",
    "node": "apt-get install npm",
    "pgbouncer": "apt-get install pgbouncer",
    "WebKitWebDriver": "apt-get install webkit2gtk-driver dbus-x11",
    "Xvfb": "apt-get install xvfb",
    "git": "apt-get install git",
}


def missing(what, advice):
    """Skip the test. In CI that is a failure: see `tests/support/no_skips.py`."""
    pytest.skip(f"{what} is missing. To get it: {advice}")


def need_program(name, path=None):
    """The full path of a program on PATH, or in the folders of `path`."""
    found = shutil.which(name) or (path and shutil.which(name, path=str(path)))
    return found or missing(name, ADVICE.get(name, f"install {name}"))
