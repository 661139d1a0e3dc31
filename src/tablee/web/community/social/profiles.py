"""Players' records, for anyone to read."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from msgspec import Struct

from tablee.community.people import players
from tablee.community.people.players import Player
from tablee.community.results import stats
from tablee.community.results.listings import listing
from tablee.community.social import profiles
from tablee.core.registry import game_class
from tablee.web.community.common import PathId
from tablee.web.identity import MaybeCaller, community_of
from tablee.web.messages import JsonResponse, described

router = APIRouter(prefix="/api", tags=["profiles"])

Page = Annotated[int, Query(ge=1, le=100_000)]
Prefix = Annotated[str, Query(min_length=1, max_length=100)]


class Players(Struct):
    players: list[Player]


class RatingChanges(Struct):
    changes: list[stats.RatingChange]


@router.get("/players", **described(Players))
async def find_players(request: Request, _me: MaybeCaller, name: Prefix) -> Response:
    """Accounts and bot accounts whose name starts this way."""
    found = await community_of(request).db.read(lambda c: players.search(c, name))
    return JsonResponse(Players(found))


@router.get("/players/{player_id}", **described(profiles.Profile))
async def show_profile(request: Request, me: MaybeCaller, player_id: PathId) -> Response:
    community = community_of(request)
    viewer = me.id if me else None
    found = await community.db.read(
        lambda c: profiles.profile(c, community.online, player_id, viewer)
    )
    return JsonResponse(found)


@router.get("/players/{player_id}/games", **described(profiles.History))
async def list_past_games(
    request: Request, me: MaybeCaller, player_id: PathId, page: Page = 1
) -> Response:
    viewer = me.id if me else None
    db = community_of(request).db
    return JsonResponse(await db.read(lambda c: profiles.history(c, player_id, viewer, page)))


@router.get("/leaderboards/{game}", **described(stats.Leaderboard))
async def show_leaderboard(request: Request, _me: MaybeCaller, game: str) -> Response:
    name = game_class(game).name
    return JsonResponse(await community_of(request).db.read(lambda c: stats.leaderboard(c, name)))


@router.get("/tables/{table_id}/ratings", **described(RatingChanges))
async def show_rating_changes(request: Request, _me: MaybeCaller, table_id: PathId) -> Response:
    """Empty unless the game was rated and is over."""
    db = community_of(request).db
    changes = await db.read(lambda c: stats.changes_at(c, listing(c, table_id).id))
    return JsonResponse(RatingChanges(changes))
