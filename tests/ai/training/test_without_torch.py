"""Only learning needs PyTorch. Nothing else even tries to import it."""

import os
import subprocess
import sys

import pytest

import tablee
from tests.support.commands import assert_refused, tablee_command
from tests.support.servers.server import ServerProcess
from tests.support.servers.visitors import guest_client, play_against_a_bot

pytestmark = pytest.mark.slow


@pytest.fixture
def attempt(tmp_path, monkeypatch):
    """New processes find no PyTorch, and write this file if they look for it."""
    path = tmp_path / "attempt"
    source = f"open({str(path)!r}, 'w').close()\nraise ModuleNotFoundError(name='torch')\n"
    (tmp_path / "torch.py").write_text(source)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    return path


def test_training_names_the_extra(attempt, tmp_path):
    assert_refused(tablee_command("train", "lost-cities", tmp_path / "run"), "'train' extra")
    assert attempt.exists()


def test_the_bots_and_the_kernel_contract_do_without(attempt):
    # The contract's checks have every level move, and play the first games of a training run.
    script = f"""
import tablee.testing
from tablee.ai.checks import kernel
for name in {list(tablee.game_names())}:
    kernel.main(name, 1)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert not attempt.exists()


def test_the_site_does_without(attempt, tmp_path):
    with ServerProcess(tmp_path / "site") as server, guest_client(server.url) as client:
        assert tablee.replay(play_against_a_bot(client, "schotten-totten")).winners
    assert not attempt.exists()
