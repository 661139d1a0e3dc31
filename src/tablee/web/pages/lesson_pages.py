"""A game's lessons: an idea and an example on the board, then three exercises."""

from functools import partial
from typing import Annotated

import msgspec
from fastapi import APIRouter, HTTPException, Path, Request, Response

from tablee.ai.review.commentary import shown_marks
from tablee.ai.review.lessons import EXERCISES, Case, shipped_cases
from tablee.coaching.exercises import Exercise, solution_in_words
from tablee.core.languages import translate
from tablee.core.lesson import Lesson
from tablee.core.positions import game_of
from tablee.core.registry import game_class, game_names
from tablee.core.text import _
from tablee.web.identity import MaybeCaller
from tablee.web.pages.exercise_pages import exercise_page, outcome_of, read_attempt
from tablee.web.pages.showcase import Showcase
from tablee.web.pages.templating import page
from tablee.web.shell.language import language_of

router = APIRouter(include_in_schema=False)

Number = Annotated[int, Path(ge=1, le=EXERCISES)]


@router.get("/lessons/{game}/{name}")
async def lesson_page(request: Request, game: str, name: str) -> Response:
    lesson, (case, *_exercises) = _find(game, name)
    example, say = _exercise(case), partial(translate, language=language_of(request))
    rules, view, best = example.state.game, example.view, case.values[0]
    contrast = example.unmeasured(best, case.made)
    found, reason = contrast.explanation, solution_in_words(contrast)
    marks = msgspec.to_builtins(shown_marks(found.marks if found else (), say))
    tempting = _("Here, “{move}” is tempting.", move=rules.describe(case.made))
    steps = [
        {"say": lesson.idea},
        {"say": lesson.figure},
        {"say": tempting, "move": case.made},
        {"say": reason, "move": case.made, "marks": marks},
        {"say": _("Better: {move}.", move=rules.describe(best.move)), "move": best.move},
        {"say": lesson.rule},
    ]
    shown = Showcase(rules)
    data = {
        **shown.board_data(),
        "options": rules.options,
        "view": view.to_dict(),
        "previews": rules.previews(view),
        "steps": steps,
        "next": f"/lessons/{game}/{name}/1",
    }
    return page(request, "lesson.html", shown=shown, lesson=lesson, data=data)


@router.get("/lessons/{game}/{name}/{number}")
async def lesson_exercise(request: Request, game: str, name: str, number: Number) -> Response:
    _lesson, cases = _find(game, name)
    path = f"/lessons/{game}/{name}"
    heading = _("Exercise {number} of {total}", number=number, total=EXERCISES)
    following = (
        f"{path}/{number + 1}" if number < EXERCISES else f"/practice?learnt={game}.{name}#lessons"
    )
    exercise = _exercise(cases[number])
    return exercise_page(
        request, exercise, heading, f"/parts{path}/{number}", following, lesson=path
    )


@router.post("/parts/lessons/{game}/{name}/{number}")
async def attempt_lesson_exercise(
    request: Request, _caller: MaybeCaller, game: str, name: str, number: Number
) -> Response:
    exercise = _exercise(_find(game, name)[1][number])
    return await outcome_of(request, exercise, await read_attempt(request, exercise))


def _find(game: str, name: str) -> tuple[Lesson, list[Case]]:
    for lesson in game_class(game).lessons if game in game_names() else ():
        if lesson.name == name:
            return lesson, shipped_cases(game_class(game))[name]
    raise HTTPException(404)


def _exercise(case: Case) -> Exercise:
    state = game_of(case.position).new(0, position=case.position)
    return Exercise(state, case.values, case.made, case.evidence)
