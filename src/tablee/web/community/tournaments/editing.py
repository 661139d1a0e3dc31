"""The routes that edit and copy a tournament."""

from functools import partial
from typing import Any

from fastapi import APIRouter, Request, Response

from tablee.community.social.streams import StreamEvent, inbox_topic
from tablee.community.tournaments import editing
from tablee.community.tournaments.editing import PlanChanges
from tablee.web.community.common import Done, PathId
from tablee.web.community.tournaments.routes import answer, organise
from tablee.web.community.tournaments.shapes import TournamentDetails
from tablee.web.guards.throttles import EDITS, TOURNAMENTS, throttle
from tablee.web.identity import Caller, community_of
from tablee.web.messages import JsonResponse, described, read_body

router = APIRouter(tags=["tournaments"])


@router.patch("/api/tournaments/{tournament_id}", **described(TournamentDetails, PlanChanges))
async def edit_tournament(request: Request, me: Caller, tournament_id: PathId) -> Response:
    """Until it starts. Those who have entered stay in, and are told of a new time."""
    changes = await _changes(request)
    throttle(request, EDITS, me.id)
    edit = partial(editing.edit, now=community_of(request).clock.now(), changes=changes)
    return await organise(request, me, tournament_id, edit)


@router.post("/api/tournaments/{tournament_id}/copy", **described(TournamentDetails, PlanChanges))
async def copy_tournament(request: Request, me: Caller, tournament_id: PathId) -> Response:
    """A new tournament of the caller's, with the same settings but for those in the body.

    It has no entrants, and no `starts_at` unless one is given.
    """
    changes, tournaments = await _changes(request), community_of(request).tournaments
    throttle(request, TOURNAMENTS, me.id)
    plan = editing.copy_of(await tournaments.get(tournament_id), me.id, **changes)
    return await answer(request, me, await tournaments.create(me.id, plan))


@router.post("/parts/tournaments/{tournament_id}/time-seen", include_in_schema=False)
async def mark_new_time_seen(request: Request, me: Caller, tournament_id: PathId) -> Response:
    community = community_of(request)
    mark = partial(editing.mark_new_time_seen, tournament_id=tournament_id, player_id=me.id)
    await community.db.write(mark)
    community.streams.send(inbox_topic(me.id), StreamEvent("inbox"))
    return JsonResponse(Done())


async def _changes(request: Request) -> dict[str, Any]:
    return editing.given_in(await read_body(request, PlanChanges))
