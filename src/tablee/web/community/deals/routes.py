"""The deal of the day, and the deals that players send each other."""

from datetime import date

from fastapi import APIRouter, Request, Response
from msgspec import Struct

from tablee.community.deals.daily import daily_game
from tablee.community.deals.rankings import DailyDeal
from tablee.community.deals.sending import SentDeal
from tablee.community.people.codes import Id
from tablee.web.api.presenting import TablePresenter
from tablee.web.api.shapes import ShownTable
from tablee.web.community.common import PathId
from tablee.web.community.deals.presenting import shown_daily, shown_sent
from tablee.web.guards.throttles import NEW_TABLES, throttle
from tablee.web.identity import Caller, MaybeCaller, community_of
from tablee.web.messages import JsonResponse, described, read_body
from tablee.web.site import site_of

router = APIRouter(prefix="/api", tags=["deals"])


class DealToSend(Struct):
    table: Id


@router.get("/daily", **described(DailyDeal))
async def show_daily(request: Request, me: MaybeCaller, day: date | None = None) -> Response:
    """Today's deal, or that of an earlier `day`, with its rankings and the caller's own game."""
    return JsonResponse(await shown_daily(request, me, day))


@router.post("/daily/play", **described(ShownTable))
async def play_daily(request: Request, me: Caller) -> Response:
    """The caller's table for today's deal. The first request opens it."""
    throttle(request, NEW_TABLES, me.id)
    has_expert = site_of(request).bot_service.pool.can_play(daily_game().name)
    table_id = await community_of(request).daily_deals.play(me, has_expert)
    return await _table(request, table_id, me.id)


@router.post("/deals", **described(SentDeal, DealToSend))
async def send_deal(request: Request, me: Caller) -> Response:
    """Make a link by which others play the caller's seat of a finished game."""
    throttle(request, NEW_TABLES, me.id)
    table_id = (await read_body(request, DealToSend)).table
    deal_id = await community_of(request).sent_deals.send(table_id, me.id)
    return JsonResponse(await shown_sent(request, me, deal_id))


@router.get("/deals/{deal_id}", **described(SentDeal))
async def show_sent_deal(request: Request, me: MaybeCaller, deal_id: PathId) -> Response:
    """The score to beat, and the results that the caller may see."""
    return JsonResponse(await shown_sent(request, me, deal_id))


@router.post("/deals/{deal_id}/play", **described(ShownTable))
async def play_sent_deal(request: Request, me: Caller, deal_id: PathId) -> Response:
    """The caller's table for a deal that they were sent. The first request opens it."""
    throttle(request, NEW_TABLES, me.id)
    table_id = await community_of(request).sent_deals.play(deal_id, me.id)
    return await _table(request, table_id, me.id)


async def _table(request: Request, table_id: str, player_id: str) -> Response:
    live = await site_of(request).tables.get(table_id)
    return JsonResponse(TablePresenter(request, player_id).table(live))
