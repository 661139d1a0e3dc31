"""The directory of players, profiles and the list of friends."""

from functools import partial
from typing import Any

from fastapi import APIRouter, Request, Response
from sqlalchemy import Connection

from tablee.coaching.progress import progress_of
from tablee.community.community import Community
from tablee.community.people import bot_accounts, players
from tablee.community.people.players import Player
from tablee.community.social import directory, friends, profiles
from tablee.community.tournaments import lists
from tablee.web.community import templating
from tablee.web.community.common import Page, PathId, SoughtName
from tablee.web.community.social import presenting
from tablee.web.identity import MaybeCaller, community_of

router = APIRouter(include_in_schema=False)


@router.get("/players")
async def player_directory(
    request: Request, me: MaybeCaller, name: SoughtName = "", after: SoughtName = ""
) -> Response:
    community = community_of(request)

    def read(connection: Connection) -> dict[str, Any]:
        members = directory.directory(
            connection, community.online, me.id if me else None, name, after
        )
        return {"directory": members, **friends_panel(community, me, connection)}

    values = await community.db.read(read)
    return templating.page(
        request, "social/templates/directory.html", sought=name, after=after, **values
    )


@router.get("/players/{player_id}")
async def profile(request: Request, me: MaybeCaller, player_id: PathId, page: Page = 1) -> Response:
    community = community_of(request)
    viewer = me.id if me else None

    def read(connection: Connection) -> dict[str, Any]:
        shown = profiles.profile(connection, community.online, player_id, viewer)
        own_rivals = [each.player.id for each in shown.rivals if viewer == player_id]
        return {
            "profile": shown,
            "challengeable": friends.challengeable(connection, own_rivals, viewer),
            "history": profiles.history(connection, player_id, viewer, page),
            "own_bots": bot_accounts.owned_by(connection, viewer) if viewer else [],
            "tournaments": lists.played_by(connection, player_id, viewer),
            "moderating": bool(viewer and players.is_moderator(connection, viewer)),
            "progress": progress_of(connection, player_id) if viewer == player_id else [],
        }

    values = await community.db.read(read)
    return templating.page(
        request, "social/templates/profile.html", page=page, presenting=presenting, **values
    )


@router.get("/parts/friends")
async def friends_part(request: Request, me: MaybeCaller, online_only: bool = False) -> Response:
    community = community_of(request)
    values = await community.db.read(partial(friends_panel, community, me))
    return templating.page(
        request, "social/templates/friends.html", online_only=online_only, **values
    )


def friends_panel(
    community: Community, me: Player | None, connection: Connection
) -> dict[str, Any]:
    """The values that `friends.html` needs."""
    if me is None:
        return {"friends": [], "own_bots": []}
    followed = friends.friends_of(connection, community.friend_activity, me.id)
    return {"friends": followed, "own_bots": bot_accounts.owned_by(connection, me.id)}
