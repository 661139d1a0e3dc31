"""The one evaluation behind the expert, hints, reviews and puzzles."""

from tablee.ai.bots.arguments import check_game
from tablee.ai.bots.brain import MoveValue
from tablee.ai.bots.loading import brain_of, check_budget, check_turn
from tablee.core.game import AnyGame
from tablee.core.view import View

CLOSE = 0.02
"""Between chances this close, the lead may settle the order."""


def evaluate(game: AnyGame, view: View, budget: float = 1.0) -> list[MoveValue]:
    """Every legal move, best first. The first is the expert's, and no other has a better chance."""
    check_game(game)
    check_turn(game, view)
    check_budget(budget)
    brain = brain_of(game)
    best, *others = map(_rounded, brain.move_values(view, budget))

    def merit(value: MoveValue) -> tuple[float, float]:
        # Each is moved by less than half of CLOSE, so no two swap that are further apart.
        points = brain.point_worth * (value.lead - best.lead)
        nudge = CLOSE / 2 * points / (CLOSE + abs(points))
        return value.chance + nudge, value.lead

    return [best, *sorted((_capped(value, best) for value in others), key=merit, reverse=True)]


def _rounded(value: MoveValue) -> MoveValue:
    return MoveValue(value.move, round(float(value.chance), 4), round(float(value.lead), 2) + 0.0)


def _capped(value: MoveValue, best: MoveValue) -> MoveValue:
    """The expert also likes a quicker game. A move that it passes over for that is its equal."""
    if value.chance < best.chance:
        return value
    return MoveValue(value.move, best.chance, min(value.lead, best.lead))
