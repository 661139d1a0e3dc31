"""The leaderboard page."""

from typing import Any

from fastapi import APIRouter, Request, Response
from sqlalchemy import Connection

from tablee.community.results import stats
from tablee.community.social.directory import search_accounts
from tablee.core.registry import game_names
from tablee.web.community import templating
from tablee.web.community.common import SoughtName
from tablee.web.identity import MaybeCaller, community_of

router = APIRouter(include_in_schema=False)


@router.get("/leaderboard")
async def leaderboard(request: Request, _me: MaybeCaller, name: SoughtName = "") -> Response:
    def read(connection: Connection) -> dict[str, Any]:
        boards = [stats.leaderboard(connection, game) for game in game_names()]
        return {"boards": boards, "found": search_accounts(connection, name) if name else None}

    values = await community_of(request).db.read(read)
    return templating.page(request, "results/templates/leaderboard.html", sought=name, **values)
