"""Puts a question about a view to the kernels, and reads their answer back."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from tablee.ai.brain import LEVELS
from tablee.ai.chance import Words
from tablee.games.lost_cities.ai import levels
from tablee.games.lost_cities.ai.network import shipped_desks
from tablee.games.lost_cities.ai.playouts import play_random_games
from tablee.games.lost_cities.ai.position import MOVE_TEXTS, blank_state, state_of
from tablee.games.lost_cities.ai.search import new_ledger, search
from tablee.games.lost_cities.ai.valuation import outlook, win_chance
from tablee.games.lost_cities.view import LostCitiesView

if TYPE_CHECKING:
    from tablee.games.lost_cities.game import LostCities


class Thinker:
    def __init__(self, game: "LostCities") -> None:
        self._game = game
        self._desks = shipped_desks()
        self._ledger = new_ledger()

    def choose(self, view: LostCitiesView, level: str, seed: int, budget: float) -> str:
        state, rank = state_of(self._game, view), LEVELS.index(level)
        move = levels.choose(state, rank, float(budget), self._desks, self._ledger, _rng(seed))
        return MOVE_TEXTS[move]

    def assess(self, view: LostCitiesView, seed: int, budget: float) -> dict[str, float]:
        ledger = self._ledger
        count = search(
            state_of(self._game, view), self._desks, ledger, float(budget), 0.0, _rng(seed)
        )
        moves = (MOVE_TEXTS[move] for move in ledger.moves[:count].tolist())
        chances = dict(zip(moves, ledger.worths[:count].clip(0, 1).tolist(), strict=True))
        return {move: chances[move] for move in view.legal}

    def chances(self, views: Sequence[LostCitiesView]) -> list[float]:
        states = [state_of(self._game, view) for view in views]
        (ahead, spread), (behind, other_spread) = (
            outlook(state, seat, self._desks.careful) for seat, state in enumerate(states)
        )
        chance = win_chance(states[0], (ahead - behind) / 2, (spread + other_spread) / 2)
        return [chance, 1 - chance]

    def play_out(
        self, names: Sequence[str], seed: int, first: int, scores: NDArray[np.int32]
    ) -> int:
        state = blank_state(self._game)
        if set(names) == {"random"}:
            return play_random_games(state, seed, first, scores)
        ranks = np.array([LEVELS.index(name) for name in names], np.int64)
        return levels.play_games(state, ranks, self._desks, self._ledger, seed, first, scores)


def _rng(seed: int) -> Words:
    return np.array([seed % 2**63], np.int64)
