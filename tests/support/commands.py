"""The `tablee` command, run as a user runs it."""

import subprocess
import sys


def tablee_command(*arguments, **how):
    command = [sys.executable, "-m", "tablee", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=280, **how)


def assert_refused(result, cause):
    """One line on standard error that names the cause, and a failing status."""
    assert result.returncode != 0
    assert result.stdout == ""
    assert len(result.stderr.splitlines()) == 1, result.stderr
    assert cause in result.stderr
