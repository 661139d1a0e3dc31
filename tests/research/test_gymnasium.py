"""`tablee.gymnasium`, under Gymnasium's own check and ours."""

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import tablee

pytestmark = pytest.mark.slow

VARIANTS = [("lost-cities", {}), ("time-splicers", {"players": 3, "max_rounds": 30})]


@pytest.mark.filterwarnings("ignore:.*not having a spec")
@pytest.mark.parametrize(("name", "options"), VARIANTS)
def test_gymnasiums_own_check_passes(name, options):
    check_env(tablee.gymnasium.env(name, render_mode="ansi", **options))


@pytest.mark.parametrize(("name", "options"), VARIANTS)
def test_random_play_loses_from_every_seat(name, options):
    env, rng = tablee.gymnasium.env(name, "easy", **options), np.random.default_rng(0)
    rewards, seats = [], set()
    for seed in range(12):
        env.reset(seed=seed)
        over = False
        while not over:
            _seen, reward, over, _cut, info = env.step(
                rng.choice(np.flatnonzero(env.action_masks()))
            )
            assert over or reward == 0
        assert "illegal" not in info
        rewards.append(reward)
        seats.add(info["seat"])
    assert seats == set(range(env.game.players))
    assert np.mean(rewards) < -0.8 / (env.game.players - 1)


def test_an_illegal_action_loses_or_raises():
    env = tablee.gymnasium.env("lost-cities", "random")
    assert env.reset(seed=1, options={"seat": 1})[1] == {"seat": 1}
    with pytest.raises(tablee.IllegalMove, match="whole numbers"):
        env.step(np.array([env.action_masks().argmax()]))
    _seen, reward, over, _cut, info = env.step(env.action_masks().argmin())
    assert (reward, over, bool(info["illegal"])) == (-1, True, True)
    with pytest.raises(tablee.TableeError, match="reset"):
        env.step(0)

    strict = tablee.gymnasium.env("lost-cities", "random", on_illegal="raise")
    strict.reset(seed=1)
    with pytest.raises(tablee.IllegalMove):
        strict.step(strict.action_masks().argmin())
    assert not strict.step(strict.action_masks().argmax())[2]
