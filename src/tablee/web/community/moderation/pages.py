"""A moderator's pages: reports, players, invitation codes, the club's front page and the log."""

from functools import partial
from statistics import median

from fastapi import APIRouter, Request, Response
from sqlalchemy import Connection

from tablee.community.club import MOST_CHARACTERS
from tablee.community.moderation import audit_log, dossiers
from tablee.community.people import invitations, players
from tablee.community.social.directory import search_accounts
from tablee.web.api.presenting import address_for
from tablee.web.community.common import Page, PathId, SoughtName
from tablee.web.community.moderation.routes import Moderator
from tablee.web.community.templating import page
from tablee.web.identity import Caller, community_of

REPORTS_SHOWN = 20

router = APIRouter(prefix="/moderation", include_in_schema=False)


@router.get("")
async def reports(request: Request, moderator: Moderator, name: SoughtName = "") -> Response:
    def find(connection: Connection) -> list[players.Player]:
        exact = players.called(connection, name)
        return exact + [each for each in search_accounts(connection, name) if each not in exact]

    found = await community_of(request).db.read(find) if name else None
    waiting = await moderator.reports(handled_too=False, limit=REPORTS_SHOWN + 1)
    values = {"reports": waiting[:REPORTS_SHOWN], "more": len(waiting) > REPORTS_SHOWN}
    return page(
        request,
        "moderation/templates/reports.html",
        sought=name,
        found=found,
        median=median,
        **values,
    )


@router.get("/players/{player_id}")
async def player(request: Request, moderator: Moderator, me: Caller, player_id: PathId) -> Response:
    reading = partial(dossiers.dossier, player_id=player_id, viewer_id=me.id)
    dossier = await community_of(request).db.read(reading)
    about = await moderator.reports(handled_too=True, about=player_id, limit=REPORTS_SHOWN)
    return page(
        request, "moderation/templates/player.html", dossier=dossier, reports=about, median=median
    )


@router.get("/invitations")
async def invitation_codes(request: Request, _moderator: Moderator) -> Response:
    community = community_of(request)
    valid = await community.db.read(partial(invitations.valid, now=community.clock.now()))
    mode = community.accounts.registration.mode
    _address, local_only = address_for(request)
    most = {
        "note": invitations.MAX_NOTE,
        "uses": invitations.MAX_USES,
        "days": invitations.MAX_DAYS,
    }
    return page(
        request,
        "moderation/templates/invitations.html",
        invitations=valid,
        registration=mode,
        most=most,
        local_only=local_only,
    )


@router.get("/club")
async def front_page(request: Request, _moderator: Moderator) -> Response:
    await community_of(request).club.refresh()
    return page(request, "moderation/templates/club.html", most=MOST_CHARACTERS)


@router.get("/log")
async def log(request: Request, moderator: Moderator, number: Page = 1) -> Response:
    acts = await moderator.log(number)
    more = len(acts) == audit_log.LINES_A_PAGE
    return page(request, "moderation/templates/log.html", acts=acts, number=number, more=more)
