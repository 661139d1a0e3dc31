"""Schotten Totten's policy network: its two forward passes, its returns, and its stage of a run."""

import numpy as np
import pytest

import tablee
from tablee.ai.compiled import decisions, policy_network
from tablee.ai.compiled.vectors import blocks
from tablee.ai.compiled.weights import load_arrays
from tablee.ai.training import trainer as first_stage
from tablee.ai.training.run import Run
from tests.support.extras import need_torch

pytestmark = pytest.mark.slow

GAME = tablee.load("schotten-totten")


@pytest.fixture
def ppo(monkeypatch):
    torch = need_torch()
    from tablee.ai.training import ppo

    for name, value in {"GAMES": 64, "STEPS": 4, "MATCH_GAMES": 8, "IMITATION_UPDATES": 4}.items():
        monkeypatch.setattr(ppo, name, value)
    # PyTorch's idle threads would spin on the cores that the other tests need.
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield ppo
    torch.set_num_threads(threads)


def shipped_learner():
    trainer = GAME.trainer(0)
    shipped = decisions.shipped_policy(trainer.kit).reshape(-1, policy_network.UNITS)
    trainer.policy._weights.data = need_torch().tensor(shipped)
    return trainer.kit, trainer.policy


def test_the_compiled_network_gives_what_pytorch_does(ppo):
    kit, learner = shipped_learner()
    _positions, logits, values = learner._look(learner._games)
    room = decisions.new_memory(kit).workspace.ranking
    rank_moves = kit.from_python(policy_network.rank_moves_of(kit), "policy_features")
    for row, seen in enumerate(learner._games.rows.seen):
        count, chance, lead = rank_moves(seen, room)
        assert room.logits[:count] == pytest.approx(logits[row, :count].tolist(), abs=1e-3)
        assert [chance, lead] == pytest.approx(values[row].tolist(), abs=1e-4)


def test_returns_follow_each_seats_own_turns(ppo):
    """One game ends at the second move. In the next, seat 1 has no turn after the last step."""
    torch, learner = need_torch(), GAME.trainer(0).policy
    learner._games.rows.seats[:] = 0
    last = learner._look(learner._games)[2].detach()

    def step(seat, chance, result=None):
        seats, ended = torch.full((64,), seat), torch.full((64,), result is not None)
        values, results = (
            torch.tensor([each or 0.0, 0.0]).repeat(64, 1) for each in (chance, result)
        )
        return ppo._Step(None, seats, None, None, values, None, ended, results)

    steps = [step(0, 0.4), step(1, 0.3, result=1.0), step(1, 0.6), step(0, 0.5), step(1, 0.8)]
    with torch.no_grad():
        chances = [float(each[0, 0]) for each in learner._returns(steps)]
    assert chances == pytest.approx([1, 0, 0.8, float(last[0, 0]), 0.8])


def test_a_run_resumed_in_its_second_stage_ends_where_an_unbroken_one_does(
    ppo, tmp_path, monkeypatch
):
    kind = type(GAME.trainer(0))
    monkeypatch.setattr(first_stage, "STEPS", 1)
    monkeypatch.setattr(first_stage, "STEP_GAMES", 8)
    monkeypatch.setattr(kind, "match_games", 4)
    monkeypatch.setattr(kind, "value_games", 8)
    list(Run(GAME, tmp_path / "whole", 40, seed=1).steps(every=8))
    next(s for s in Run(GAME, tmp_path / "broken", 40, seed=1).steps(every=8) if s.played >= 16)
    partway = load_arrays(tmp_path / "broken/checkpoint.npz")
    list(Run(GAME, tmp_path / "broken", None, seed=1).steps(every=8))
    whole, broken = (load_arrays(path) for path in tmp_path.glob("*/checkpoint.npz"))
    assert np.array_equal(whole["policy.net"], broken["policy.net"])
    assert not np.array_equal(whole["policy.net"], partway["policy.net"])
    assert np.array_equal(whole["net"], partway["net"])


def test_imitation_teaches_the_game(ppo, monkeypatch):
    for name, value in {"STEPS": 32, "MATCH_GAMES": 200, "IMITATION_UPDATES": 320}.items():
        monkeypatch.setattr(ppo, name, value)
    trainer = GAME.trainer(0)
    teacher = decisions.shipped_net(trainer.kit)
    before = trainer.policy.match(teacher)
    for _round in range(10):
        trainer.policy.learn(teacher, 0.0)
    assert before < 0.1 < 0.2 < trainer.policy.match(teacher)


def test_weights_with_no_policy_still_make_an_expert(monkeypatch):
    view = GAME.new(0).view(0)
    with_policy = tablee.evaluate(GAME, view, 0.05, moves=view.legal[:1])
    monkeypatch.setattr(decisions, "shipped_policy", lambda _kit: blocks(0))
    without = tablee.evaluate(GAME, view, 0.05, moves=view.legal[:1])
    assert without != with_policy
    assert without[0].chance == pytest.approx(with_policy[0].chance, abs=0.15)


def test_a_policy_of_another_shape_is_refused():
    features = policy_network.policy_features(GAME.brain().kit)
    with pytest.raises(tablee.TableeError, match="fit another network"):
        policy_network.restored_policy(features, {"policy": np.zeros((5, 64))})
