from itertools import pairwise

import numpy as np
import pytest

import tablee
from tablee.ai.vectors import blocks
from tablee.games.lost_cities.ai import learning, network, pupil, renewal, selfplay, trainer
from tablee.games.lost_cities.ai.kernel import SIZE
from tests.support.training import assert_resuming_changes_nothing

pytestmark = pytest.mark.slow


@pytest.fixture
def short_steps(monkeypatch):
    monkeypatch.setattr(pupil, "SITTINGS", 3)
    monkeypatch.setattr(pupil, "SITTING_GAMES", 20)
    monkeypatch.setattr(trainer, "MATCH_GAMES", 10)


@pytest.fixture
def net():
    return network.copy_net(network.shipped_desks().careful.net)


def practise(net, games):
    """Lessons, and the rows of the network's own moves."""
    state, lessons = np.zeros(SIZE, np.int64), selfplay.new_lessons(120 * games)
    recipe = selfplay.Recipe(selfplay.MIXED, whim=1.0, daring=1.0, guidance=0.0)
    count = selfplay.practise(state, network.new_desk(net), lessons, games, recipe)
    return lessons, selfplay.own_rows(lessons, count)


def test_the_gradient_matches_finite_differences(net):
    gradient, desk = blocks(network.NET_ROWS), network.new_desk(net)
    lessons, rows = practise(net, 2)
    # Without the side outputs, the gradient is that of the loss that `study` returns.
    net[network.SPREAD :] = net[network.CARDS : network.HEAD] = 0
    net[network.SUM_CONTEXT : network.CARDS, 1] = lessons.notes[:, selfplay.SPREAD_TARGET] = 0
    learning.study(net, gradient, desk.work, lessons, rows)

    starts = [network.FACT, network.AMOUNT, network.COLOUR_CONTEXT, network.SUM_CONTEXT]
    starts += [network.EMBED, network.HEAD, network.HEAD_BIAS, network.GAIN, network.SPREAD]
    for start, end in pairwise(starts):
        part = slice(start, network.CARDS if start == network.EMBED else end)
        slope = np.linalg.norm(gradient[part])
        losses = []
        for step in (0.001, -0.001):
            moved = blocks(network.NET_ROWS)
            moved[:] = net
            moved[part] += step * gradient[part] / slope
            losses.append(learning.study(moved, blocks(len(net)), desk.work, lessons, rows))
        assert (losses[0] - losses[1]) / 0.002 == pytest.approx(slope, rel=0.05)


def test_taking_the_luck_out_of_targets_adds_no_bias(net):
    lessons, rows = practise(net, 300)
    fortunes = lessons.notes[rows, selfplay.FORTUNE]
    assert fortunes.std() > 1
    assert abs(fortunes.mean()) < 3 * fortunes.std() / len(rows) ** 0.5


def test_silent_units_learn_again_and_the_answers_stay_put(net):
    lessons, rows = practise(net, 20)
    silenced = [network.EMBED + 3, network.HEAD + 3]
    net[network.FACT : network.AMOUNT : network.HALVES, 3] = -10
    net[network.SUM_CONTEXT : network.EMBED, 3] = -100

    def study():
        gradient = blocks(network.NET_ROWS)
        return learning.study(net, gradient, network.new_desk(net).work, lessons, rows), gradient

    loss, gradient = study()
    assert not gradient[silenced].any()
    square = np.ones_like(net)
    square[silenced] = square[network.CARDS + 3] = 0
    renewal.revive(net, square, np.random.default_rng(0))
    new_loss, gradient = study()
    assert new_loss == loss
    assert gradient[silenced].any(axis=1).all()


@pytest.mark.usefixtures("short_steps")
def test_a_resumed_run_ends_where_an_unbroken_one_does(tmp_path):
    game = tablee.load("lost-cities")
    assert_resuming_changes_nothing(game, tmp_path, 300, stop_at=60, net="careful.net")


@pytest.mark.usefixtures("short_steps")
def test_the_two_sets_of_weights_part_late_in_a_run():
    school = trainer.LostCitiesTrainer(seed=0)
    school.advance(0, 0.0)
    assert np.array_equal(*school.weights().values())
    school.advance(60, 0.9)
    assert not np.array_equal(*school.weights().values())
