"""Fixtures for tests of the bots' worker processes."""

import pytest

from tests.support.paths import ROOT


@pytest.fixture
def scripted_brain(tmp_path, monkeypatch):
    """Let worker processes import `tests.support.games.scripted_brain`, and find its switches."""
    monkeypatch.setenv("SCRIPTED_BRAIN", str(tmp_path))
    monkeypatch.setenv("PYTHONPATH", str(ROOT))


@pytest.fixture
def punctual_bots():
    from tablee.ai.bots.levels import LEVELS
    from tests.support.servers.punctual import punctual

    with punctual(*LEVELS):
        yield


@pytest.fixture
def expert():
    """The site's expert answers from the test's own process, which spares starting a worker."""
    from tests.support.servers.expert import expert_in_process

    with expert_in_process():
        yield
