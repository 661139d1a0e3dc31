"""`tablee.batch`: many games a step, with their rewards and illegal actions."""

import numpy as np
import pytest

import tablee
from tablee.ai.research.environments import final_rewards, places_by_score
from tablee.batch import Batch

GAMES = [tablee.load("lost-cities"), tablee.load("time-splicers", players=3, max_rounds=30)]
each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)


def random_actions(batch, rng):
    return (rng.random(batch.masks.shape) * batch.masks).argmax(axis=1)


@each_game
@pytest.mark.slow
def test_games_end_pay_their_winners_and_start_again(game):
    batch, rng = Batch(game, 16, seed=0), np.random.default_rng(0)
    endings = 0
    for _step in range(400):
        batch.step(random_actions(batch, rng))
        assert batch.masks.any(axis=1).all()
        assert np.abs(batch.observations).max() <= 1
        assert not batch.rewards[~batch.done].any()
        for row in np.flatnonzero(batch.done):
            endings += 1
            assert batch.turns[row] == 0
            expected = final_rewards(places_by_score(batch.scores[[row]]))[0]
            assert batch.rewards[row] == pytest.approx(expected)
    assert endings >= 32


@each_game
def test_a_seed_repeats_a_batch_whose_games_all_differ(game):
    first, again, other = (Batch(game, 8, seed).observations for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert len(np.unique(np.vstack([first, other]), axis=0)) == 16


@each_game
def test_one_illegal_action_stops_the_whole_step(game):
    batch, untouched = Batch(game, 4, seed=0), Batch(game, 4, seed=0)
    good = batch.masks.argmax(axis=1)
    illegal = int(batch.masks[2].argmin())
    for wrong, cause in [(illegal, "not legal in game 2"), (-1, "no action -1")]:
        with pytest.raises(tablee.IllegalMove, match=cause):
            batch.step([*good[:2], wrong, good[3]])
    for wrong in (good[:3], good / 1):
        with pytest.raises(tablee.TableeError, match="Give 4 whole numbers"):
            batch.step(wrong)
    batch.step(good)
    untouched.step(good)
    assert np.array_equal(batch.observations, untouched.observations)


def test_rewards_are_zero_sum():
    rewards = final_rewards(places_by_score(np.array([[7, 1, 0], [3, 3, 0], [2, 2, 2]])))
    assert rewards.tolist() == [[1, -0.5, -0.5], [0.25, 0.25, -0.5], [0, 0, 0]]


def test_changing_the_arrays_lets_no_illegal_action_through():
    batch = Batch(GAMES[0], 4, seed=0)
    good, illegal = batch.masks.argmax(axis=1), batch.masks.argmin(axis=1)
    batch.masks[:] = 1
    with pytest.raises(tablee.IllegalMove, match="not legal in game 0"):
        batch.step(illegal)
    batch.observations = batch.observations[:2]
    with pytest.raises(tablee.TableeError, match="another shape"):
        batch.step(good)
