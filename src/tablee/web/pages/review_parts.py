"""What the pages say after a game: the review in words, and the level to play next."""

from functools import partial
from itertools import islice
from typing import Annotated, cast

from fastapi import APIRouter, Path, Request, Response
from msgspec import Struct

from tablee.ai.review.analysis import Review
from tablee.ai.review.commentary import ShownMark, commentary, commentary_so_far, shown_marks
from tablee.ai.review.judging import best_and_made, values_of
from tablee.coaching.fair_play import check_may_consult
from tablee.coaching.progress import suggested_level
from tablee.core.languages import translate
from tablee.core.records import positions
from tablee.core.text import _
from tablee.runtime.refusals import Kind, Refusal
from tablee.tables.thinking import jobs
from tablee.tables.thinking.review_queue import slips_so_far
from tablee.web.api.evaluations import ask_expert
from tablee.web.api.shares import in_thread
from tablee.web.identity import Caller, MaybeCaller
from tablee.web.messages import JsonResponse
from tablee.web.shell.language import language_of
from tablee.web.site import site_of

router = APIRouter(prefix="/parts", include_in_schema=False)

Ply = Annotated[int, Path(ge=0, le=1_000_000)]


@router.get("/review/{table_id}")
async def get_commentary(request: Request, _caller: MaybeCaller, table_id: str) -> Response:
    site = site_of(request)
    table = await site.tables.revealed(table_id)
    record, inherited = table.position.record(), table.setup.inherited_moves
    job = await site.reviewer.find(table_id)
    say = partial(translate, language=language_of(request))
    if job.status == "running":
        slips = await site.db.read(partial(slips_so_far, table_id=table_id))
        return JsonResponse(
            await in_thread(request, partial(commentary_so_far, record, slips, say))
        )
    if job.review is None or job.is_wanted:
        raise Refusal(Kind.CONFLICT, "not-reviewed", _("This game has not been reviewed yet."))
    comment = partial(commentary, record, cast(Review, job.review), say, inherited)
    return JsonResponse(await in_thread(request, comment))


class Opinion(Struct):
    """If the expert cannot be asked, `reason` says why. It is empty if the expert is busy."""

    reason: str | None = None
    marks: list[ShownMark] = []
    best: str | None = None
    chance: float | None = None


@router.get("/review/{table_id}/{ply}")
async def get_opinion(request: Request, me: MaybeCaller, table_id: str, ply: Ply) -> Response:
    """What a review does not store: why a move was the best, or an unfinished game's last word."""
    site = site_of(request)
    record = await site.tables.record(table_id)
    decisions = ((await site.reviewer.find(table_id)).review or {}).get("decisions", [])
    decision = next((each for each in decisions if each["ply"] == ply), None)
    if decision is None and (ply != len(record["moves"]) or record["winners"] is not None):
        return JsonResponse(Opinion())
    state = await in_thread(request, lambda: next(islice(positions(record), ply, None)))
    game, view = state.game, state.view(state.turn)
    say = partial(translate, language=language_of(request))
    try:
        # An upload can be any position, so the analysis board's rules hold here too.
        await check_may_consult(site.tables, me.id if me else None, (game, view))
        if decision is None:
            hint = await ask_expert(request, jobs.hint, game, view)
        else:
            compared = best_and_made(decision) if decision["kind"] else values_of(decision)
            hint = await ask_expert(request, jobs.why_best, game, view, compared)
    except Refusal as refusal:
        # The page asks again for an empty answer, so only a refusal that will last is told.
        return JsonResponse(Opinion(None if refusal.retry_after else say(refusal.text)))
    marks = shown_marks(hint.marks, say)
    return JsonResponse(Opinion(say(hint.reason), marks, best=hint.move, chance=hint.chance))


@router.get("/level/{table_id}")
async def get_level(request: Request, me: Caller, table_id: str) -> Response:
    suggest = partial(suggested_level, player_id=me.id, table_id=table_id)
    return JsonResponse({"level": await site_of(request).db.read(suggest)})
