"""A short run of Time Splicers' training learns to play."""

import numpy as np
import pytest

import tablee
from tablee.ai.training import trainer
from tablee.ai.training.run import Run
from tablee.games.time_splicers.ai.training import Trainer
from tests.support.extras import need_torch


@pytest.mark.slow
def test_a_short_run_teaches_it_to_beat_greedy_players(tmp_path, monkeypatch):
    need_torch()
    monkeypatch.setattr(trainer, "STEP_GAMES", 20)
    monkeypatch.setattr(Trainer, "match_games", 300)
    game = tablee.load("time-splicers")
    untrained = game.trainer(0).match()
    *_earlier, last = Run(game, tmp_path, 2400, seed=0).steps(every=2400)
    fair_share = np.mean([1 / players for players in range(2, 7)])
    assert untrained < fair_share / 2
    assert last.match > fair_share
