"""The pages on which a player signs in and looks after their account."""

import re
from functools import partial
from typing import Any

from fastapi import APIRouter, Request, Response
from sqlalchemy import Connection

from tablee.community.people import bot_accounts, players
from tablee.community.people.players import Player
from tablee.community.people.retention import RETENTION_DAYS
from tablee.community.people.tokens import TokenHolder
from tablee.community.social import directory, relations
from tablee.core.text import _
from tablee.runtime.refusals import Kind, Refusal
from tablee.web.api.presenting import address_for
from tablee.web.community.common import Done, PathId
from tablee.web.community.templating import page
from tablee.web.identity import (
    MaybeCaller,
    community_of,
    identify,
    is_banned,
    is_outsider,
    token_of,
    visitor_of,
)
from tablee.web.messages import JsonResponse, malformed, read_body
from tablee.web.shell.cookies import PREFERENCES, guest_tokens, set_guest_tokens, set_preference
from tablee.web.shell.set_aside import games_of, guests_set_aside, switch_to

# Browsers read `//host` as another site, take a backslash for a slash, and skip tabs and newlines.
OWN_PATH = re.compile(r"/(?!/)[^\\\x00-\x20\x7f]{0,500}")

router = APIRouter(include_in_schema=False)


@router.get("/account")
async def account(request: Request) -> Response:
    if is_banned(request):
        return await _page(request, "people/templates/banned.html", visitor_of(request))
    if is_outsider(request):
        return await _page(request, "people/templates/join.html", visitor_of(request))
    me = await identify(request)
    values = await community_of(request).db.read(partial(_account_values, me)) if me else {}
    return await _page(request, "people/templates/account.html", me, **values)


@router.get("/sign-in")
async def sign_in(request: Request, me: MaybeCaller) -> Response:
    if is_outsider(request):
        me = None
    playing = me is not None and me.kind == "guest" and bool(await games_of(request, me))
    return await _page(request, "people/templates/sign_in.html", me, guest_is_playing=playing)


@router.put("/preferences")
async def set_preferences(request: Request) -> Response:
    """Turn a choice made in the settings into a cookie that lasts."""
    response = JsonResponse(Done())
    for name, value in (await read_body(request, dict[str, str])).items():
        if value not in PREFERENCES.get(name, ()):
            raise malformed(f"there is no preference {name}={value}")
        set_preference(request, response, name, value)
    return response


@router.post("/parts/guests/{guest_id}")
async def resume_guest(request: Request, guest_id: PathId) -> Response:
    guest = await _guest_set_aside(request, guest_id)
    response = JsonResponse(guest.player)
    await switch_to(request, response, guest_id, guest.token)
    if (me := visitor_of(request)) and me.kind != "guest":
        await community_of(request).accounts.sign_out(me, token_of(request))
    return response


@router.delete("/parts/guests/{guest_id}")
async def forget_guest(request: Request, guest_id: PathId) -> Response:
    """End this browser's token. The guest stays, for any other device that they use."""
    guest = await _guest_set_aside(request, guest_id)
    await community_of(request).accounts.sign_out(guest.player, guest.token)
    response = JsonResponse(Done())
    others = [token for token in guest_tokens(request) if token != guest.token]
    set_guest_tokens(request, response, others)
    return response


async def _guest_set_aside(request: Request, guest_id: str) -> TokenHolder:
    for guest in await guests_set_aside(request):
        if guest.player.id == guest_id and not guest.banned:
            return guest
    raise Refusal(Kind.NOT_FOUND, "no-such-guest", _("This browser has not set that guest aside."))


def _account_values(player: Player, connection: Connection) -> dict[str, Any]:
    kinds = relations.relations_of(connection, player.id)
    silenced = [(person, kinds[person.id]) for person in players.by_id(connection, kinds).values()]
    return {
        "bots": bot_accounts.owned_by(connection, player.id),
        "silenced": silenced,
        "privacy": directory.privacy_of(connection, player.id),
        "moderating": players.is_moderator(connection, player.id),
    }


async def _page(request: Request, template: str, me: Player | None, **values: Any) -> Response:
    community, wanted = community_of(request), request.query_params.get("next", "")
    # A members-only site has no way back to being a guest.
    members_only = community.accounts.registration.members_only
    guests = [] if members_only else await guests_set_aside(request)
    return page(
        request,
        template,
        me=me,
        set_aside=[guest.player for guest in guests if not guest.banned],
        address=address_for(request)[0],
        registration=community.accounts.registration.mode,
        members_only=members_only,
        retention_days=RETENTION_DAYS,
        next=wanted if OWN_PATH.fullmatch(wanted) else "",
        **values,
    )
