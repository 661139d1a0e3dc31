"""The list of tournaments, the form for a new one, and each one's page and projector view."""

import asyncio
from collections.abc import Hashable
from functools import lru_cache, partial
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from markupsafe import Markup

from tablee.community import players
from tablee.community.players import Player
from tablee.community.tournaments import lists, planning
from tablee.community.tournaments.model import LARGEST_TABLE, MOST_ENTRANTS, Snapshot
from tablee.web.api.presenting import address_for
from tablee.web.api.shares import in_thread
from tablee.web.community.common import PathId
from tablee.web.community.templating import page, part
from tablee.web.community.tournaments import shapes
from tablee.web.community.tournaments.presenting import Sheet
from tablee.web.identity import MaybeCaller, community_of
from tablee.web.shell.language import language_of
from tablee.web.shell.qr import qr_svg
from tablee.web.shell.responses import Content

router = APIRouter(include_in_schema=False)

Round = Annotated[int, Query(ge=0, le=1000)]


@router.get("/tournaments")
async def tournament_list(request: Request, me: MaybeCaller) -> Response:
    read = partial(lists.listed, viewer_id=me.id if me else None)
    return page(request, "tournaments/list.html", lines=await community_of(request).db.read(read))


@router.get("/tournaments/new")
async def new_tournament(request: Request, _me: MaybeCaller) -> Response:
    limits = {"name": planning.MAX_NAME, "rounds": planning.MAX_ROUNDS, "table": LARGEST_TABLE}
    return page(request, "tournaments/new.html", most=limits | dict(MOST_ENTRANTS.items()))


@router.get("/tournaments/{tournament_id}")
async def tournament(
    request: Request, me: MaybeCaller, tournament_id: PathId, round: Round = 0
) -> Response:
    values = await _values(request, me, tournament_id, round, on_screen=False)
    is_moderator = partial(players.is_moderator, player_id=me.id if me else "")
    moderating = await community_of(request).db.read(is_moderator)
    return page(request, "tournaments/page.html", moderating=moderating, **values)


@router.get("/tournaments/{tournament_id}/screen")
async def screen(request: Request, _me: MaybeCaller, tournament_id: PathId) -> Response:
    values = await _values(request, None, tournament_id, 0, on_screen=True)
    return page(request, "tournaments/screen.html", **values)


@router.get("/parts/tournaments/{tournament_id}")
async def live_part(
    request: Request, me: MaybeCaller, tournament_id: PathId, round: Round = 0, screen: bool = False
) -> Response:
    values = await _values(request, None if screen else me, tournament_id, round, screen)
    return page(request, "tournaments/live.html", **values)


@router.get("/tournaments/{tournament_id}/qr.svg")
async def invitation_code(request: Request, _me: MaybeCaller, tournament_id: PathId) -> Response:
    seen = await community_of(request).tournaments.get(tournament_id)
    url = shapes.url_of(seen.tournament, address_for(request)[0])
    picture = await in_thread(request, lambda: Content.of(qr_svg(url), "image/svg+xml"))
    return picture.respond(request, private=True)


async def _values(
    request: Request, me: Player | None, id: str, round: int, on_screen: bool
) -> dict[str, Any]:
    community, language = community_of(request), language_of(request)
    seen = await community.tournaments.get(id)
    address, local_only = address_for(request)
    organising = bool(me and me.id == seen.organiser.id)
    round = round if 0 < round < seen.round else seen.round
    values = {
        "me": me,
        "seen": seen,
        "tournament": seen.tournament,
        "sheet": Sheet(seen, language),
        "organising": organising,
        "on_screen": on_screen,
        "round": round,
        "url": shapes.url_of(seen.tournament, address),
        "local_only": local_only,
        "wait": shapes.seconds_to_next_round(seen, community.tables.uptime.now()),
        "is_full": len(seen.field) >= MOST_ENTRANTS[seen.tournament.format],
    }
    # Everyone asks after each result, so those who see the same tables share one drawing.
    invitation = (address, local_only) if on_screen else None
    drawings, alike = _drawings_of(seen), (language, organising, round, invitation)
    if alike not in drawings:
        draw = partial(part, request, "tournaments/results.html", **values | {"me": None})
        drawings[alike] = asyncio.create_task(in_thread(request, draw))
    try:
        return values | {"results": await asyncio.shield(drawings[alike])}
    except Exception:
        drawings.pop(alike, None)
        raise


@lru_cache(maxsize=16)
def _drawings_of(_seen: Snapshot) -> dict[Hashable, asyncio.Task[Markup]]:
    return {}
