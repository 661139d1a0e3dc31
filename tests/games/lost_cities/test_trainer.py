"""The targets and the weights of Lost Cities' training."""

import numpy as np
import pytest

import tablee
from tablee.ai.compiled.decisions import shipped_net
from tablee.ai.training.selfplay import play_games
from tablee.games.lost_cities.ai import network, training

pytestmark = pytest.mark.slow

GAME = tablee.load("lost-cities")


def test_taking_the_luck_out_of_targets_adds_no_bias():
    trainer, rng = GAME.trainer(0), np.random.default_rng(0)
    matchups = [trainer.matchup(rng, 10**6, 0.5) for _game in range(300)]
    nets = (shipped_net(trainer.kit),) * 2
    samples = play_games(trainer.kit, trainer.label, nets, matchups, range(300))
    luck = samples.labels[samples.is_trainable, training.LUCK]
    assert luck.std() > 1
    assert abs(luck.mean()) < 3 * luck.std() / len(luck) ** 0.5


def test_the_shipped_weights_agree_with_their_labels():
    """They were fitted to such labels, so a slip in working one out shows as a large loss."""
    trainer = GAME.trainer(0)
    samples, rows = trainer.sample(shipped_net(trainer.kit), 3 * 10**6, 0.99)
    labels = samples.labels[rows]
    assert abs(labels[:, network.DRAWN_LUCK].mean()) < 0.05
    assert 15 < network.POINTS * labels[:, network.VARIANCE].mean() ** 0.5 < 35
