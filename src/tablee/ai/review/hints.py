"""A hint: the expert's move, and why it beats the one that comes to mind."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tablee.ai.bots.brain import EXPERT_SEED, MoveValue
from tablee.ai.bots.loading import bot, brain_of
from tablee.ai.review.evaluation import evaluate
from tablee.ai.review.grades import Scale
from tablee.ai.review.reasons import Mark, explain, measure, no_single_cause
from tablee.core.game import AnyGame
from tablee.core.text import Text, _
from tablee.core.view import View

NOTICEABLE = 0.01
"""The least loss for which a hint calls one move better than another."""
REASON_BUDGET = 0.5
"""A player is waiting, and a hint's rival is often too close for more playouts to tell."""
NATURAL_LEVELS = "medium", "casual"


@dataclass(frozen=True)
class Hint:
    move: str
    chance: float | None
    """Of winning after the move. None when a stand-in answered for the expert."""
    reason: Text
    marks: Sequence[Mark] = ()


def hint(game: AnyGame, view: View) -> Hint:
    return why_best(game, view, evaluate(game, view))


def why_best(game: AnyGame, view: View, values: Sequence[MoveValue]) -> Hint:
    """`values` may be a part of the evaluation, if it has the best move and its rival."""
    best, rival = values[0], rival_of(game, view, values)
    if rival is None:
        text = _("Other moves are about as good.") if values[1:] else _("It is your only move.")
        return Hint(best.move, best.chance, text)
    moves = best.move, rival.move
    found = explain(game, view, *moves, measure(game, view, *moves, REASON_BUDGET))
    found = found or no_single_cause(game, *moves)
    return Hint(best.move, best.chance, found.text, found.marks)


def rival_of(game: AnyGame, view: View, values: Sequence[MoveValue]) -> MoveValue | None:
    """The move to compare the best one with: one that a player would weigh, or else the next."""
    (best, *others), scale = values, Scale.of(game)
    worse = {value.move: value for value in others if scale.loss(best, value) >= NOTICEABLE}
    if not worse:
        return None
    natural = next((move for move in _natural_moves(game, view) if move in worse), None)
    return worse[natural or next(iter(worse))]


def _natural_moves(game: AnyGame, view: View) -> Iterator[str]:
    brain = brain_of(game)
    yield brain.stand_in(view, EXPERT_SEED)
    if "strong" in brain.own_levels:  # The generic bots' middle levels search, which takes long.
        yield from (str(bot(game, level, EXPERT_SEED).choose(view)) for level in NATURAL_LEVELS)
