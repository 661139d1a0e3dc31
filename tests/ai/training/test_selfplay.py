"""The trainer that all games share."""

import numpy as np
import pytest

import tablee
from tablee.ai.compiled.decisions import shipped_net
from tablee.ai.compiled.weights import load_arrays
from tablee.ai.training import trainer as shared
from tablee.ai.training.run import Run
from tablee.ai.training.selfplay import Samples, td_errors, traced
from tests.support.extras import need_torch

pytestmark = pytest.mark.slow

GAMES = ["lost-cities", "schotten-totten", "time-splicers"]


@pytest.fixture(params=GAMES)
def game(request, monkeypatch):
    game = tablee.load(request.param)
    monkeypatch.setattr(shared, "STEPS", 3)
    monkeypatch.setattr(shared, "STEP_GAMES", 8)
    monkeypatch.setattr(type(game.trainer(0)), "match_games", 4)
    return game


def test_targets_follow_the_equation():
    """One seat's three moves, the first two in one turn, and its outcome. It explored once."""
    values, best = np.array([[0.5, 0.4, 0.7, 1.0], [0.5, 0.6, 0.7, 1.0]])[:, :, None]
    turns, following = np.array([0, 0, 2, 3]), np.array([1, 2, 3, 0])
    samples = Samples(None, None, values, best, None, turns, following, None)
    errors = td_errors(samples, 0, discount=0.9)
    assert errors == pytest.approx([0.6 - 0.5, 0.63 - 0.4, 0.9 - 0.7, 0])
    second = 0.23 + 0.45 * 0.2
    assert traced(samples, errors, 0.5, 0.9) == pytest.approx([0.1 + 0.5 * second, second, 0.2, 0])


def test_a_resumed_run_ends_where_an_unbroken_one_does(game, tmp_path):
    need_torch()
    list(Run(game, tmp_path / "whole", 144, seed=1).steps(every=144))
    next(Run(game, tmp_path / "broken", 144, seed=1).steps(every=24))
    partway = load_arrays(tmp_path / "broken/checkpoint.npz")
    list(Run(game, tmp_path / "broken", None, seed=1).steps(every=144))
    whole, broken = (load_arrays(path) for path in tmp_path.glob("*/checkpoint.npz"))
    for name in "net", "mean", "square":
        assert np.array_equal(whole[name], broken[name])
        assert not np.array_equal(whole[name], partway[name])


def test_dormant_units_learn_again_and_the_answers_stay_put(game):
    torch, trainer = need_torch(), game.trainer(0)
    learner, network = trainer.learner, trainer.network
    learner.net[:] = shipped_net(trainer.kit)
    samples, rows = trainer.sample(learner.net, 10**6, 0.5)
    units = [layer[3] for layer in network.hidden_layers()]
    square = learner.snapshot()["square"]
    square[:] = 1
    for inputs, column, outputs in units[:2]:
        learner.net[inputs, column] = 0
        square[outputs] = 0

    def loss_and_gradient():
        net = torch.tensor(learner.net, requires_grad=True)
        inputs, labels = torch.tensor(samples.inputs[rows]), torch.tensor(samples.labels[rows])
        loss = learner.loss(net, inputs.int(), labels)
        loss.backward()
        return loss.item(), net.grad.numpy()

    loss, gradient = loss_and_gradient()
    assert not any(gradient[unit.outputs].any() for unit in units[:2])
    learner.recycle_dormant_units(np.random.default_rng(0))
    new_loss, gradient = loss_and_gradient()
    assert new_loss == loss
    assert all(gradient[unit.outputs].any() for unit in units[:2])


def test_a_network_of_its_own_is_not_trained_on_the_sparse_one_s_loss(monkeypatch):
    need_torch()
    trainer = tablee.load("lost-cities").trainer(0)
    monkeypatch.setattr(trainer.kit, "optional", lambda _name: None)
    with pytest.raises(tablee.TableeError, match=r"loss\.py is missing"):
        trainer.advance(0, 0.0)


@pytest.mark.parametrize("saved", [{}, {"net": np.zeros((5, 64))}, {"net": np.zeros(())}])
def test_weights_of_another_shape_are_refused(game, saved):
    with pytest.raises(tablee.TableeError, match="fit another network"):
        game.trainer(0).network.restored(saved, "net")
