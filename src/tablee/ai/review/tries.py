"""How far an answer to an exercise is from the right one, and why."""

from collections.abc import Sequence
from typing import NamedTuple

from tablee.ai.bots.brain import MoveValue, doubted
from tablee.ai.bots.loading import brain_of
from tablee.ai.review.confirmation import Gap, is_counted, play_batch
from tablee.ai.review.evaluation import evaluate
from tablee.ai.review.hints import rival_of
from tablee.ai.review.reasons import Explanation, no_single_cause, why
from tablee.core.game import AnyGame
from tablee.core.view import View

WORK, PRECISION, MOST_DEALS = 3.0, 0.015, 1000
"""A move that the exercise has no figure for gets this work, or less once it has this error."""


class Contrast(NamedTuple):
    better: MoveValue
    worse: MoveValue | None
    explanation: Explanation | None


def contrast(
    game: AnyGame, view: View, values: Sequence[MoveValue], better: MoveValue, worse: str | None
) -> Contrast:
    """`values` are the exercise's, best first. With no `worse` move, the natural one is taken."""
    other = _value_of(game, view, values, worse) if worse else rival_of(game, view, values)
    if other is None:
        return Contrast(better, None, None)
    moves = better.move, other.move
    return Contrast(better, other, why(game, view, *moves) or no_single_cause(game, *moves))


def _value_of(game: AnyGame, view: View, values: Sequence[MoveValue], move: str) -> MoveValue:
    if known := next((value for value in values if value.move == move), None):
        return known
    best, brain, gap = values[0], brain_of(game), Gap()
    searched = {value.move: value for value in evaluate(game, view, moves=[best.move, move])}
    if is_counted(tried := searched[move]):
        loss, points = (
            searched[best.move].chance - tried.chance,
            searched[best.move].lead - tried.lead,
        )
    else:
        spent, cost = 0.0, brain.playout_cost(view)
        while spent < WORK and gap.error > PRECISION and gap.deals < MOST_DEALS:
            spent += cost * play_batch(brain, view, best.move, {move: gap})
        loss, points = gap.mean, gap.lead
    chance = tried.chance if tried.exact else doubted(best.chance - max(0.0, loss))
    return MoveValue(move, chance, best.lead - points, tried.error, tried.exact)
