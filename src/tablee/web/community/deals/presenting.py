"""A deal as its route and its page both give it, with the words and links to share."""

from datetime import date

from fastapi import Request

from tablee.community.deals.rankings import DailyDeal, daily_deal
from tablee.community.deals.sending import SentDeal, sent_deal
from tablee.community.people.players import Player
from tablee.core.languages import translate
from tablee.core.text import Text, _, ngettext
from tablee.web.api.presenting import address_for
from tablee.web.community.presenting import Formatter
from tablee.web.identity import community_of
from tablee.web.shell.language import language_of


async def shown_daily(request: Request, me: Player | None, day: date | None) -> DailyDeal:
    community, viewer = community_of(request), me.id if me else None
    now = community.clock.now()
    deal = await community.db.read(lambda connection: daily_deal(connection, day, viewer, now))
    deal.share = _line_to_share(request, deal, now)
    return deal


async def shown_sent(request: Request, me: Player | None, deal_id: str) -> SentDeal:
    viewer = me.id if me else None
    deal = await community_of(request).db.read(lambda c: sent_deal(c, deal_id, viewer))
    deal.url = f"{address_for(request)[0]}/deals/{deal.id}"
    return deal


def _line_to_share(request: Request, deal: DailyDeal, now: float) -> str | None:
    """It names no card, colour or move, and its link leads to the deal and not to the table."""
    if deal.mine is None or deal.mine.margin is None:
        return None
    language = language_of(request)
    parts = [
        _("Deal of the day, {date}", date=Formatter(language, now).day(deal.day)),
        _outcome(deal.mine.margin),
    ]
    if deal.streak > 1 and not deal.closed:
        parts.append(ngettext("Streak: {n} day", "Streak: {n} days", deal.streak))
    words = " · ".join(translate(part, language) for part in parts)
    return f"{words} · {address_for(request)[0]}/daily"


def _outcome(margin: int) -> Text:
    if margin > 0:
        return _("I beat the expert by {n}", n=margin)
    return _("The expert beat me by {n}", n=-margin) if margin else _("I tied with the expert")
