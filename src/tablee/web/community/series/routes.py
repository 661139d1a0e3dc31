"""Making a series, reading it, and choosing its tournaments."""

from collections.abc import Callable
from functools import partial

from fastapi import APIRouter, Request, Response

from tablee.community.people.players import Player
from tablee.community.series import organising, repeating, store
from tablee.community.series.organising import SeriesChange, SeriesChanges, SeriesPlan
from tablee.community.series.weekly import Weekly
from tablee.web.api.presenting import address_for
from tablee.web.api.shares import in_thread
from tablee.web.community.common import Done, PathId
from tablee.web.community.series import shapes
from tablee.web.community.series.shapes import SeriesDetails, SeriesList
from tablee.web.guards.throttles import EDITS, TOURNAMENTS, throttle
from tablee.web.identity import Caller, MaybeCaller, community_of
from tablee.web.messages import JsonResponse, described, read_body

router = APIRouter(prefix="/api/series", tags=["series"])


@router.post("", **described(SeriesDetails, SeriesPlan))
async def create_series(request: Request, me: Caller) -> Response:
    """The caller, who needs an account, is its organiser."""
    plan = await read_body(request, SeriesPlan)
    throttle(request, TOURNAMENTS, me.id)
    return await _answer(request, me, await community_of(request).series.create(me.id, plan))


@router.get("", **described(SeriesList))
async def list_series(request: Request, me: MaybeCaller) -> Response:
    """The caller's own, and those with a tournament that is listed or that the caller entered."""
    found = await community_of(request).db.read(
        partial(store.listed, viewer_id=me.id if me else None)
    )
    address, _local = address_for(request)
    return JsonResponse(SeriesList([shapes.summary(each, address) for each in found]))


@router.get("/{series_id}", **described(SeriesDetails))
async def show_series(request: Request, me: MaybeCaller, series_id: PathId) -> Response:
    return await _answer(request, me, series_id)


@router.patch("/{series_id}", **described(SeriesDetails, SeriesChanges))
async def edit_series(request: Request, me: Caller, series_id: PathId) -> Response:
    edit = partial(organising.edit, changes=await read_body(request, SeriesChanges))
    return await _organise(request, me, series_id, edit)


@router.delete("/{series_id}", **described(Done))
async def delete_series(request: Request, me: Caller, series_id: PathId) -> Response:
    """Its tournaments stay."""
    await community_of(request).series.organise(series_id, me.id, organising.dissolve)
    return JsonResponse(Done())


@router.put("/{series_id}/tournaments/{tournament_id}", **described(SeriesDetails))
async def add_to_series(
    request: Request, me: Caller, series_id: PathId, tournament_id: PathId
) -> Response:
    """Any of the organiser's own tournaments, even one that is over."""
    add = partial(organising.add, tournament_id=tournament_id)
    return await _organise(request, me, series_id, add)


@router.delete("/{series_id}/tournaments/{tournament_id}", **described(SeriesDetails))
async def take_out_of_series(
    request: Request, me: Caller, series_id: PathId, tournament_id: PathId
) -> Response:
    take_out = partial(organising.take_out, tournament_id=tournament_id)
    return await _organise(request, me, series_id, take_out)


@router.put("/{series_id}/weekly", **described(SeriesDetails, Weekly))
async def repeat_weekly(request: Request, me: Caller, series_id: PathId) -> Response:
    """The next tournament is made at once. If the repeat has made it already, it is moved."""
    weekly, now = await read_body(request, Weekly), community_of(request).clock.now()
    return await _organise(request, me, series_id, partial(repeating.begin, weekly=weekly, now=now))


@router.delete("/{series_id}/weekly", **described(SeriesDetails))
async def stop_repeating(request: Request, me: Caller, series_id: PathId) -> Response:
    """A tournament that has already been made stays."""
    return await _organise(request, me, series_id, repeating.stop)


async def _organise(
    request: Request, me: Player, id: str, act: Callable[[SeriesChange], None]
) -> Response:
    throttle(request, EDITS, me.id)
    await community_of(request).series.organise(id, me.id, act)
    return await _answer(request, me, id)


async def _answer(request: Request, me: Player | None, id: str) -> Response:
    seen = await community_of(request).series.get(id, me.id if me else None)
    details = partial(shapes.details_of, seen, address_for(request)[0])
    return JsonResponse(await in_thread(request, details))
