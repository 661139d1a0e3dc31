"""From nothing to the arena with MaskablePPO. It needs `pip install ".[rl]" sb3-contrib`.

python ppo_bot.py
tablee arena lost-cities ppo_bot:Trained random
"""

from functools import cache

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import DummyVecEnv

import tablee

FILE = "ppo_bot.zip"
STEPS = 200_000

torch.set_num_threads(1)


def train():
    envs = DummyVecEnv([lambda: tablee.gymnasium.env("lost-cities", opponent="random")] * 16)
    # The only reward comes at the end of a game, so it must reach far back.
    model = MaskablePPO(
        "MlpPolicy", envs, n_steps=256, batch_size=512, gamma=1, learning_rate=0.002, seed=0
    )
    model.learn(STEPS).save(FILE)


@cache
def saved_model():
    return MaskablePPO.load(FILE)


class Trained:
    def __init__(self, game, seed):
        self.game, self.moves = game, np.array(game.all_moves())

    def choose(self, view):
        observation, mask = tablee.observe(self.game, view), np.isin(self.moves, view.legal)
        action, _memory = saved_model().predict(observation, action_masks=mask, deterministic=True)
        return self.moves[action]


if __name__ == "__main__":
    train()
