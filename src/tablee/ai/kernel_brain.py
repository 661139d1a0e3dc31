"""The brain of any game that has a kernel. The compiler is loaded only when a bot has to think."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

from tablee.ai.bots.brain import (
    COSTED_DEALS,
    DOUBT,
    EXPERT_SEED,
    Brain,
    MoveValue,
    check_moves,
    doubted,
)
from tablee.ai.bots.encodings import Encoding
from tablee.ai.bots.generic import GenericBrain
from tablee.ai.bots.levels import LADDER, LEVELS
from tablee.core.game import AnyGame
from tablee.core.view import View, seats_of

if TYPE_CHECKING:
    from tablee.ai.bots.brain import Playouts
    from tablee.ai.compiled.afterstates import Floats
    from tablee.ai.compiled.kit import Kit
    from tablee.ai.rng import Words
    from tablee.ai.training.trainer import SelfPlayTrainer

_LEAST_COST = 1e-4
"""Even a playout that ends with its first move has to be dealt."""


class KernelBrain(Brain[View]):
    """`package` holds the game's kernel, codec and features. See docs/adding-a-game.md."""

    own_levels = LADDER

    def __init__(
        self,
        game: AnyGame,
        package: str,
        usual_margin: float = 20.0,
        review_work: float = Brain.review_work,
    ) -> None:
        """`usual_margin` is how far the winner tends to lead: reviews weigh points by it.

        `review_work` is in full searches. As many as take 15 s keep a review under 20 s.
        """
        self.game, self.package, self.point_worth = game, package, 0.2 / usual_margin
        self.review_work = review_work

    @property
    def kit(self) -> "Kit":
        from tablee.ai.compiled.kit import kit_of

        return kit_of(self.package)

    def choose(self, view: View, level: str, seed: int, budget: float) -> str:
        from tablee.ai.compiled.decisions import decide_of, new_memory
        from tablee.ai.rng import generator

        kit = self.kit
        seen, memory = kit.encode(self.game, view), new_memory(kit, budget)
        code = decide_of(kit)(seen, LEVELS.index(level), memory, generator(seed))
        return next(move for move in view.legal if kit.codec.move_code(move) == code)

    def stand_in(self, view: View, seed: int) -> str:
        if not find_spec(greedy := f"{self.package}.greedy"):
            return GenericBrain(self.game).stand_in(view, seed)
        return str(import_module(greedy).stand_in(self.game, view, seed))

    def move_values(self, view: View, budget: float, moves: Sequence[str] = ()) -> list[MoveValue]:
        from tablee.ai.compiled.decisions import searched_values
        from tablee.ai.compiled.policy import policy_of

        if not view.legal:
            return []
        kit, stayed, values = self.kit, view.turn not in seats_of(view.left), []
        texts = {kit.codec.move_code(move): move for move in view.legal}
        seen = kit.encode(self.game, view)
        asked = [*map(kit.codec.move_code, moves)]
        for code, found in searched_values(kit, seen, EXPERT_SEED, budget, asked).items():
            chance, lead, error, exact, is_counted = found
            chance = chance if is_counted else _calibrated(chance, *policy_of(kit).calibration)
            # A seat that has left cannot win, whatever is played.
            sure = (chance, lead, error, exact) if stayed else (0.0, lead, 0.0, True)
            values.append(MoveValue(texts[code], *sure))
        return values

    def play_out_moves(
        self, view: View, moves: Sequence[str], first: int, deals: int
    ) -> "Playouts":
        (chances, leads), _work = self._played_out(view, moves, first, deals)
        return chances * (view.turn not in seats_of(view.left)), leads

    def playout_cost(self, view: View) -> float:
        moves = view.legal[0], view.legal[-1]
        _results, work = self._played_out(view, moves, 0, COSTED_DEALS)
        return max(work / (len(moves) * COSTED_DEALS), _LEAST_COST)

    def _played_out(
        self, view: View, moves: Sequence[str], first: int, deals: int
    ) -> tuple["Floats", float]:
        from tablee.ai.compiled.decisions import played_out

        return played_out(self.kit, *self._encoded(view, moves), first, deals)

    def measure_parts(
        self, view: View, moves: Sequence[str], first: int, deals: int
    ) -> tuple["Floats", float]:
        from tablee.ai.compiled.decisions import measured_parts

        return measured_parts(self.kit, *self._encoded(view, moves), first, deals)

    def _encoded(self, view: View, moves: Sequence[str]) -> tuple["Words", "Words"]:
        import numpy as np

        seen = self.kit.encode(self.game, view)
        check_moves(view, moves)
        return seen, np.array([*map(self.kit.codec.move_code, moves)], np.int64)

    def chances(self, views: Sequence[View]) -> list[float]:
        import numpy as np

        from tablee.ai.compiled.decisions import forecasts
        from tablee.ai.compiled.policy import policy_of

        kit = self.kit
        own = forecasts(kit, np.array([kit.encode(self.game, view) for view in views]))
        weights = own.clip(1e-9, 1) ** policy_of(kit).sharpness
        stayed = np.array([seat not in seats_of(views[0].left) for seat in range(len(views))])
        shares = weights * stayed / (weights * stayed).sum()
        return [float(share) for share in DOUBT * stayed + (1 - DOUBT * stayed.sum()) * shares]

    def warm(self) -> None:
        state = self.game.new(seed=0)
        views = [state.view(seat) for seat in range(self.game.players)]
        self.move_values(views[state.turn], 0.01)
        self.playout_cost(views[state.turn])
        self.chances(views)

    def encoding(self) -> Encoding:
        from tablee.ai.compiled.encoding import KernelEncoding

        return KernelEncoding(self.game, self.package)

    def trainer(self, seed: int) -> "SelfPlayTrainer":
        from tablee.ai.training.trainer import SelfPlayTrainer

        own = self.kit.optional("training")
        kind: type[SelfPlayTrainer] = own.Trainer if own else SelfPlayTrainer
        return kind(self.kit, type(self.game), seed)


class KernelGame(ABC):
    """A mixin for a `Game` that takes its encoding and its trainer from its `KernelBrain`."""

    @abstractmethod
    def brain(self) -> KernelBrain: ...

    def encoding(self) -> Encoding:
        return self.brain().encoding()

    def trainer(self, seed: int) -> "SelfPlayTrainer":
        return self.brain().trainer(seed)


def _calibrated(chance: float, slope: float, shift: float) -> float:
    chance = doubted(chance)
    odds: float = (chance / (1 - chance)) ** slope * math.exp(shift)
    return doubted(odds / (1 + odds))
