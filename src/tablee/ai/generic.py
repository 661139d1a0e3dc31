"""Bots for any game, from its rules alone: random playouts over sampled hidden cards."""

import math
import random
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tablee.ai.brain import EXPERT_SEED, Brain, MoveValue, lead_of
from tablee.core.game import AnyGame, AnyState
from tablee.core.result import winners_of
from tablee.core.state import places_so_far
from tablee.core.view import View, seats_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# Moves simulated for one decision.
EFFORT = {"easy": 100, "medium": 2_000, "expert": 20_000}
# Past this depth, a playout is ranked as it stands, if the game can tell.
HORIZON = 200


class GenericBrain(Brain[View]):
    def __init__(self, game: AnyGame) -> None:
        self.game = game

    def choose(self, view: View, level: str, seed: int, budget: float) -> str:
        # A seat that has left has nothing to play for, and chance favours nobody.
        if level == "random" or view.turn in seats_of(view.left):
            return random.Random(seed).choice(view.legal)
        effort = EFFORT[level] * (budget if level == "expert" else 1)
        return self._search(view, seed, effort)[0].move

    def move_values(self, view: View, budget: float) -> list[MoveValue]:
        return self._search(view, EXPERT_SEED, EFFORT["expert"] * budget)

    def stand_in(self, view: View, seed: int) -> str:
        return self.choose(view, "easy", seed, 1)

    def assess(self, view: View, seed: int, budget: float) -> dict[str, float]:
        values = self._search(view, seed, EFFORT["expert"] * budget)
        return {value.move: value.chance for value in values}

    def chances(self, views: Sequence[View]) -> list[float]:
        rng = random.Random(len(views[0].moves))
        gone = seats_of(views[0].left)
        wins = [float(seat not in gone) for seat in range(len(views))]
        for seat, view in enumerate(views):
            for _sample in range(0 if seat in gone else 50):
                state = self.game.sample_state(view, rng.getrandbits(63))
                wins[seat] += _playout(state, seat, rng)
        return [count / sum(wins) for count in wins]

    def play_out(
        self, levels: Sequence[str], seed: int, first: int, scores: "NDArray[np.int32]"
    ) -> int:
        moves = 0
        for row in range(len(scores)):
            rng = random.Random(f"{seed}:{first + row}")
            state = self.game.new(rng.getrandbits(63))
            while state.winners is None:
                view = state.view(state.turn)
                state.play(self.choose(view, levels[state.turn], rng.getrandbits(63), 1))
            scores[row] = state.scores()
            moves += state.ply
        return moves

    def _search(self, view: View, seed: int, effort: float) -> list[MoveValue]:
        """Try every move on the same sampled deals, so that luck cancels. The best is first."""
        rng = random.Random(seed)
        wins, leads = dict.fromkeys(view.legal, 0.0), dict.fromkeys(view.legal, 0)
        samples = spent = 0
        while spent < math.ceil(effort):
            sampled = self.game.sample_state(view, rng.getrandbits(63))
            samples += 1
            for move in wins:
                state = sampled.copy()
                state.play(move)
                wins[move] += _playout(state, view.turn, rng)
                leads[move] += lead_of(state.scores(), view.turn)
                spent += state.ply - sampled.ply
        ranked = sorted(wins, key=lambda move: (-wins[move], -leads[move]))
        return [MoveValue(move, wins[move] / samples, leads[move] / samples) for move in ranked]


def _playout(state: AnyState, seat: int, rng: random.Random) -> float:
    """The seat's share of the win after random moves."""
    winners = None
    while not winners:
        for _move in range(HORIZON):
            if not (moves := state.legal_moves()):
                break
            state.play(rng.choice(moves))
        winners = state.winners or winners_of(places_so_far(state) or ())
        assert winners or moves, "the game has no legal move, and no winner"
    return (seat in winners) / len(winners)
