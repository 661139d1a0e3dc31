"""The one form in which a tournament is made, copied or edited."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from sqlalchemy import Connection

from tablee.community.people.codes import ID_PATTERN
from tablee.community.people.players import Player
from tablee.community.series import store as series_store
from tablee.community.tournaments import editing, lists, planning, store
from tablee.community.tournaments.formats.registry import FORMATS
from tablee.community.tournaments.model import LARGEST_TABLE, MAX_ROUNDS, check_organiser
from tablee.community.tournaments.planning import TournamentPlan
from tablee.web.community.common import PathId
from tablee.web.community.templating import page
from tablee.web.identity import Caller, MaybeCaller, community_of

MOST = {
    "name": planning.MAX_NAME,
    "description": planning.MAX_DESCRIPTION,
    "rounds": MAX_ROUNDS,
    "table": LARGEST_TABLE,
}

QueryId = Annotated[str | None, Query(pattern=ID_PATTERN)]

router = APIRouter(prefix="/tournaments", include_in_schema=False)


@router.get("/new")
async def new_tournament(
    request: Request, me: MaybeCaller, copy: QueryId = None, series: QueryId = None
) -> Response:
    """A copy keeps the old starting time, from which the browser suggests the next such day."""
    plan = None
    if copy:
        seen = await community_of(request).tournaments.get(copy)
        plan = editing.copy_of(seen, me.id if me else "", starts_at=seen.tournament.starts_at)
    return await _form(request, me, plan, edited=None, series_id=plan.series if plan else series)


@router.get("/{tournament_id}/edit")
async def edit_tournament(request: Request, me: Caller, tournament_id: PathId) -> Response:
    tournament = (await community_of(request).tournaments.get(tournament_id)).tournament
    check_organiser(me.id, tournament.organiser_id)
    editing.check_not_started(tournament)
    plan = editing.plan_of(tournament)
    return await _form(request, me, plan, edited=tournament.id, series_id=plan.series)


async def _form(
    request: Request,
    me: Player | None,
    plan: TournamentPlan | None,
    edited: str | None,
    series_id: str | None,
) -> Response:
    def choices(connection: Connection) -> dict[str, Any]:
        my_id = me.id if me else ""
        mine = [line.tournament for line in lists.listed(connection, my_id) if line.mine]
        earlier = {it.id: it for it in mine if it.status != "cancelled" and it.id != edited}
        if plan and plan.seeded_by:
            earlier[plan.seeded_by] = store.find(connection, plan.seeded_by)
        own_series = series_store.organised_by(connection, my_id)
        return {"earlier": list(earlier.values()), "own_series": own_series}

    return page(
        request,
        "tournaments/templates/new.html",
        most=MOST,
        formats=FORMATS.values(),
        plan=plan,
        edited=edited,
        series_id=series_id,
        **await community_of(request).db.read(choices),
    )
