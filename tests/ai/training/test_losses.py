"""Each network in PyTorch is the one that plays, and its loss reaches all of its layers."""

import numpy as np
import pytest

import tablee
from tablee.ai.compiled.afterstates import CHANCE, LEAD
from tablee.ai.compiled.decisions import shipped_net
from tablee.ai.compiled.network import evaluate
from tablee.ai.compiled.vectors import WIDTH, blocks
from tablee.ai.training.selfplay import play_games
from tablee.games.lost_cities.ai import network as cities
from tablee.games.lost_cities.ai.cardsets import RANKS
from tablee.games.lost_cities.ai.training import LEAD_NOW
from tablee.games.schotten_totten.ai import network as stones
from tablee.games.schotten_totten.ai.features import LEAD_UNIT, OPEN
from tests.support.extras import need_torch

pytestmark = pytest.mark.slow

torch = need_torch()


def self_play(name, games):
    """The shipped weights' moves, with the values that the compiled network gave them."""
    trainer, rng = tablee.load(name).trainer(0), np.random.default_rng(0)
    net = shipped_net(trainer.kit)
    matchups = [trainer.matchup(rng, 10**6, 0.5) for _game in range(games)]
    samples = play_games(trainer.kit, trainer.label, (net, net), matchups, range(games))
    return trainer, net, samples._make(array[samples.is_trainable] for array in samples)


def outputs(module, net, samples):
    found = module.forward(torch.from_numpy(net), torch.from_numpy(samples.inputs).int())
    return [each.numpy() for each in found]


def close_to(expected):
    return pytest.approx(np.array(expected), abs=1e-3)


def test_the_sparse_network():
    from tablee.ai.training import losses

    trainer, net, samples = self_play("time-splicers", 3)
    compiled, work = trainer.kit.from_python(evaluate), blocks(trainer.network.work_rows)
    expected = [compiled(net, work, inputs) for inputs in samples.inputs]
    assert np.array(outputs(losses, net, samples)) == close_to(expected)


def test_schotten_totten():
    trainer, net, samples = self_play("schotten-totten", 5)
    odds, lead, stone_odds = outputs(trainer.kit.optional("loss"), net, samples)
    assert 1 / (1 + np.exp(-odds)) == close_to(samples.values[:, CHANCE])
    assert LEAD_UNIT * lead == close_to(samples.values[:, LEAD])
    is_open = samples.inputs[:, stones.STRIDE - 1 :: stones.STRIDE] == OPEN
    expected = samples.labels[:, stones.OWNERS :][is_open]
    assert 1 / (1 + np.exp(-stone_odds[is_open])) == close_to(expected)


def test_lost_cities():
    trainer, net, samples = self_play("lost-cities", 20)
    assert set(samples.inputs[:, cities.COLOUR_COUNT]) == {5, 6}
    gain, spread, cards = outputs(trainer.kit.optional("loss"), net, samples)
    lead = samples.labels[:, LEAD_NOW] + cities.POINTS * gain
    assert lead == close_to(samples.values[:, LEAD])
    spreads = samples.labels[:, trainer.kit.optional("training").SPREAD]
    assert np.maximum(1, cities.POINTS * spread) == close_to(spreads)

    call, work = trainer.kit.from_python, blocks(trainer.network.work_rows)
    for inputs, found in zip(samples.inputs[:50], cards, strict=False):
        call(cities.set_context, "policy")(net, work, inputs, 1, cities.SUM)
        for colour in range(inputs[cities.COLOUR_COUNT]):
            own = inputs[cities.STARTS[colour] :]
            call(cities.embed, "policy")(net, work, own, cities.HIDDEN, cities.CARDS, cities.PART)
            assert found[colour] == close_to(work[cities.PART, : cities.LUCK + RANKS])


@pytest.mark.parametrize("name", ["lost-cities", "schotten-totten", "time-splicers"])
def test_every_hidden_layer_learns_and_the_loss_falls(name, monkeypatch):
    monkeypatch.setattr("tablee.ai.training.trainer.STEP_GAMES", 8)
    trainer = tablee.load(name).trainer(0)
    learner, first = trainer.learner, trainer.learner.net.copy()
    samples, rows = trainer.sample(shipped_net(trainer.kit), 10**6, 0.5)
    batch = torch.from_numpy(samples.inputs[rows]).int(), torch.from_numpy(samples.labels[rows])
    for _pass in range(5):
        learner.learn(samples.inputs, samples.labels, rows, 0.002)
    before, after = (learner.loss(torch.from_numpy(net), *batch) for net in (first, learner.net))
    assert after < before
    square = learner.snapshot()["square"]
    for layer in trainer.network.hidden_layers():
        assert sum(square[unit.inputs, unit.column].max() > 1e-12 for unit in layer) > WIDTH / 2
