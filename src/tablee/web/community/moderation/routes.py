"""A moderator's actions. They run the same code as `tablee admin`."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from msgspec import Meta, Struct

from tablee.community.club import FrontPage
from tablee.community.moderation.actions import Moderation
from tablee.community.people import players
from tablee.community.people.invitations import InvitationTerms
from tablee.core.text import _
from tablee.runtime.refusals import Kind, Refusal
from tablee.web.api.presenting import address_for
from tablee.web.api.shares import in_thread
from tablee.web.community.common import PathId
from tablee.web.identity import Caller, community_of
from tablee.web.messages import JsonResponse, read_body
from tablee.web.shell.qr import qr_data_url

router = APIRouter(prefix="/parts/moderation", include_in_schema=False)


class TextField(Struct):
    text: Annotated[str, Meta(max_length=500)]


async def require_moderator(request: Request, me: Caller) -> Moderation:
    """Reads the database each time, so that a demotion takes effect at once."""
    community = community_of(request)
    if not await community.db.read(partial(players.is_moderator, player_id=me.id)):
        raise Refusal(Kind.FORBIDDEN, "not-moderator", _("This is for the site's moderators."))
    return Moderation(community, me.id)


Moderator = Annotated[Moderation, Depends(require_moderator)]


@router.post("/reports/{report_id}/dismiss")
async def dismiss(moderator: Moderator, report_id: PathId) -> None:
    await moderator.dismiss(report_id)


@router.post("/players/{player_id}/ban")
async def ban(moderator: Moderator, player_id: PathId) -> None:
    await moderator.ban(player_id)


@router.post("/players/{player_id}/unban")
async def unban(moderator: Moderator, player_id: PathId) -> None:
    await moderator.unban(player_id)


@router.post("/players/{player_id}/rename")
async def rename(request: Request, moderator: Moderator, player_id: PathId) -> Response:
    return JsonResponse(
        await moderator.rename(player_id, (await read_body(request, TextField)).text)
    )


@router.post("/close-table")
async def close_table(request: Request, moderator: Moderator) -> None:
    await moderator.close_table((await read_body(request, TextField)).text)


@router.post("/tournaments/{tournament_id}/cancel")
async def cancel_tournament(moderator: Moderator, tournament_id: PathId) -> None:
    await moderator.cancel_tournament(tournament_id)


@router.post("/tournaments/{tournament_id}/rename")
async def rename_tournament(request: Request, moderator: Moderator, tournament_id: PathId) -> None:
    await moderator.rename_tournament(tournament_id, (await read_body(request, TextField)).text)


@router.post("/series/{series_id}/rename")
async def rename_series(request: Request, moderator: Moderator, series_id: PathId) -> None:
    await moderator.rename_series(series_id, (await read_body(request, TextField)).text)


@router.post("/invitations")
async def invite(request: Request, moderator: Moderator) -> Response:
    invitation, code = await moderator.invite(await read_body(request, InvitationTerms))
    url = f"{address_for(request)[0]}/account?invitation={code}"
    qr = await in_thread(request, lambda: qr_data_url(url))
    return JsonResponse({"id": invitation.id, "code": code, "url": url, "qr": qr})


@router.post("/invitations/{invitation_id}/revoke")
async def revoke_invitation(moderator: Moderator, invitation_id: PathId) -> None:
    await moderator.revoke_invitation(invitation_id)


@router.post("/club")
async def set_front_page(request: Request, moderator: Moderator) -> None:
    await moderator.set_front_page(await read_body(request, FrontPage))
    await community_of(request).club.refresh()
