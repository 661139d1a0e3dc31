"""The pages on which a player signs in and looks after their account."""

import re
from functools import partial
from typing import Any

from fastapi import APIRouter, Request, Response
from sqlalchemy import Connection

from tablee.community import directory, players, programs, relations
from tablee.community.players import Player
from tablee.community.retention import RETENTION_DAYS
from tablee.web.api.presenting import address_for
from tablee.web.community.common import Done
from tablee.web.community.templating import page
from tablee.web.identity import MaybeCaller, community_of, identify, is_banned, visitor_of
from tablee.web.messages import JsonResponse, malformed, read_body
from tablee.web.shell.cookies import PREFERENCES, set_preference

# Browsers read `//host` as another site, take a backslash for a slash, and skip tabs and newlines.
OWN_PATH = re.compile(r"/(?!/)[^\\\x00-\x20\x7f]{0,500}")

router = APIRouter(include_in_schema=False)


@router.get("/account")
async def account(request: Request) -> Response:
    if is_banned(request):
        return _page(request, "banned.html", visitor_of(request))
    me = await identify(request)
    values = await community_of(request).db.read(partial(_belongings, me)) if me else {}
    return _page(request, "account.html", me, **values)


@router.get("/sign-in")
async def sign_in(request: Request, me: MaybeCaller) -> Response:
    return _page(request, "sign_in.html", me)


@router.put("/preferences")
async def choose(request: Request) -> Response:
    """Turn a choice made in the settings into a cookie that lasts."""
    response = JsonResponse(Done())
    for name, value in (await read_body(request, dict[str, str])).items():
        if value not in PREFERENCES.get(name, ()):
            raise malformed(f"there is no preference {name}={value}")
        set_preference(request, response, name, value)
    return response


def _belongings(player: Player, connection: Connection) -> dict[str, Any]:
    kinds = relations.relations_of(connection, player.id)
    silenced = [(person, kinds[person.id]) for person in players.by_id(connection, kinds).values()]
    return {
        "bots": programs.owned_by(connection, player.id),
        "silenced": silenced,
        "privacy": directory.privacy_of(connection, player.id),
        "moderating": players.is_moderator(connection, player.id),
    }


def _page(request: Request, template: str, me: Player | None, **values: Any) -> Response:
    community, wanted = community_of(request), request.query_params.get("next", "")
    return page(
        request,
        template,
        me=me,
        address=address_for(request)[0],
        registration=community.accounts.registration.mode,
        retention_days=RETENTION_DAYS,
        next=wanted if OWN_PATH.fullmatch(wanted) else "",
        **values,
    )
