"""The expert's opinion of any position, within each caller's share of the workers."""

import math
from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Request, Response
from msgspec import Meta, Struct

from tablee.ai.bots.brain import MoveValue
from tablee.coaching.fair_play import check_may_consult
from tablee.core.game import AnyGame
from tablee.core.positions import parse_position
from tablee.core.text import _
from tablee.runtime.refusals import Kind, Refusal
from tablee.tables.thinking import jobs
from tablee.tables.thinking.pool import Unavailable
from tablee.web.api.shapes import MoveText
from tablee.web.api.shares import share_of
from tablee.web.guards.throttles import ANALYSIS, throttle
from tablee.web.identity import MaybeCaller, identify
from tablee.web.messages import JsonResponse, described, read_body
from tablee.web.site import site_of

T = TypeVar("T")

MOST_WORK, WORK_A_MOVE, WORK_A_USE = 10, 0.25, 3
"""In full searches. A request holds a worker, so it must be over before a bot's move is late."""

router = APIRouter(prefix="/api", tags=["analysis"])


class EvaluationRequest(Struct):
    """`budget` × (1 + a quarter of the number of `moves`) may be 10 at most."""

    position: str
    moves: Annotated[list[MoveText], Meta(max_length=200)] = []
    budget: Annotated[float, Meta(gt=0)] = 1.0


class Evaluation(Struct):
    values: list[MoveValue]


@router.post("/evaluations", **described(Evaluation, EvaluationRequest))
async def evaluate_position(request: Request, _caller: MaybeCaller) -> Response:
    """Every legal move of a position, best first, as `tablee.evaluate` gives them."""
    asked = await read_body(request, EvaluationRequest)
    game, view = await consulted_position(request, asked.position)
    moves = [*dict.fromkeys(legal_move(game, view, move) for move in asked.moves)]
    if (work := asked.budget * (1 + WORK_A_MOVE * len(moves))) > MOST_WORK:
        text = _(
            "This asks for too much at once: the budget, times one plus a quarter of the number "
            "of moves, may be {most} at most.",
            most=MOST_WORK,
        )
        raise Refusal(Kind.INVALID, "too-much-work", text)
    values = await ask_expert(request, jobs.evaluate, game, view, asked.budget, moves, work=work)
    return JsonResponse(Evaluation(values))


async def consulted_position(request: Request, text: str) -> tuple[AnyGame, Any]:
    """The position, unless fair play forbids the caller to ask about it."""
    position, caller = parse_position(text), await identify(request)
    await check_may_consult(site_of(request).tables, caller.id if caller else None, position)
    return position


def legal_move(game: AnyGame, view: Any, move: str) -> str:
    """In its usual spelling. An illegal one raises, with the rule that forbids it."""
    state = game.sample_state(view, 0)
    state.play(move)
    return str(state.view(None).moves[-1])


async def ask_expert(
    request: Request, job: Callable[..., T], game: AnyGame, *arguments: object, work: float = 1
) -> T:
    """Run one of `jobs`, counting its work against the caller's rate."""
    caller = await identify(request)
    for _use in range(math.ceil(work / WORK_A_USE)):
        throttle(request, ANALYSIS, caller.id if caller else None)
    bots = site_of(request).bot_service
    try:
        return await bots.ask(await share_of(request), job, game, *arguments)
    except Unavailable:
        if bots.pool.can_play(game.name):
            text = _("The expert is busy, or still warming up. Try again in a moment.")
            raise Refusal(Kind.UNAVAILABLE, "expert-busy", text, retry_after=2) from None
        raise Refusal(Kind.CONFLICT, "no-expert", _("This site runs without its expert.")) from None
