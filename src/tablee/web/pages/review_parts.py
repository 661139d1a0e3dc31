"""What the pages say after a game: the review in words, and the level to play next."""

from functools import partial
from typing import cast

from fastapi import APIRouter, Request, Response

from tablee.ai.review.analysis import Review
from tablee.ai.review.commentary import commentary, commentary_so_far
from tablee.coaching.progress import suggested_level
from tablee.core.languages import translate
from tablee.core.text import _
from tablee.runtime.refusals import Kind, Refusal
from tablee.tables.thinking.review_queue import slips_so_far
from tablee.web.api.shares import in_thread
from tablee.web.identity import Caller, MaybeCaller
from tablee.web.messages import JsonResponse
from tablee.web.shell.language import language_of
from tablee.web.site import site_of

router = APIRouter(prefix="/parts", include_in_schema=False)


@router.get("/review/{table_id}")
async def get_commentary(request: Request, _caller: MaybeCaller, table_id: str) -> Response:
    site = site_of(request)
    record = await site.tables.record(table_id)
    job = await site.reviewer.find(table_id)
    say = partial(translate, language=language_of(request))
    if job.status == "running":
        slips = await site.db.read(partial(slips_so_far, table_id=table_id))
        return JsonResponse(
            await in_thread(request, partial(commentary_so_far, record, slips, say))
        )
    if job.review is None or job.is_wanted:
        raise Refusal(Kind.CONFLICT, "not-reviewed", _("This game has not been reviewed yet."))
    return JsonResponse(
        await in_thread(request, partial(commentary, record, cast(Review, job.review), say))
    )


@router.get("/level/{table_id}")
async def get_level(request: Request, me: Caller, table_id: str) -> Response:
    suggest = partial(suggested_level, player_id=me.id, table_id=table_id)
    return JsonResponse({"level": await site_of(request).db.read(suggest)})
