from itertools import pairwise

import numpy as np
import pytest

import tablee
from tablee.ai.training import Run, load_arrays
from tablee.ai.vectors import blocks
from tablee.games.lost_cities.ai import learning, network, selfplay, trainer
from tablee.games.lost_cities.ai.kernel import STATE_SIZE


@pytest.fixture
def short_steps(monkeypatch):
    monkeypatch.setattr(trainer, "SITTINGS", 3)
    monkeypatch.setattr(trainer, "SITTING_GAMES", 20)
    monkeypatch.setattr(trainer, "MATCH_GAMES", 10)


def test_the_gradient_matches_finite_differences():
    net, gradient = blocks(network.NET_ROWS), blocks(network.NET_ROWS)
    net[:] = network.shipped_net()
    # Without the side outputs, the gradient is that of the loss that `study` returns.
    net[network.SPREAD :] = net[network.BELIEF : network.HEAD] = 0
    desk, lessons = network.new_desk(net), selfplay.new_lessons(200)
    rows = np.arange(selfplay.practise(np.zeros(STATE_SIZE, np.int64), desk, lessons, 2, 1.0, 0.0))
    learning.study(net, gradient, desk.work, lessons, rows)

    starts = [network.FACT, network.AMOUNT, network.COLOUR_CONTEXT, network.SUM_CONTEXT]
    starts += [network.EMBED, network.HEAD, network.HEAD_BIAS, network.GAIN, network.SPREAD]
    for start, end in pairwise(starts):
        part = slice(start, network.BELIEF if start == network.EMBED else end)
        slope = np.linalg.norm(gradient[part])
        losses = []
        for step in (0.001, -0.001):
            moved = blocks(network.NET_ROWS)
            moved[:] = net
            moved[part] += step * gradient[part] / slope
            losses.append(learning.study(moved, blocks(len(net)), desk.work, lessons, rows))
        assert (losses[0] - losses[1]) / 0.002 == pytest.approx(slope, rel=0.05)


@pytest.mark.usefixtures("short_steps")
def test_a_resumed_run_ends_where_an_unbroken_one_does(tmp_path):
    game = tablee.load("lost-cities")
    list(Run(game, tmp_path / "whole", 180, seed=1).steps(every=60))
    next(Run(game, tmp_path / "broken", 180, seed=1).steps(every=60))
    halfway = load_arrays(tmp_path / "broken/checkpoint.npz")["net"]
    list(Run(game, tmp_path / "broken", None, seed=1).steps(every=60))
    whole, broken = (load_arrays(path)["net"] for path in tmp_path.glob("*/checkpoint.npz"))
    assert np.array_equal(whole, broken)
    assert not np.array_equal(whole, halfway)
