"""The evaluation in words: hints, and why one move beats another."""

from dataclasses import dataclass

from tablee.ai.bots.brain import EXPERT_SEED, MoveValue
from tablee.ai.bots.loading import brain_of
from tablee.ai.review.evaluation import evaluate
from tablee.ai.review.grades import Scale
from tablee.core.game import AnyGame
from tablee.core.text import Text, _
from tablee.core.view import View

NOTICEABLE = 0.01
"""The least loss for which a hint calls one move better than another."""
RIVALS_TRIED = 8


@dataclass(frozen=True)
class Hint:
    move: str
    chance: float | None
    """Of winning after the move. None when a stand-in answered for the expert."""
    reason: Text


def hint(game: AnyGame, view: View) -> Hint:
    values = evaluate(game, view)
    return Hint(values[0].move, values[0].chance, why_best(game, view, values))


def rival_of(game: AnyGame, view: View, values: list[MoveValue]) -> MoveValue | None:
    """The move to compare the best one with: the obvious one, or else one of the next best."""
    (best, *others), scale = values, Scale.of(game)
    obvious = brain_of(game).stand_in(view, EXPERT_SEED)
    worse = [value for value in others if scale.loss(best, value) >= NOTICEABLE]
    worse = sorted(worse, key=lambda value: value.move != obvious)[:RIVALS_TRIED]
    explained = (value for value in worse if game.compare_moves(view, best.move, value.move))
    return next(explained, worse[0] if worse else None)


def why_best(game: AnyGame, view: View, values: list[MoveValue]) -> Text:
    """`values` may be a part of the evaluation, if it has the best move and its rival."""
    best, rival = values[0], rival_of(game, view, values)
    if rival is None:
        return _("Other moves are about as good.") if values[1:] else _("It is your only move.")
    return _(
        "It beats “{move}”. {reason}",
        move=game.describe(rival.move),
        reason=why_better(game, view, best, rival),
    )


def why_better(game: AnyGame, view: View, best: MoveValue, other: MoveValue) -> Text:
    """A fact that the view shows, if there is one, and what the difference is worth."""
    reason = game.compare_moves(view, best.move, other.move)
    fact = reason.text if reason else _("It does better when the expert plays the game forward.")
    scale = Scale.of(game)
    points = scale.shown_points(best, other)
    if points * scale.point_worth < NOTICEABLE:
        return fact
    worth = game.describe_points(points)
    return _("{fact} Over the whole game, that is worth about {points}.", fact=fact, points=worth)
