import pytest

from tests.support.paths import ROOT


@pytest.fixture
def scripted_brain(tmp_path, monkeypatch):
    """Let worker processes import `tests.support.scripted_brain`, and find its switches."""
    monkeypatch.setenv("SCRIPTED_BRAIN", str(tmp_path))
    monkeypatch.setenv("PYTHONPATH", str(ROOT))


@pytest.fixture
def punctual_bots(monkeypatch):
    """With no workers, let the stand-in's moves pass for each level's own."""
    from tablee.tables.thinking.bot_service import BotService, Choice

    real = BotService.move

    async def move(*arguments):
        return Choice((await real(*arguments)).move)

    monkeypatch.setattr(BotService, "move", move)
