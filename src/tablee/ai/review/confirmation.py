"""Playing moves out on fresh deals, to confirm a loss that the evaluation suspects.

Whatever is picked for looking bad looks worse than it is, on the deals that picked it. So the
evaluation only names the moves to compare, and the loss is stated by deals that it never saw.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from tablee.ai.bots.brain import Brain, MoveValue, doubted
from tablee.core.view import View

SURE = 2.33
"""A gap of this many standard errors arises by luck once in a hundred times."""
FIRST_DEALS = 32
GROWTH = 0.5
"""Each batch adds this share of the deals so far."""
UNSEEN_SCATTER = 0.25
"""Added to the sum of squares, so that a few deals that agree don't pass for certainty."""


@dataclass
class Gap:
    """By how much the best move beats another, over the deals so far."""

    chances: list[float] = field(default_factory=list)
    leads: list[float] = field(default_factory=list)
    mean: float = 0.0
    error: float = math.inf
    best_chances: list[float] = field(default_factory=list)
    """Those of the best move itself."""

    def add(self, chances: Sequence[float], leads: Sequence[float]) -> None:
        self.chances += chances
        self.leads += leads
        deals = len(self.chances)
        self.mean = math.fsum(self.chances) / deals
        scatter = math.fsum((each - self.mean) ** 2 for each in self.chances) + UNSEEN_SCATTER
        self.error = math.sqrt(scatter / (deals - 1) / deals)

    @property
    def deals(self) -> int:
        return len(self.chances)

    @property
    def least(self) -> float:
        return self.mean - SURE * self.error

    @property
    def lead(self) -> float:
        return math.fsum(self.leads) / max(self.deals, 1)


def play_batch(brain: Brain[Any], view: View, best: str, gaps: dict[str, Gap]) -> int:
    """Add the next deals to gaps that all have the same ones. Return the number of playouts."""
    first = next(iter(gaps.values())).deals
    deals = max(FIRST_DEALS, round(GROWTH * first))
    chances, leads = brain.play_out_moves(view, [best, *gaps], first, deals)
    for column, gap in enumerate(gaps.values(), 1):
        gap.best_chances += chances[:, 0].tolist()
        gap.add(*((rows[:, 0] - rows[:, column]).tolist() for rows in (chances, leads)))
    return deals * (len(gaps) + 1)


def is_counted(value: MoveValue) -> bool:
    """Whether a searched move's gap was solved. Playouts, whose players err, can't beat that."""
    return value.error == 0


def with_gaps(values: Sequence[MoveValue], gaps: dict[str, Gap]) -> list[MoveValue]:
    """The evaluation, with these gaps for its own. A move that can't be told apart is as good."""
    best, *others = values
    # In whole points, or rounding the two chances could show a loss of 5.1 as one of 6.
    losses = {move: round(gap.mean, 2) if gap.least > 0 else 0.0 for move, gap in gaps.items()}
    # The first chance stays the hint's, unless that leaves no room for the largest loss.
    rise = 0.0 if best.exact else max(0.0, doubted(0) + max(losses.values()) - best.chance)

    def restated(value: MoveValue) -> MoveValue:
        chance, lead, error = value.chance, value.lead, value.error
        if gap := gaps.get(value.move):
            chance, lead = best.chance - losses[value.move], best.lead - max(0.0, gap.lead)
            error = gap.error if gap.deals else error
        chance = value.chance if value.exact else round(doubted(chance + rise), 4)
        return MoveValue(value.move, chance, round(lead, 2), round(error, 4), value.exact)

    ranked = [restated(value) for value in others if value.move not in gaps]
    for value in (restated(value) for value in others if value.move in gaps):
        behind = (place for place, other in enumerate(ranked) if other.chance < value.chance)
        ranked.insert(next(behind, len(ranked)), value)
    return [restated(best), *ranked]
