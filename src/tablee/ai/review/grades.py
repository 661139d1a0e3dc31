"""How good a move was beside the best one, and the figures in which a player reads that."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

from tablee.ai.bots.brain import MoveValue
from tablee.ai.bots.loading import brain_of
from tablee.core.game import AnyGame
from tablee.core.text import Text, _

Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder"]

THRESHOLDS: dict[Grade, int] = {"blunder": 12, "mistake": 6, "inaccuracy": 3}
"""The least loss for each, in points of chance."""
ACCURACY_SCALE = 0.04
"""A move that loses this much has an accuracy of 100/e."""


def shown_percent(value: MoveValue) -> float:
    """A whole number, or 0.5 for “under 1%” and 99.5 for “over 99%”. Only `exact` is 0 or 100."""
    if 0.01 <= value.chance <= 0.99 or (value.exact and value.chance in (0, 1)):
        return round(100 * value.chance)
    return 0.5 if value.chance < 0.5 else 99.5


def percent_in_words(shown: float) -> Text:
    ends = {0.5: _("under 1%"), 99.5: _("over 99%")}
    return ends.get(shown) or _("{percent}%", percent=round(shown))


def shown_loss(best: MoveValue, other: MoveValue) -> float:
    """In points of chance, from the figures as they are shown, so that no grade belies them."""
    return shown_percent(best) - shown_percent(other)


def grade_of(loss: float) -> Grade:
    return next((grade for grade, least in THRESHOLDS.items() if loss >= least), "good")


def grade(best: MoveValue, other: MoveValue) -> Grade:
    return "best" if other.move == best.move else grade_of(shown_loss(best, other))


def is_close(best: MoveValue, other: MoveValue) -> bool:
    return grade(best, other) not in THRESHOLDS


def makes_up_for(made: MoveValue, best: MoveValue, other: MoveValue) -> bool:
    """Whether another move wins back half of what the one made lost, and is no mistake itself."""
    loss = shown_loss(best, other)
    return loss < THRESHOLDS["mistake"] and loss <= shown_loss(best, made) / 2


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
