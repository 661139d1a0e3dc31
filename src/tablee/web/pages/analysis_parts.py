"""What the analysis board asks of the server, besides `POST /api/evaluations`."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Request, Response
from msgspec import Meta, Struct

from tablee.ai.bots.brain import MoveValue, check_moves
from tablee.ai.review.commentary import ShownMark, shown_marks
from tablee.ai.review.deepening import Tally, deepened
from tablee.ai.review.reasons import no_single_cause
from tablee.coaching import lines
from tablee.core.errors import InvalidPosition
from tablee.core.languages import translate
from tablee.core.positions import parse_position
from tablee.tables.model import setups
from tablee.tables.thinking import jobs
from tablee.web.api.evaluations import ask_expert, consulted_position, legal_move
from tablee.web.api.shapes import LevelChoice, MoveText
from tablee.web.api.shares import in_thread
from tablee.web.guards.throttles import NEW_TABLES, throttle
from tablee.web.identity import Caller, MaybeCaller
from tablee.web.messages import JsonResponse, malformed, read_body
from tablee.web.shell.language import language_of
from tablee.web.shell.lesson_links import lesson_path
from tablee.web.site import site_of

MOST_DEEPENED = 8

router = APIRouter(prefix="/parts/analysis", include_in_schema=False)


class Checked(Struct):
    """A position in its usual spelling, or else what is wrong with it."""

    position: str | None = None
    deck_size: int | None = None
    problem: str | None = None


class Pair(Struct):
    position: str
    better: MoveText
    worse: MoveText


class ShownReason(Struct):
    reason: str
    marks: list[ShownMark]
    lesson: str | None


class DeeperLook(Struct):
    """`values` are the evaluation's own at every slice, its first move first."""

    position: str
    values: Annotated[list[MoveValue], Meta(min_length=2, max_length=MOST_DEEPENED)]
    tally: Tally | None = None


class Deepened(Struct):
    values: list[MoveValue]
    tally: Tally


class PracticeGame(Struct):
    position: str
    level: LevelChoice = "medium"


@router.get("/check")
async def check_position(request: Request, position: str = "") -> Response:
    """A position that is still being set up is usually wrong, so that is no refusal here."""
    try:
        game, view = parse_position(position)
    except InvalidPosition as error:
        return JsonResponse(Checked(problem=translate(error.text, language_of(request))))
    return JsonResponse(Checked(game.format_position(view), view.deck_size))


@router.post("/line")
async def follow_line(request: Request, _caller: MaybeCaller) -> Response:
    line = await read_body(request, lines.Line)
    return JsonResponse(await in_thread(request, partial(lines.follow, line)))


@router.post("/why")
async def explain_pair(request: Request, _caller: MaybeCaller) -> Response:
    pair = await read_body(request, Pair)
    game, view = await consulted_position(request, pair.position)
    moves = [legal_move(game, view, move) for move in (pair.better, pair.worse)]
    found = await ask_expert(request, jobs.why, game, view, *moves) or no_single_cause(game, *moves)
    say = partial(translate, language=language_of(request))
    return JsonResponse(
        ShownReason(
            say(found.text), shown_marks(found.marks, say), lesson_path(game.name, found.kind)
        )
    )


@router.post("/deeper")
async def look_deeper(request: Request, _caller: MaybeCaller) -> Response:
    look = await read_body(request, DeeperLook)
    game, view = await consulted_position(request, look.position)
    check_moves(view, [value.move for value in look.values])
    if not all(0 <= v.chance <= 1 and 0 <= v.error <= 1 and abs(v.lead) < 1e6 for v in look.values):
        raise malformed("values")
    tally = await ask_expert(request, jobs.deepen, game, view, look.values, look.tally or Tally())
    return JsonResponse(Deepened(deepened(look.values, tally), tally))


@router.post("/play")
async def play_from_position(request: Request, me: Caller) -> Response:
    throttle(request, NEW_TABLES, me.id)
    wish = await read_body(request, PracticeGame)
    game, view = await consulted_position(request, wish.position)
    live = await site_of(request).tables.create(setups.from_position(game, view, me.id, wish.level))
    return JsonResponse({"id": live.table.id})
