"""A review as a player reads it: whole figures that agree with each other, and reasons."""

from collections.abc import Callable, Mapping
from statistics import fmean
from typing import Any

from msgspec import Struct

from tablee.ai.review.analysis import CANDIDATES, Decision, Review, best_and_made, values_of
from tablee.ai.review.grades import Scale, whole_percent
from tablee.ai.review.hints import why_best, why_better
from tablee.core.game import AnyGame
from tablee.core.records import positions
from tablee.core.text import Text, _
from tablee.core.view import View

Say = Callable[[Text], str]

EDGE = 0.2
"""How far from a fair share, as a part of it, the winner's play must be to have mattered."""
COSTLY = 0.7
"""The part of a fair share that a seat's own moves must have cost for them to be called costly."""
GRADE_NAMES = {
    "best": _("Best move"),
    "good": _("Good move"),
    "inaccuracy": _("Inaccuracy"),
    "mistake": _("Mistake"),
    "blunder": _("Blunder"),
}


class Choice(Struct):
    move: str
    rank: int
    chance: int
    """In percent."""
    lead: float


class Comment(Struct):
    """On one decision. `before` and `after` are in percent, and `loss` orders the worst first."""

    ply: int
    seat: int
    move: str
    grade: str
    label: str
    is_slip: bool
    before: int
    after: int
    loss: float
    points: str | None
    """What was given up, in words, if that rather than the chance set the grade."""
    reason: str | None
    legal: int
    choices: list[Choice]


class Commentary(Struct):
    accuracy: list[int]
    verdicts: list[str]
    comments: list[Comment]
    digits: int
    """Those to show of a lead, after the point."""
    hurried: bool
    """Whether the game was so long that each move got less than the expert's usual search."""


def commentary(record: Mapping[str, Any], review: Review, say: Say = str) -> Commentary:
    """`say` puts a text in the reader's language."""
    decisions, comments = {each["ply"]: each for each in review["decisions"]}, []
    for state in positions(record):
        if decision := decisions.get(state.ply):
            comments.append(_comment(state.game, state.view(state.turn), decision, say))
    seats, left = range(state.game.players), {gone.seat for gone in state.view(None).left}
    walkover = bool(left) and len(left) == len(seats) - 1
    return Commentary(
        accuracy=[round(each) for each in review["accuracy"]],
        verdicts=[say(_verdict(review, seat, walkover or seat in left)) for seat in seats],
        comments=comments,
        digits=Scale.of(state.game).digits,
        hurried=review["budget"] < 1,
    )


def _verdict(review: Review, seat: int, ended_by_leaving: bool) -> Text:
    """Whether the cards or the choices decided the game. That goes by how its winner played."""
    if ended_by_leaving:
        return _(
            "A player left or was put out, so neither the cards nor the moves decided this game."
        )
    edges = [swing["choices"] + swing["gifts"] for swing in review["seats"]]
    results, accuracies, fair = review["chances"][-1], review["accuracy"], 1 / len(edges)
    winner = results.index(max(results))
    # Accuracy also counts the moves made once the game was decided, so the two can disagree.
    is_borne_out = (accuracies[winner] - fmean(accuracies)) * edges[winner] > 0
    if abs(edges[winner]) < EDGE * fair or not is_borne_out:
        if all(swing["choices"] < -COSTLY * fair for swing in review["seats"]):
            return _("Every player made costly mistakes, so the game could have gone another way.")
        return _("While the game was open, the play was about even: the cards decided.")
    if edges[winner] > 0 and results[winner] == 1:
        cause = _("The choices decided this game.")
    else:
        cause = _("The cards decided this game.")
    return _(
        "{cause} With even cards, this player would win about {percent}% of such games.",
        cause=cause,
        percent=min(max(round(100 * (fair + edges[seat])), 1), 99),
    )


def _comment(game: AnyGame, view: View, decision: Decision, say: Say) -> Comment:
    scale, (best, made), values = Scale.of(game), best_and_made(decision), values_of(decision)
    before, after = whole_percent(best.chance), whole_percent(made.chance)
    loss, is_slip, reason = scale.shown_loss(best, made), decision["kind"] is not None, None
    if is_slip:
        reason = why_better(game, view, best, made)
    elif made == best:
        reason = why_best(game, view, values)
    points = game.describe_points(scale.shown_points(best, made))
    return Comment(
        ply=decision["ply"],
        seat=decision["seat"],
        move=made.move,
        grade=decision["grade"],
        label=say(GRADE_NAMES[decision["grade"]]),
        is_slip=is_slip,
        before=before,
        after=after,
        loss=loss,
        points=say(points)
        if is_slip and scale.grade_of(before - after) != decision["grade"]
        else None,
        reason=say(reason) if reason else None,
        legal=decision["legal"],
        choices=[
            Choice(value.move, each["rank"], whole_percent(value.chance), scale.shown_lead(value))
            for each, value in zip(decision["candidates"], values, strict=True)
            if each["rank"] <= CANDIDATES or value == made
        ],
    )
