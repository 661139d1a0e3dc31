"""CI fails when a test skips, and when either the checks or the tests fail."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support.paths import ROOT

SKIPS = {
    "inside": "def test_it(): pytest.skip('No oven.')",
    "marked": "@pytest.mark.skipif(True, reason='No oven.')\ndef test_it(): pass",
    "expected": "@pytest.mark.xfail(reason='No oven.')\ndef test_it(): assert False",
    "module": "pytest.importorskip('oven', reason='No oven.')",
}


@pytest.mark.parametrize(
    ("ci", "status", "summary"),
    [("", 0, "3 skipped, 1 xfailed"), ("true", 1, "2 failed, 2 errors")],
)
def test_a_skip_fails_in_ci_alone(tmp_path, ci, status, summary):
    for name, source in SKIPS.items():
        (tmp_path / f"test_{name}.py").write_text(f"import pytest\n{source}\n")
    flags = "-p", "tests.support.no_skips", "--continue-on-collection-errors", "-ra"
    variables = {"CI": ci, "PYTHONPATH": str(ROOT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = subprocess.run(
        [sys.executable, "-m", "pytest", *flags],
        cwd=tmp_path,
        env=os.environ | variables,
        capture_output=True,
        text=True,
    )
    assert done.returncode == status, done.stdout
    assert summary in done.stdout
    assert done.stdout.count("No oven.") >= len(SKIPS)


@pytest.mark.parametrize(
    "failing", [None, "scripts/check", "scripts/test", "bin/apt-get", "bin/python3"]
)
def test_the_run_fails_if_any_step_does(tmp_path, failing):
    """On a copy of the script, whose every step is a stand-in."""
    shutil.copytree(ROOT / ".ci", tmp_path / ".ci")
    steps = ["scripts/setup", "scripts/check", "scripts/test", "bin/apt-get", "bin/npm"]
    # `dpkg` fails, so there is always something to install.
    for step in [*steps, "bin/python3", "bin/dpkg"]:
        path = tmp_path / step
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"#!/bin/sh\necho 1\nexit {int(step in (failing, 'bin/dpkg'))}\n")
        path.chmod(0o755)
    variables = os.environ | {"PATH": f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run([tmp_path / ".ci/run"], env=variables, capture_output=True)
    assert done.returncode == int(failing is not None), done.stderr
