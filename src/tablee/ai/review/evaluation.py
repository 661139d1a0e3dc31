"""The one evaluation behind the expert, hints, reviews and puzzles."""

from collections.abc import Iterable
from dataclasses import replace

from tablee.ai.bots.arguments import check_game
from tablee.ai.bots.brain import DOUBT, MoveValue, check_moves, doubted
from tablee.ai.bots.loading import brain_of, check_budget, check_turn
from tablee.core.errors import TableeError
from tablee.core.game import AnyGame
from tablee.core.text import Text
from tablee.core.view import View

CLOSE = 0.02
"""Between chances this close, the lead may settle the order."""


def evaluate(
    game: AnyGame, view: View, budget: float = 1.0, moves: Iterable[object] = ()
) -> list[MoveValue]:
    """Every legal move, best first. No other has a better chance than the first.

    That is the expert's move, unless one of `moves` proves better. Those are searched however poor
    they look.
    """
    check_game(game)
    check_turn(game, view)
    check_budget(budget)
    if isinstance(moves, str) or not isinstance(moves, Iterable):
        raise TableeError(Text("Give the moves to search as a list, such as [move]."))
    check_moves(view, asked := [str(move) for move in moves])
    brain = brain_of(game)
    best, *others = map(_rounded, brain.move_values(view, budget, asked))
    if best.chance == 0 and any(value.chance for value in others):
        # The expert gives up a game that is all but lost. The position is not certain for that.
        best = replace(best, chance=DOUBT, exact=False)

    def merit(value: MoveValue) -> tuple[float, float]:
        # Each is moved by less than half of CLOSE, so no two swap that are further apart.
        points = brain.point_worth * (value.lead - best.lead)
        nudge = CLOSE / 2 * points / (CLOSE + abs(points))
        return value.chance + nudge, value.lead

    return [best, *sorted((_capped(value, best) for value in others), key=merit, reverse=True)]


def _rounded(value: MoveValue) -> MoveValue:
    chance = round(float(value.chance if value.exact else doubted(value.chance)), 4)
    lead, error = round(float(value.lead), 2) + 0.0, round(float(value.error), 4)
    return MoveValue(value.move, chance, lead, error, bool(value.exact))


def _capped(value: MoveValue, best: MoveValue) -> MoveValue:
    """The expert also likes a quicker game. A move that it passes over for that is its equal."""
    if value.chance < best.chance:
        return value
    exact = value.exact and value.chance == best.chance
    return replace(value, chance=best.chance, lead=min(value.lead, best.lead), exact=exact)
