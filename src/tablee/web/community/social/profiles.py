"""Finding players, and reading their profiles and past games."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from msgspec import Struct

from tablee.community.people.players import Player
from tablee.community.social import profiles
from tablee.community.social.directory import search_accounts
from tablee.web.community.common import Page, PathId
from tablee.web.identity import MaybeCaller, community_of
from tablee.web.messages import JsonResponse, described

router = APIRouter(prefix="/api", tags=["profiles"])

Prefix = Annotated[str, Query(min_length=1, max_length=100)]


class Players(Struct):
    players: list[Player]


@router.get("/players", **described(Players))
async def find_players(request: Request, _me: MaybeCaller, name: Prefix) -> Response:
    """Accounts and bot accounts whose name starts this way."""
    found = await community_of(request).db.read(lambda c: search_accounts(c, name))
    return JsonResponse(Players(found))


@router.get("/players/{player_id}", **described(profiles.Profile))
async def show_profile(request: Request, me: MaybeCaller, player_id: PathId) -> Response:
    community = community_of(request)
    viewer = me.id if me else None
    found = await community.db.read(
        lambda c: profiles.profile(c, community.online, player_id, viewer)
    )
    return JsonResponse(found)


@router.get("/players/{player_id}/games", **described(profiles.PastGames))
async def list_past_games(
    request: Request, me: MaybeCaller, player_id: PathId, page: Page = 1
) -> Response:
    viewer = me.id if me else None
    db = community_of(request).db
    return JsonResponse(await db.read(lambda c: profiles.history(c, player_id, viewer, page)))
