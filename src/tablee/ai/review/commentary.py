"""A review as a player reads it: whole figures that agree with each other, and reasons."""

from collections.abc import Callable, Mapping, Sequence
from statistics import fmean
from typing import Any

from msgspec import Struct, convert
from msgspec.structs import replace

from tablee.ai.bots.brain import MoveValue
from tablee.ai.review.analysis import Review, accuracies
from tablee.ai.review.comparison import Difference
from tablee.ai.review.grades import Scale, grade_of, shown_percent
from tablee.ai.review.judging import CANDIDATES, Decision, best_and_made, values_of
from tablee.ai.review.reasons import Mark, explain, needs_evidence, no_single_cause
from tablee.core.game import AnyGame, AnyState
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
    "put-off": _("Put off"),
    "unchecked": _("Unchecked"),
}


class Choice(Struct):
    move: str
    rank: int
    chance: float
    """In percent, where 0.5 is “under 1%” and 99.5 “over 99%”."""
    lead: float


class ShownMark(Struct):
    """A figure to show on the board, at the element with this `data-part`."""

    part: str
    text: str
    is_loss: bool


def shown_marks(marks: Sequence[Mark], say: Say) -> list[ShownMark]:
    return [ShownMark(mark.part, say(mark.text), mark.is_loss) for mark in marks]


class Comment(Struct):
    """On one decision. `before` and `after` are in percent, and `loss` orders the worst first."""

    ply: int
    seat: int
    move: str
    grade: str
    """The decision's, or “put-off” or “unchecked” for a `good` that only means uncharged."""
    label: str
    is_slip: bool
    before: float
    after: float
    loss: float
    points: str | None
    """What was given up, in words, if a stored review went by that rather than the chance."""
    kind: str | None
    reason: str | None
    """None for a slip that was stored with no evidence, and for the best move: ask the expert."""
    marks: list[ShownMark]
    legal: int
    choices: list[Choice]


class Commentary(Struct):
    accuracy: list[int]
    verdicts: list[str]
    last_chances: list[float]
    """Where each seat's own chart ends: its result, or else its last view of an unfinished game."""
    comments: list[Comment]
    digits: int
    """Those to show of a lead, after the point."""
    hurried: bool
    """Whether the game was so long that each move got less than the expert's usual search."""


def commentary(
    record: Mapping[str, Any], review: Review, say: Say = str, first_ply: int = 0
) -> Commentary:
    """`say` puts a text in the reader's language. The moves before `first_ply` were inherited.

    Earlier releases stored reviews that judge those moves too.
    """
    decisions = [each for each in review["decisions"] if each["ply"] >= first_ply]
    comments, state = _comments(record, decisions, say)
    seats, left = range(state.game.players), {gone.seat for gone in state.view(None).left}
    walkover = bool(left) and len(left) == len(seats) - 1
    verdicts = [_verdict(review, seat, walkover or seat in left) for seat in seats]
    if first_ply or state.start:
        verdicts = [
            _("This game was taken up midway. Only the moves played here are judged.")
        ] * len(seats)
    last_chances = list(review["chances"][-1])
    if state.winners is None:
        for comment in comments:
            if comment.seat not in left:
                last_chances[comment.seat] = comment.after / 100
        verdicts = [_("This game is not over, so nothing has decided it yet.")] * len(seats)
    return Commentary(
        accuracy=[
            round(each)
            for each in (accuracies(state.game, decisions) if first_ply else review["accuracy"])
        ],
        verdicts=[say(verdict) for verdict in verdicts],
        last_chances=last_chances,
        comments=comments,
        digits=Scale.of(state.game).digits,
        hurried=review["budget"] < 1,
    )


def commentary_so_far(
    record: Mapping[str, Any], settled: Sequence[Decision], say: Say = str
) -> Commentary:
    """On a review that is under way, which has no accuracy or verdict yet."""
    comments, state = _comments(record, settled, say)
    return Commentary([], [], [], comments, Scale.of(state.game).digits, hurried=False)


def _comments(
    record: Mapping[str, Any], decisions: Sequence[Decision], say: Say
) -> tuple[list[Comment], AnyState]:
    """With the last position."""
    by_ply, comments = {each["ply"]: each for each in decisions}, []
    for state in positions(record):
        if decision := by_ply.get(state.ply):
            comments.append(_comment(state.game, state.view(state.turn), decision, say))
    return comments, state


def _verdict(review: Review, seat: int, ended_by_leaving: bool) -> Text:
    """Whether the cards or the choices decided the game. That goes by how its winner played."""
    if ended_by_leaving:
        return _(
            "A player left or was put out, so neither the cards nor the moves decided this game."
        )
    edges = [swing["choices"] + swing["gifts"] for swing in review["seats"]]
    results, accuracies, fair = review["chances"][-1], review["accuracy"], 1 / len(edges)
    unchecked = [best_and_made(each) for each in review["decisions"] if "unchecked" in each]
    suspected = sum(best.chance - made.chance for best, made in unchecked)
    if suspected > max(COSTLY * fair, sum(each["cost"] for each in review["decisions"])):
        return _("Too many doubtful moves went unchecked to say what decided this game.")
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
    scale, (best, made) = Scale.of(game), best_and_made(decision)
    marks: Sequence[Mark] = ()
    before, after = shown_percent(best), shown_percent(made)
    grade: str = decision["grade"]
    is_slip, reason = decision["kind"] is not None, None
    if "counted_at" in decision:
        grade = "put-off"
        reason = _(
            "“{move}” was put off for several turns. That counts once, at move {number}.",
            move=game.describe(best.move),
            number=decision["counted_at"] + 1,
        )
    elif "unchecked" in decision:
        grade = "unchecked"
        reason = _(
            "“{move}” may be better. The review could not check that, so these figures are rough.",
            move=game.describe(best.move),
        )
    elif is_slip and ("evidence" in decision or not needs_evidence(game)):
        evidence, moves = (
            convert(decision.get("evidence", []), list[Difference]),
            (best.move, made.move),
        )
        found = explain(game, view, *moves, evidence) or no_single_cause(game, *moves)
        reason, marks = found.text, found.marks
    points = game.describe_points(scale.shown_points(best, made))
    return Comment(
        ply=decision["ply"],
        seat=decision["seat"],
        move=made.move,
        grade=grade,
        label=say(GRADE_NAMES[grade]),
        is_slip=is_slip,
        before=before,
        after=after,
        loss=before - after,
        points=say(points) if is_slip and grade_of(before - after) != decision["grade"] else None,
        kind=decision["kind"],
        reason=say(reason) if reason else None,
        marks=shown_marks(marks, say),
        legal=decision["legal"],
        choices=_choices(scale, decision, made),
    )


def _choices(scale: Scale, decision: Decision, made: MoveValue) -> list[Choice]:
    """The best few moves and the one made. Those that the first does not beat share its place."""
    first, *others = (
        Choice(value.move, each["rank"], shown_percent(value), scale.shown_lead(value))
        for each, value in zip(decision["candidates"], values_of(decision), strict=True)
        if each["rank"] <= CANDIDATES or value == made
    )
    tied = [each for each in others if each.chance >= first.chance and each.lead >= first.lead]
    beaten = [
        replace(each, rank=each.rank + sum(other.rank > each.rank for other in tied))
        for each in others
        if each not in tied
    ]
    return [first, *(replace(each, rank=1) for each in tied), *beaten]
