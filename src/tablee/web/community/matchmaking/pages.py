"""The lobby, and the parts of it that refresh themselves."""

from functools import lru_cache
from typing import Any

from fastapi import APIRouter, Request, Response
from sqlalchemy import Connection

from tablee.community.matchmaking.lobby import LobbySnapshot
from tablee.community.people.players import Player
from tablee.community.social import profiles
from tablee.web.community import templating
from tablee.web.community.common import visitor_mark
from tablee.web.community.matchmaking.presenting import wish_summary
from tablee.web.community.social.pages import friends_panel
from tablee.web.identity import MaybeCaller, community_of
from tablee.web.shell.language import language_of
from tablee.web.shell.responses import Content

router = APIRouter(include_in_schema=False)


@router.get("/lobby")
async def lobby(request: Request, me: MaybeCaller) -> Response:
    community = community_of(request)

    def read(connection: Connection) -> dict[str, Any]:
        rivals = profiles.opponents_to_challenge(connection, community.online, me.id) if me else []
        return {"rivals": rivals, **friends_panel(community, me, connection)}

    values = await community.db.read(read) if me else {"rivals": [], "friends": []}
    values |= _room_values(request, await community.lobby.snapshot(), me)
    return templating.page(request, "matchmaking/templates/lobby.html", **values)


@router.get("/parts/lobby")
async def lobby_part(request: Request, me: MaybeCaller) -> Response:
    snapshot = await community_of(request).lobby.snapshot()
    template = "matchmaking/templates/lobby_tables.html"
    values = _room_values(request, snapshot, me)
    if me and snapshot.is_personal(me.id):
        return templating.page(request, template, **values)
    # Everyone who would see the same HTML shares one rendering of it.
    rendered = _rendered_for(snapshot)
    key = language_of(request), bool(me and me.registered), values["room"].online
    if key not in rendered:
        part = templating.part(request, template, **values)
        rendered[key] = Content.of(part.encode(), "text/html")
    return rendered[key].respond(request, private=True)


@router.get("/parts/quick-match")
async def quick_match_part(request: Request, _me: MaybeCaller) -> Response:
    return templating.page(request, "matchmaking/templates/quick_match.html")


def _room_values(request: Request, snapshot: LobbySnapshot, me: Player | None) -> dict[str, Any]:
    room = snapshot.view_counting(me.id if me else visitor_mark(request))
    return {"room": room, "wish_summary": wish_summary}


@lru_cache(maxsize=1)
def _rendered_for(_snapshot: LobbySnapshot) -> dict[tuple[str, bool, int], Content]:
    return {}
