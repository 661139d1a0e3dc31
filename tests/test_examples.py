"""The programs in examples/, run as their headers say."""

import json
import re
import subprocess
import sys

import pytest

from tests.support.commands import tablee_command
from tests.support.games.records import reference_record
from tests.support.paths import ROOT
from tests.support.servers.server import seeded_server
from tests.support.servers.visitors import guest_client, play_against_a_bot

EXAMPLES = ROOT / "examples"


def run_example(name, *arguments):
    return subprocess.check_output([sys.executable, EXAMPLES / name, *arguments], text=True)


def arena(*arguments):
    result = tablee_command("arena", *arguments, "--jobs=1", "--json", cwd=EXAMPLES)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)["bots"][0]


def test_a_first_bot_beats_random():
    result = arena("lost-cities", "first_bot:Cautious", "random", "--games=60")
    assert result["forfeits"] == {}
    assert result["win_rate"]["low"] > 0.5


def test_openspiels_bot_plays_whole_games_in_the_arena(monkeypatch):
    monkeypatch.setenv("ISMCTS_SIMULATIONS", "3")
    result = arena("time-splicers", "openspiel_bot:Ismcts", "random", "--games=2", "-omax_rounds=8")
    assert result["forfeits"] == {}


@pytest.mark.slow
def test_an_agent_trained_on_batches_beats_random():
    before, after = map(int, re.findall(r"(\d+)%", run_example("train_on_batches.py")))
    # Each figure is over some 500 games, so is good to about ±5 points.
    assert 40 < before < 60
    assert after > 80


@pytest.mark.slow
def test_a_sites_games_are_exported_without_names_and_loaded(tmp_path):
    with seeded_server(tmp_path) as server, guest_client(server.url, "Zoé") as client:
        play_against_a_bot(client, "time-splicers", max_rounds=3)
        client.post("/api/records", json=reference_record("lost-cities-default"))
        exported = tablee_command("export", "--data", server.settings["data"]).stdout
    assert "Zo" not in exported
    (tmp_path / "games.jsonl").write_text(exported)
    report = run_example("study_export.py", tmp_path / "games.jsonl")
    assert re.fullmatch(r"time-splicers, 2 players: seat 0 won \d+% of 1 games\n", report)
