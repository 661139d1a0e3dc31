"""The positions of a game's lessons, which `scripts/lessons.py` finds in bots' games."""

from functools import cache

import msgspec

from tablee.ai.bots.brain import MoveValue
from tablee.ai.review.comparison import Difference
from tablee.core.game import AnyGame

SHIPPED = "lessons.json"
EXERCISES = 3
"""For each lesson, after its example."""


class Case(msgspec.Struct, frozen=True):
    position: str
    made: str
    """The tempting move."""
    values: list[MoveValue]
    """The right moves, the best first, and then the tempting one."""
    evidence: list[Difference]


@cache
def shipped_cases(game: type[AnyGame]) -> dict[str, list[Case]]:
    """By lesson: the example, then the exercises."""
    return msgspec.json.decode((game.folder() / SHIPPED).read_bytes(), type=dict[str, list[Case]])
