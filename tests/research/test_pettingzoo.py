"""`tablee.pettingzoo`, under PettingZoo's own tests and ours."""

import copy
import pickle

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import tablee

VARIANTS = [
    ("lost-cities", {}),
    ("lost-cities", {"rules": "two-to-ten", "expeditions": 6, "rounds": 3, "take_back": True}),
    ("time-splicers", {"max_rounds": 20}),
    ("time-splicers", {"players": 6, "goal": 2, "vortex": 8, "freeze": 0, "max_rounds": 10}),
]


# PettingZoo warns of masked observations in any environment but its own.
@pytest.mark.filterwarnings("ignore:Observation")
@pytest.mark.parametrize(("name", "options"), VARIANTS)
def test_pettingzoos_own_tests_pass(name, options):
    api_test(tablee.pettingzoo.env(name, **options), num_cycles=300)
    seed_test(lambda: tablee.pettingzoo.env(name, **options), num_cycles=100)


@pytest.mark.parametrize(("name", "options"), VARIANTS)
def test_the_best_score_gets_the_best_reward(name, options):
    env, rng = tablee.pettingzoo.env(name, **options), np.random.default_rng(0)
    env.reset(seed=1)
    results = []
    for _agent in env.agent_iter():
        observation, reward, over, _truncated, info = env.last()
        mask = observation["action_mask"]
        assert (mask.dtype, mask.any()) == (np.int8, not over)
        if over:
            results.append((info["score"], reward))
        env.step(None if over else rng.choice(np.flatnonzero(mask)))
    assert sum(reward for _score, reward in results) == pytest.approx(0, abs=1e-6)
    assert max(results)[1] == max(reward for _score, reward in results)


def test_an_illegal_action_is_refused_and_changes_nothing():
    env = tablee.pettingzoo.env("lost-cities", render_mode="ansi")
    env.reset(seed=1)
    before = env.render()
    for action in (int(env.last()[0]["action_mask"].argmin()), -1, 10**6, 0.5):
        with pytest.raises(tablee.IllegalMove):
            env.step(action)
    assert env.render() == before
    assert len(before.splitlines()) > 3


@pytest.mark.parametrize("name", tablee.game_names())
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_an_unseeded_environment_can_be_copied(name, clone):
    env = tablee.pettingzoo.env(name, render_mode="ansi")
    env.reset()
    before, twin = env.render(), clone(env)
    assert twin.render() == before
    twin.step(twin.last()[0]["action_mask"].argmax())
    assert twin.render() != env.render() == before
