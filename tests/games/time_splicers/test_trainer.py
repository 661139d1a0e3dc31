import numpy as np
import pytest

import tablee
from tablee.ai.training import Run
from tablee.games.time_splicers.ai import trainer
from tests.support.training import assert_resuming_changes_nothing


@pytest.fixture(autouse=True)
def short_steps(monkeypatch):
    monkeypatch.setattr(trainer, "_TABLES", 10)
    monkeypatch.setattr(trainer, "_GAMES_A_TABLE", 2)
    monkeypatch.setattr(trainer, "_MATCH_GAMES", 20)


@pytest.mark.slow
def test_a_short_run_teaches_it_to_beat_greedy_players(tmp_path):
    game = tablee.load("time-splicers")
    untrained = game.trainer(0).match()
    *_earlier, last = Run(game, tmp_path, 1400, seed=0).steps(every=1400)
    fair_share = np.mean([1 / players for players in range(2, 7)])
    assert untrained < fair_share / 2
    assert last.match > fair_share


def test_a_resumed_run_ends_where_an_unbroken_one_does(tmp_path):
    assert_resuming_changes_nothing(tablee.load("time-splicers"), tmp_path, 40, stop_at=20)
