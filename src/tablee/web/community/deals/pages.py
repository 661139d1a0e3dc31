"""The pages of the deal of the day, and of a deal that was sent."""

from datetime import date
from typing import Any

from fastapi import APIRouter, Request, Response
from sqlalchemy import Connection

from tablee.community.deals.rankings import days_before
from tablee.community.deals.sending import recent_deals
from tablee.community.results.days import date_of, day_of
from tablee.web.api.presenting import address_for
from tablee.web.community.common import PathId
from tablee.web.community.deals.presenting import shown_daily, shown_sent
from tablee.web.community.templating import page
from tablee.web.identity import MaybeCaller, community_of

router = APIRouter(include_in_schema=False)


@router.get("/daily")
async def daily_page(request: Request, me: MaybeCaller, day: date | None = None) -> Response:
    community, deal = community_of(request), await shown_daily(request, me, day)
    is_today = deal.day == date_of(day_of(community.clock.now()))

    def read(connection: Connection) -> dict[str, Any]:
        return {
            "past": days_before(connection, deal.day, me.id if me else None),
            "sent": recent_deals(connection, me.id) if me and is_today else [],
        }

    lists = await community.db.read(read)
    return page(request, "deals/templates/daily.html", deal=deal, is_today=is_today, **lists)


@router.get("/deals/{deal_id}")
async def sent_deal_page(request: Request, me: MaybeCaller, deal_id: PathId) -> Response:
    if me:
        # Before the results are read, so that one that comes in between is still announced.
        await community_of(request).sent_deals.mark_seen(deal_id, me.id)
    deal, local_only = await shown_sent(request, me, deal_id), address_for(request)[1]
    return page(request, "deals/templates/sent.html", deal=deal, local_only=local_only)
