"""The first release's weights and checkpoints. One of its Lost Cities sets is the shipped one."""

import json
from pathlib import Path

import numpy as np
import pytest

import tablee
from tablee.ai.compiled import decisions
from tablee.ai.compiled.policy import policy_of
from tablee.ai.compiled.weights import load_arrays, save_arrays
from tablee.ai.training import trainer
from tablee.ai.training.run import Run
from tablee.core.records import positions
from tests.support.extras import need_torch
from tests.support.games.records import reference_record

pytestmark = pytest.mark.slow

FOLDER = Path(__file__).with_name("first_release")
SPLICERS = load_arrays(FOLDER / "time-splicers-weights.npz")


def test_its_time_splicers_weights_give_the_chances_that_they_gave_then(monkeypatch):
    kit = tablee.load("time-splicers").brain().kit
    net = policy_of(kit).network.restored(SPLICERS, "net")
    monkeypatch.setattr(decisions, "shipped_net", lambda _kit: net)
    expected = json.loads((FOLDER / "time-splicers-chances.json").read_text())
    found = {}
    for state in positions(reference_record("time-splicers-3-players")):
        if str(state.ply) in expected:
            view = state.view(state.turn)
            values = decisions.searched_values(kit, kit.encode(state.game, view), 0, 0)
            found[str(state.ply)] = {m: values[kit.codec.move_code(m)].chance for m in view.legal}
    assert found == {ply: pytest.approx(chances, abs=1e-4) for ply, chances in expected.items()}


def cities_weights():
    """Two sets, each with a third head. Only the first can play here."""
    net = decisions.shipped_net(tablee.load("lost-cities").brain().kit)
    careful = np.vstack([net, np.ones_like(net[:1])])
    return {"careful": careful, "reckless": np.zeros_like(careful)}


def test_its_lost_cities_weights_load_as_the_set_for_a_sound_opponent():
    kit = tablee.load("lost-cities").brain().kit
    net = policy_of(kit).network.restored(cities_weights(), "net")
    assert np.array_equal(net, decisions.shipped_net(kit))


def learner(net, prefix=""):
    arrays = {"net": net, "mean": net / 100, "square": net**2, "updates": np.array(900)}
    return {prefix + name: array for name, array in arrays.items()}


@pytest.mark.parametrize("name", ["lost-cities", "time-splicers"])
def test_its_checkpoints_resume(name, tmp_path, monkeypatch):
    need_torch()
    game = tablee.load(name)
    monkeypatch.setattr(trainer, "STEP_GAMES", 2)
    monkeypatch.setattr(type(game.trainer(0)), "match_games", 40)
    if name == "lost-cities":
        careful, reckless = cities_weights().values()
        save_arrays(tmp_path / "weights.npz", cities_weights())
        saved = {"rival": careful} | learner(careful, "careful.") | learner(reckless, "reckless.")
    else:
        saved = learner(SPLICERS["net"].astype(np.float32))
    run = {"label": f"{name} with seed 0", "games": 10**6, "played": 10**6 - 20, "best": 0.99}
    notes = {f"run.{key}": np.array(value) for key, value in run.items()}
    save_arrays(tmp_path / "checkpoint.npz", saved | notes)
    (step,) = Run(game, tmp_path, None, 0).steps(10**6)
    assert step.played >= 10**6
    assert step.match > 0.45, "it has forgotten how to play"
    assert list(load_arrays(tmp_path / "weights.npz")) == ["net"]


@pytest.mark.parametrize("name", ["lost-cities", "schotten-totten"])
def test_a_long_run_of_theirs_goes_on_training_its_value_network(name, monkeypatch):
    need_torch()
    monkeypatch.setattr(trainer, "STEP_GAMES", 2)
    first, second = (tablee.load(name).trainer(0) for _run in range(2))
    net = decisions.shipped_net(first.kit)
    first.restore(learner(net.copy()))
    second.restore(first.snapshot())
    second.advance(5_000_000, 0.5)
    assert list(second.weights()) == ["net"]
    assert not np.array_equal(second.learner.net, net)


def test_the_units_that_its_checkpoints_lack_can_learn():
    need_torch()
    run = tablee.load("time-splicers").trainer(0)
    run.restore(learner(SPLICERS["net"].astype(np.float32)))
    net, (first, _second) = run.learner.net, run.network.hidden_layers()
    assert all(net[unit.inputs, unit.column].any() for unit in first)
