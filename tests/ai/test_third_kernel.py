"""A game that has only a kernel, a codec and features, taken through the manual's steps."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.support.extras import need_torch
from tests.support.paths import ROOT

EXAMPLES = ROOT / "examples"

pytestmark = pytest.mark.slow


def test_it_trains_passes_the_contracts_and_plays_well(tmp_path):
    need_torch()
    shutil.copytree(EXAMPLES / "spring-tide/spring_tide", tmp_path / "spring_tide")
    installed = tmp_path / "spring_tide-1.0.dist-info"
    installed.mkdir()
    (installed / "METADATA").write_text("Name: tablee-spring-tide\nVersion: 1.0\n")
    (installed / "entry_points.txt").write_text(
        "[tablee.games]\nspring-tide = spring_tide:SpringTide\n"
    )
    path = os.pathsep.join(map(str, (tmp_path, EXAMPLES / "high-tide")))

    def python(*words):
        variables = os.environ | {"PYTHONPATH": path}
        command = [sys.executable, *words]
        return subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, text=True)

    untrained = python("-c", "import tablee; tablee.load('spring-tide').brain().warm()")
    assert "weights.npz is missing. Run “tablee train”" in untrained.stderr

    trained = python("-m", "tablee", "train", "spring-tide", "run", "--games", "10000")
    assert trained.returncode == 0, trained.stderr
    shutil.copy(tmp_path / "run/weights.npz", tmp_path / "spring_tide/ai")

    tests = shutil.copy(EXAMPLES / "spring-tide/tests/test_spring_tide.py", tmp_path)
    contracts = python("-m", "pytest", "-q", tests, "-k", "Kernel")
    assert contracts.returncode == 0, contracts.stdout

    ladder = python("-c", LADDER)
    assert ladder.returncode == 0, ladder.stderr
    assert min(json.loads(ladder.stdout)) > 0.52


LADDER = """
import numpy as np, tablee
game = tablee.load("spring-tide")
def share(better, worse, games):
    first = tablee.simulate(game, [better, worse], games).scores
    second = tablee.simulate(game, [worse, better], games).scores
    margins = np.concatenate([first[:, 0] - first[:, 1], second[:, 1] - second[:, 0]])
    return float((1 + np.sign(margins).mean()) / 2)
levels = "random", "easy", "medium", "expert"
print([share(better, worse, 600) for worse, better in zip(levels, levels[1:])])
"""
