"""The charts and labels of a profile page."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from tablee.core.registry import game_class
from tablee.core.text import Text, _
from tablee.web.shell import lesson_links

GRID_STEPS = (25, 50, 100, 200, 500, 1000)
lesson_path, drill_path = lesson_links.lesson_path, lesson_links.drill_path


@dataclass(frozen=True)
class Chart:
    """Ratings as an SVG line in a box of 100 by 100, and the grid's ratings from the top."""

    line: str
    grid: list[int]

    @classmethod
    def of(cls, ratings: Sequence[int]) -> "Chart":
        lowest, highest = min(ratings), max(ratings)
        step = next((step for step in GRID_STEPS if highest - lowest <= 3 * step), GRID_STEPS[-1])
        bottom = math.floor(lowest / step) * step
        top = max(math.ceil(highest / step) * step, bottom + step)
        points = (
            f"{100 * number / (len(ratings) - 1):.1f},{100 * (top - rating) / (top - bottom):.1f}"
            for number, rating in enumerate(ratings)
        )
        return cls(" ".join(points), list(range(top, bottom - 1, -step)))


def rating_chart(points: Sequence[tuple[float, int]]) -> Chart:
    return Chart.of([rating for _time, rating in points])


def accuracy_chart(points: Sequence[tuple[float, float]]) -> Chart:
    """A single game is drawn as a horizontal line."""
    accuracies = [round(accuracy) for _time, accuracy in points]
    return Chart.of(accuracies * 2 if len(accuracies) == 1 else accuracies)


def mistake_kind(game: str, kind: str) -> Text:
    return game_class(game).mistake_kinds.get(kind, _("Other mistakes"))
