"""The routes of a finished game's review."""

from fastapi import APIRouter, Request, Response

from tablee.coaching.fair_play import check_may_consult
from tablee.tables.thinking.review_queue import ReviewJob
from tablee.web.api.shares import share_of
from tablee.web.guards.throttles import REVIEWS, throttle
from tablee.web.identity import MaybeCaller
from tablee.web.messages import JsonResponse, described
from tablee.web.site import site_of

router = APIRouter(prefix="/api", tags=["tables"])


@router.get("/tables/{table_id}/review", **described(ReviewJob))
async def get_review(table_id: str, request: Request, _caller: MaybeCaller) -> Response:
    """How far the review has come, and its result once it is done."""
    return JsonResponse(await site_of(request).reviewer.find(table_id))


@router.post("/tables/{table_id}/review", **described(ReviewJob))
async def request_review(table_id: str, request: Request, caller: MaybeCaller) -> Response:
    """Have a finished game reviewed, unless it already is, or is about to be.

    A stored review that has no grades is worked out again.
    """
    site = site_of(request)
    job = await site.reviewer.find(table_id)
    if job.is_wanted:
        if caller and (await site.tables.get(table_id)).table.setup.origin == "upload":
            await check_may_consult(site.tables, caller.id)
        throttle(request, REVIEWS, caller.id if caller else None)
        job = await site.reviewer.request(table_id, (await share_of(request)).owner)
    return JsonResponse(job)
