"""What puzzles, mistakes and lessons share. No page holds an answer: it comes after the attempt."""

from functools import partial

from fastapi import Request, Response
from msgspec import Struct

from tablee.ai.bots.brain import MoveValue
from tablee.ai.review.commentary import ShownMark, shown_marks
from tablee.ai.review.tries import Contrast
from tablee.coaching.exercises import Exercise, clue_in, distance_of, solution_in_words
from tablee.core.languages import translate
from tablee.core.text import Text
from tablee.runtime.refusals import Refusal
from tablee.tables.thinking import jobs
from tablee.web.api.evaluations import ask_expert, legal_move
from tablee.web.api.shapes import MoveText
from tablee.web.messages import JsonResponse, read_body
from tablee.web.pages.analysis_pages import analysis_path
from tablee.web.pages.showcase import Showcase
from tablee.web.pages.templating import page
from tablee.web.shell.language import language_of
from tablee.web.shell.lesson_links import lesson_path


class Attempt(Struct):
    """With no move, the player gives up. The solution is compared with what they `tried` last."""

    move: MoveText | None = None
    tried: MoveText | None = None


class Outcome(Struct):
    """A wrong move gets its `distance` and no solution, so that the player can try again."""

    right: bool
    best: str | None = None
    distance: str | None = None
    reason: str | None = None
    marks: list[ShownMark] = []
    note: str | None = None
    lesson: str | None = None
    analysis: str | None = None


def exercise_page(
    request: Request, exercise: Exercise, heading: Text, path: str, following: str, **more: object
) -> Response:
    game, view = exercise.state.game, exercise.view
    shown = Showcase(game)
    data = {
        **shown.board_data(),
        "words": shown.move_names(),
        "options": game.options,
        "view": view.to_dict(),
        "previews": game.previews(view),
        "made": exercise.made,
        "path": path,
        "next": following,
        **more,
    }
    return page(request, "exercise.html", shown=shown, heading=heading, data=data)


async def read_attempt(request: Request, exercise: Exercise) -> Attempt:
    sent = await read_body(request, Attempt)
    spelt = partial(legal_move, exercise.state.game, exercise.view)
    move, tried = (each if each is None else spelt(each) for each in (sent.move, sent.tried))
    return Attempt(move, None if exercise.is_right(tried) else tried)


async def outcome_of(
    request: Request, exercise: Exercise, attempt: Attempt, note: Text | None = None
) -> Response:
    game, best, right = exercise.state.game, exercise.values[0], exercise.is_right(attempt.move)
    say = partial(translate, language=language_of(request))
    if attempt.move is not None and not right:
        contrast = await _contrast(request, exercise, best, attempt.move)
        outcome, reason = Outcome(False, distance=say(distance_of(contrast))), clue_in(contrast)
    else:
        worse = attempt.tried or exercise.made
        contrast = await _contrast(
            request, exercise, exercise.value_of(attempt.move) or best, worse
        )
        outcome, reason = Outcome(right, best.move), solution_in_words(contrast)
        outcome.note = say(note) if note else None
        outcome.analysis = analysis_path(game, exercise.view, worse)
    outcome.reason = say(reason) if reason else None
    if found := contrast.explanation:
        outcome.marks, outcome.lesson = (
            shown_marks(found.marks, say),
            lesson_path(game.name, found.kind),
        )
    return JsonResponse(outcome)


async def _contrast(
    request: Request, exercise: Exercise, better: MoveValue, worse: str | None
) -> Contrast:
    """The attempt is already counted, so it gets its answer even when the expert has none."""
    game, view = exercise.state.game, exercise.view
    try:
        return await ask_expert(request, jobs.contrast, game, view, exercise.values, better, worse)
    except Refusal:
        return exercise.unmeasured(better, worse)
