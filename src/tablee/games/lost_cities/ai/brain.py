"""The bots of Lost Cities. Compiled code is imported only when it is first needed."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tablee.ai.brain import Brain
from tablee.games.lost_cities.ai.stand_in import quick_move
from tablee.games.lost_cities.view import LostCitiesView

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from tablee.games.lost_cities.ai.thinker import Thinker
    from tablee.games.lost_cities.game import LostCities


class LostCitiesBrain(Brain[LostCitiesView]):
    def __init__(self, game: "LostCities") -> None:
        self.game = game

    def choose(self, view: LostCitiesView, level: str, seed: int, budget: float) -> str:
        return self._thinker().choose(view, level, seed, budget)

    def stand_in(self, view: LostCitiesView, seed: int) -> str:
        return quick_move(view)

    def assess(self, view: LostCitiesView, seed: int, budget: float) -> dict[str, float]:
        return self._thinker().assess(view, seed, budget)

    def chances(self, views: Sequence[LostCitiesView]) -> list[float]:
        return self._thinker().chances(views)

    def play_out(
        self, levels: Sequence[str], seed: int, first: int, scores: "NDArray[np.int32]"
    ) -> int:
        return self._thinker().play_out(levels, seed, first, scores)

    def warm(self) -> None:
        views = [self.game.new(seed=0).view(seat) for seat in range(2)]
        self.choose(views[0], "medium", 0, 1)
        self.assess(views[0], 0, 0.01)
        self.chances(views)

    def _thinker(self) -> "Thinker":
        """A fresh one for each question, so that threads share nothing."""
        from tablee.games.lost_cities.ai.thinker import Thinker

        return Thinker(self.game)
