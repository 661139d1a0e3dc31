"""The browser code, as far as it can be held without a browser."""

import re
import subprocess
from pathlib import Path

from scripts import browser_types
from tablee.core.languages import PACKAGE
from tests.support.servers.programs import need_program

UNIT_TESTS = sorted(Path(__file__).parent.glob("js/*.test.js"))


def test_its_pure_logic_passes_its_unit_tests():
    command = [need_program("node"), "--test", "--test-reporter=tap", *UNIT_TESTS]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    counts = dict(re.findall(r"^# (tests|pass) (\d+)$", run.stdout, re.MULTILINE))
    assert run.returncode == 0, run.stdout + run.stderr
    assert counts["pass"] == counts["tests"] != "0", "Some were skipped."


def test_its_types_are_the_servers():
    for path, text in browser_types.declarations().items():
        assert path.read_text(encoding="utf-8") == text, "run scripts/browser_types.py"


def test_safari_is_given_its_prefix():
    for path in PACKAGE.rglob("*.css"):
        prefixes = re.findall(r"(-webkit-)?user-select", path.read_text(encoding="utf-8"))
        assert prefixes.count("-webkit-") == prefixes.count(""), path
