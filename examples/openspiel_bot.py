"""OpenSpiel's information-set MCTS as a Tablée bot. From this folder:

tablee arena lost-cities openspiel_bot:Ismcts easy --games 20
"""

import os

import numpy as np
from open_spiel.python.algorithms import ismcts, mcts

import tablee.openspiel

SIMULATIONS = int(os.environ.get("ISMCTS_SIMULATIONS", "100"))


class Ismcts:
    def __init__(self, game, seed):
        self.game = game
        self.rng = np.random.RandomState(seed % 2**32)

    def choose(self, view):
        # Any state that fits the view will do: the search deals the hidden cards again.
        state = tablee.openspiel.from_state(self.game.sample_state(view, seed=0))
        search = ismcts.ISMCTSBot(
            state.get_game(),
            mcts.RandomRolloutEvaluator(random_state=self.rng),
            uct_c=1.4,
            max_simulations=SIMULATIONS,
            random_state=self.rng,
        )
        search.set_resampler(lambda root, seat: root.resample_from_infostate(seat, self.rng.rand))
        return state.action_to_string(search.step(state))
