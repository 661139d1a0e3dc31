"""How good a move was beside the best one, and the figures in which a player reads that."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

from tablee.ai.bots.brain import MoveValue
from tablee.ai.bots.loading import brain_of
from tablee.core.game import AnyGame

Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder"]

THRESHOLDS: dict[Grade, int] = {"blunder": 12, "mistake": 6, "inaccuracy": 3}
"""The least loss for each, in points of chance."""
ACCURACY_SCALE = 0.04
"""A move that loses this much has an accuracy of 100/e."""


def whole_percent(chance: float) -> int:
    """Only what is certain reads 0 or 100."""
    return round(100 * chance) if chance in (0, 1) else min(max(round(100 * chance), 1), 99)


def accuracy(losses: Sequence[float]) -> float:
    return round(100 * fmean([math.exp(-loss / ACCURACY_SCALE) for loss in losses] or [1]), 1)


@dataclass(frozen=True)
class Scale:
    """A game's rate of exchange between points and chances."""

    point_worth: float

    @classmethod
    def of(cls, game: AnyGame) -> "Scale":
        return cls(brain_of(game).point_worth)

    @property
    def digits(self) -> int:
        """Where one point matters much, leads are shown in tenths."""
        return int(self.point_worth >= 0.02)

    def loss(self, best: MoveValue, other: MoveValue) -> float:
        """The chance given up. In a game that is as good as over, the points count instead."""
        return max(0.0, best.chance - other.chance, self.point_worth * (best.lead - other.lead))

    def shown_lead(self, value: MoveValue) -> float:
        return round(value.lead, self.digits) + 0.0

    def shown_points(self, best: MoveValue, other: MoveValue) -> float:
        return max(0.0, round(self.shown_lead(best) - self.shown_lead(other), self.digits))

    def shown_loss(self, best: MoveValue, other: MoveValue) -> float:
        """In points of chance, from the figures as they are shown, so that no grade belies them."""
        drop = whole_percent(best.chance) - whole_percent(other.chance)
        return max(drop, 100 * self.point_worth * self.shown_points(best, other))

    def grade(self, best: MoveValue, other: MoveValue) -> Grade:
        return "best" if other.move == best.move else self.grade_of(self.shown_loss(best, other))

    @staticmethod
    def grade_of(loss: float) -> Grade:
        return next((grade for grade, least in THRESHOLDS.items() if loss >= least), "good")

    def is_close(self, best: MoveValue, other: MoveValue) -> bool:
        return self.grade(best, other) not in THRESHOLDS
