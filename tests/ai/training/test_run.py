"""A training run's folder: checkpoints, the best weights, and resuming."""

from types import SimpleNamespace

import numpy as np
import pytest

from tablee.ai.compiled.weights import load_arrays
from tablee.ai.training.run import Run
from tablee.core.errors import TableeError


class Counting:
    """Its weights are the number of games played, and it is at its best after 40."""

    games = 60

    def __init__(self, _seed):
        self.count = 0

    def advance(self, _played, _progress):
        self.count += 10
        return 10

    def match(self):
        return 1 - abs(self.count - 40) / 100

    def weights(self):
        return {"count": np.array(self.count)}

    snapshot = weights

    def restore(self, snapshot):
        self.count = int(snapshot["count"])


GAME = SimpleNamespace(name="counting", trainer=Counting)


def test_the_best_weights_are_kept_and_not_the_last(tmp_path):
    steps = [step for step in Run(GAME, tmp_path, None, 0).steps(every=20) if step.match]
    assert [(step.played, step.best) for step in steps] == [(20, True), (40, True), (60, False)]
    assert load_arrays(tmp_path / "weights.npz")["count"] == 40


def test_a_run_resumes_with_its_length_and_its_best(tmp_path):
    next(step for step in Run(GAME, tmp_path, 80, 0).steps(every=40) if step.match)
    assert [step.played for step in Run(GAME, tmp_path, None, 0).steps(40)] == [50, 60, 70, 80]
    assert load_arrays(tmp_path / "checkpoint.npz")["count"] == 80
    assert load_arrays(tmp_path / "weights.npz")["count"] == 40


def test_the_folder_of_another_run_is_refused(tmp_path):
    list(Run(GAME, tmp_path, 10, 0).steps(10))
    with pytest.raises(TableeError, match="counting with seed 0, not of counting with seed 1"):
        Run(GAME, tmp_path, 10, 1)


@pytest.mark.parametrize("content", [b"", b"not arrays", b"PK\x03\x04 cut short"])
def test_a_damaged_checkpoint_is_named_and_left_alone(tmp_path, content):
    (tmp_path / "checkpoint.npz").write_bytes(content)
    with pytest.raises(TableeError, match=r"checkpoint\.npz is damaged"):
        Run(GAME, tmp_path, 10, 0)
    assert (tmp_path / "checkpoint.npz").read_bytes() == content


def test_a_game_without_a_trainer_is_refused(tmp_path):
    with pytest.raises(TableeError, match="no weights to train"):
        Run(SimpleNamespace(name="plain", trainer=lambda _seed: None), tmp_path, None, 0)


def test_weights_without_a_checkpoint_are_not_overwritten(tmp_path):
    list(Run(GAME, tmp_path, 40, 0).steps(40))
    (tmp_path / "checkpoint.npz").unlink()
    with pytest.raises(TableeError, match="weights but no checkpoint"):
        Run(GAME, tmp_path, 10, 0)
    assert load_arrays(tmp_path / "weights.npz")["count"] == 40


def test_lost_weights_are_written_again_from_the_checkpoint(tmp_path):
    list(Run(GAME, tmp_path, 60, 0).steps(20))
    (tmp_path / "weights.npz").write_text("x")
    assert Run(GAME, tmp_path, None, 0).best == 0.8
    assert load_arrays(tmp_path / "weights.npz")["count"] == 60


def test_a_run_that_diverged_is_refused(tmp_path):
    list(Run(GAME, tmp_path, 10, 0).steps(10))
    path = tmp_path / "checkpoint.npz"
    np.savez(path, **load_arrays(path), net=np.array([np.nan]))
    with pytest.raises(TableeError, match="diverged"):
        Run(GAME, tmp_path, 20, 0)
