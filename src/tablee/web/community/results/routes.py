"""Leaderboards, and what a game did to ratings."""

from fastapi import APIRouter, Request, Response
from msgspec import Struct

from tablee.community.results import stats
from tablee.community.results.listings import listing
from tablee.core.registry import game_class
from tablee.web.community.common import PathId
from tablee.web.identity import MaybeCaller, community_of
from tablee.web.messages import JsonResponse, described

router = APIRouter(prefix="/api", tags=["profiles"])


class RatingChanges(Struct):
    changes: list[stats.RatingChange]


@router.get("/leaderboards/{game}", **described(stats.Leaderboard))
async def show_leaderboard(request: Request, _me: MaybeCaller, game: str) -> Response:
    name = game_class(game).name
    return JsonResponse(await community_of(request).db.read(lambda c: stats.leaderboard(c, name)))


@router.get("/tables/{table_id}/ratings", **described(RatingChanges))
async def show_rating_changes(request: Request, _me: MaybeCaller, table_id: PathId) -> Response:
    """Empty unless the game was rated and is over, and its deal is not secret."""
    db = community_of(request).db
    changes = await db.read(lambda c: stats.changes_at(c, listing(c, table_id).id))
    return JsonResponse(RatingChanges(changes))
