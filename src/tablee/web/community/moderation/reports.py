"""Reporting a player to the moderators."""

from fastapi import APIRouter, Request, Response
from sqlalchemy import Connection

from tablee.community.moderation import reports
from tablee.web.community.common import Done
from tablee.web.guards.throttles import REPORTS, throttle
from tablee.web.identity import Caller, community_of
from tablee.web.messages import JsonResponse, described, read_body

router = APIRouter(prefix="/api", tags=["chat"])


@router.post("/reports", **described(Done, reports.Complaint))
async def report_player(request: Request, me: Caller) -> Response:
    complaint = await read_body(request, reports.Complaint)
    throttle(request, REPORTS, me.id)
    community = community_of(request)
    now = community.clock.now()

    def work(connection: Connection) -> None:
        reports.file_report(connection, me.id, complaint, now)
        reports.tell_moderators(connection, community.streams)

    await community.db.write(work)
    return JsonResponse(Done())
