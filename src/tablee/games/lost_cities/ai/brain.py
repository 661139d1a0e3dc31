"""The bots of Lost Cities. Compiled code is imported only when it is first needed."""

from collections.abc import Sequence

from tablee.ai.brain import KernelBrain
from tablee.games.lost_cities.ai.stand_in import quick_move
from tablee.games.lost_cities.view import LostCitiesView


class LostCitiesBrain(KernelBrain[LostCitiesView]):
    package = "tablee.games.lost_cities.ai"

    def stand_in(self, view: LostCitiesView, seed: int) -> str:
        return quick_move(view)

    def assess(self, view: LostCitiesView, seed: int, budget: float) -> dict[str, float]:
        from tablee.ai.rng import generator
        from tablee.games.lost_cities.ai.codec import MOVE_TEXTS
        from tablee.games.lost_cities.ai.policy import workspace
        from tablee.games.lost_cities.ai.search import search

        desks, ledger, budget = workspace(self.game, budget)
        seen = self.kit.encode(self.game, view)
        count = search(seen, desks, ledger, budget, 0.0, generator(seed))
        moves = (MOVE_TEXTS[move] for move in ledger.moves[:count].tolist())
        chances = dict(zip(moves, ledger.worths[:count].clip(0, 1).tolist(), strict=True))
        return {move: chances[move] for move in view.legal}

    def chances(self, views: Sequence[LostCitiesView]) -> list[float]:
        from tablee.games.lost_cities.ai.network import shipped_desks
        from tablee.games.lost_cities.ai.valuation import outlook, win_chance

        states, desk = [self.kit.encode(self.game, view) for view in views], shipped_desks().careful
        (ahead, spread), (behind, other_spread) = (
            outlook(state, seat, desk) for seat, state in enumerate(states)
        )
        chance = win_chance(states[0], (ahead - behind) / 2, (spread + other_spread) / 2)
        return [chance, 1 - chance]
