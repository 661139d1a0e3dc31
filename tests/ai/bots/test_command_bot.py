"""Bots that are outside programs: how they play, forfeit and are stopped."""

import json
import shlex
import signal
import subprocess
import sys
import time

import psutil
import pytest

import tablee
from tablee.ai.bots import command_bot
from tablee.ai.research.arena import Match
from tests.support.commands import assert_refused, tablee_command
from tests.support.paths import ROOT
from tests.support.servers.programs import need_program

GAME = tablee.load("lost-cities")
LOOP = "import sys, json, time\nfor line in sys.stdin:\n    view = json.loads(line)['view']\n    "
ANSWER = "print(json.dumps({'move': view['legal'][0]}), flush=True)"


def bot_that(does):
    return "cmd:" + shlex.join([sys.executable, "-c", LOOP + does])


def children():
    return {child.pid for child in psutil.Process().children()}


@pytest.mark.parametrize(
    ("does", "reason"),
    [
        (ANSWER, None),
        ("time.sleep(600)", "gave no answer within 1 s"),
        ("sys.exit(3)", "ended with status 3"),
        ("print('thinking…', flush=True)", "answered “thinking…”"),
        ("print('[' * 10**6, flush=True)", "answered “[[["),
        ("print('{\"move\": 7}', flush=True)", "answered “{"),
        ('print(\'{"move": "fly"}\', flush=True)', "illegal move “fly”"),
    ],
)
def test_a_command_plays_or_forfeits_with_the_reason_and_never_lingers(monkeypatch, does, reason):
    hangs, before = "sleep" in does, children()
    monkeypatch.setattr(command_bot, "START_SECONDS", 0)
    match = Match(GAME, [bot_that(does), "random"], move_seconds=1 if hangs else 60)
    for outcome in match.play_deal(0):
        assert outcome.forfeits[0].startswith(reason) if reason else not outcome.forfeits
    assert children() <= before


@pytest.mark.slow
def test_the_example_in_javascript_beats_random():
    example = ROOT / "examples/lowest_card.js"
    bot = "cmd:" + shlex.join([str(need_program("node")), str(example)])
    done = tablee_command("arena", "lost-cities", bot, "random", "--games=10", "--json")
    first, _second = json.loads(done.stdout)["bots"]
    assert first["forfeits"] == {}
    assert first["margin"]["mean"] > 0


def test_a_missing_program_is_refused_before_the_match():
    assert_refused(tablee_command("arena", "lost-cities", "cmd:nowhere", "easy"), "no such program")


@pytest.mark.slow
@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("stop", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_stopped_arena_leaves_no_bot_behind(tmp_path, stop, jobs):
    hangs = bot_that("import os; open(str(os.getpid()), 'w'); time.sleep(600)")
    words = "arena", "lost-cities", hangs, "random", f"--jobs={jobs}", "--move-seconds=500"
    with subprocess.Popen(
        [sys.executable, "-m", "tablee", *words],
        cwd=tmp_path,
        preexec_fn=lambda: signal.signal(getattr(signal, stop), signal.SIG_DFL),
    ) as arena:
        while len(list(tmp_path.iterdir())) < jobs:
            assert arena.poll() is None
            time.sleep(0.05)
        family = psutil.Process(arena.pid).children(recursive=True)
        arena.send_signal(getattr(signal, stop))
        arena.wait(60)
    for _wait in range(600):
        if not (left := [each for each in family if is_alive(each)]):
            break
        time.sleep(0.05)
    for each in left:
        each.kill()
    assert left == []


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
