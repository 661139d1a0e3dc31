"""A pytest plugin: when `CI` is set, a skipped test or module fails, so that none goes unrun."""

import os

import pytest


def _failed_if_skipped(report):
    if report.skipped and os.environ.get("CI"):
        # Pytest counts an expected failure as a skip, and passes the run while it has this note.
        reason = vars(report).pop("wasxfail", None)
        report.outcome = "failed"
        report.longrepr = f"Nothing may skip in CI. {report.longrepr if reason is None else reason}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _failed_if_skipped((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _failed_if_skipped((yield))
