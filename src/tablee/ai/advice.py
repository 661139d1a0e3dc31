"""The evaluation in words: hints, why one move beats another, and what decided a game."""

from dataclasses import dataclass

from tablee.ai.analysis import Review
from tablee.ai.bots import brain_of
from tablee.ai.brain import EXPERT_SEED, MoveValue
from tablee.ai.evaluation import evaluate
from tablee.ai.grades import Scale, whole_percent
from tablee.core.game import AnyGame
from tablee.core.text import Text, _
from tablee.core.view import View

NOTICEABLE = 0.01
"""The least loss for which a hint calls one move better than another."""
RIVALS_TRIED = 8
EDGE = 0.2
"""How far from a fair share, as a part of it, play must be for the choices to have decided."""

GRADE_NAMES = {
    "best": _("Best move"),
    "good": _("Good move"),
    "inaccuracy": _("Inaccuracy"),
    "mistake": _("Mistake"),
    "blunder": _("Blunder"),
}


@dataclass(frozen=True)
class Hint:
    move: str
    chance: float
    reason: Text


def hint(game: AnyGame, view: View) -> Hint:
    values = evaluate(game, view)
    return Hint(values[0].move, values[0].chance, why_best(game, view, values))


def why_best(game: AnyGame, view: View, values: list[MoveValue]) -> Text:
    """Why the first of these moves beats the obvious one, or else one of the next best."""
    (best, *others), scale = values, Scale.of(game)
    if not others:
        return _("It is your only move.")
    obvious = brain_of(game).stand_in(view, EXPERT_SEED)
    worse = [value for value in others if scale.loss(best, value) >= NOTICEABLE]
    worse = sorted(worse, key=lambda value: value.move != obvious)[:RIVALS_TRIED]
    if not worse:
        return _("Other moves are about as good.")
    rival = next((v for v in worse if game.compare_moves(view, best.move, v.move)), worse[0])
    return _(
        "Compared with “{move}”: {reason}",
        move=game.describe(rival.move),
        reason=why_better(game, view, best, rival),
    )


def why_better(game: AnyGame, view: View, best: MoveValue, other: MoveValue) -> Text:
    """A fact that the view shows, if there is one, and what the difference is worth."""
    reason = game.compare_moves(view, best.move, other.move)
    fact = reason.text if reason else _("It does better when the expert plays the game forward.")
    if not (points := Scale.of(game).shown_points(best, other)):
        return fact
    worth = game.describe_points(points)
    return _("{fact} On average it gains about {points}.", fact=fact, points=worth)


def verdict(review: Review, seat: int, ended_by_leaving: bool) -> Text:
    """Whether the cards or the choices decided the game for this seat."""
    if ended_by_leaving:
        return _("A player left, so neither the cards nor the moves decided this game.")
    swing, fair = review["seats"][seat], 1 / len(review["seats"])
    edge, result = swing["choices"] + swing["gifts"], review["chances"][-1][seat]
    if abs(edge) < EDGE * fair:
        cause = _("The play was about even, so the cards decided.")
    elif (edge > 0) == (result > fair):
        cause = _("The choices decided this game.")
    else:
        cause = _("The cards decided this game.")
    return _(
        "{cause} With even cards, this player would win about {percent}% of such games.",
        cause=cause,
        percent=min(max(whole_percent(fair + edge), 1), 99),
    )
