"""Bots for any game, from its rules alone and perhaps a rule of thumb."""

import random
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tablee.ai.bots.brain import COSTED_DEALS, EXPERT_SEED, Brain, MoveValue, check_moves
from tablee.ai.bots.ismcts import TreeSearch, by_rule, has_rule, playout
from tablee.core.game import AnyGame
from tablee.core.view import View, seats_of

if TYPE_CHECKING:
    from tablee.ai.bots.brain import Playouts

# Moves simulated for one decision.
EFFORT = {"easy": 100, "medium": 2_000, "expert": 20_000}
# With a rule of thumb, the lowest levels don't search: they pick among its first few moves.
GUESSES = {"beginner": 6, "easy": 3}


class GenericBrain(Brain[View]):
    def __init__(self, game: AnyGame) -> None:
        self.game = game
        if has_rule(game):
            self.own_levels = (*GUESSES, "medium", "expert")

    def choose(self, view: View, level: str, seed: int, budget: float) -> str:
        # A seat that has left has nothing to play for, and random moves favour nobody.
        if level == "random" or view.turn in seats_of(view.left):
            return random.Random(seed).choice(view.legal)
        if level in GUESSES and has_rule(self.game):
            ranked = by_rule(self.game, view, rng := random.Random(seed))
            return ranked[int(min(GUESSES[level], len(ranked)) * rng.random() ** 2)]
        budget = budget if level == "expert" else 1
        return TreeSearch(self.game, view, seed).values(EFFORT[level], budget)[0].move

    def move_values(self, view: View, budget: float, moves: Sequence[str] = ()) -> list[MoveValue]:
        return TreeSearch(self.game, view, EXPERT_SEED).values(EFFORT["expert"], budget, moves)

    def play_out_moves(
        self, view: View, moves: Sequence[str], first: int, deals: int
    ) -> "Playouts":
        import numpy as np

        check_moves(view, moves)
        search, (chances, leads) = TreeSearch(self.game, view, 0), np.zeros((2, deals, len(moves)))
        for deal in range(deals):
            for index, found in enumerate(search.play_out(moves, first + deal)):
                chances[deal, index], leads[deal, index] = found.shares[view.turn], found.lead
        return chances, leads

    def playout_cost(self, view: View) -> float:
        search = TreeSearch(self.game, view, 0)
        for deal in range(COSTED_DEALS):
            search.play_out(view.legal[:1], deal)
        return search.spent / COSTED_DEALS / EFFORT["expert"]

    def stand_in(self, view: View, seed: int) -> str:
        if has_rule(self.game) and view.turn not in seats_of(view.left):
            return by_rule(self.game, view, random.Random(seed))[0]
        return self.choose(view, "easy", seed, 1)

    def chances(self, views: Sequence[View]) -> list[float]:
        rng = random.Random(len(views[0].moves))
        gone = seats_of(views[0].left)
        wins = [float(seat not in gone) for seat in range(len(views))]
        for seat, view in enumerate(views):
            for _sample in range(0 if seat in gone else 50):
                state = self.game.sample_state(view, rng.getrandbits(63))
                wins[seat] += playout(state, rng, uses_rule=False)[seat]
        return [count / sum(wins) for count in wins]
