"""The list of tournaments, and each one's page and projector view."""

import zlib
from functools import partial
from typing import Annotated, Any

import msgspec
from fastapi import APIRouter, Query, Request, Response
from markupsafe import Markup

from tablee.community.people import players
from tablee.community.people.players import Player
from tablee.community.series import store as series_store
from tablee.community.tournaments import lists
from tablee.community.tournaments.editing import plan_of
from tablee.community.tournaments.snapshot import TournamentSnapshot
from tablee.web.api.presenting import address_for
from tablee.web.api.shares import in_thread
from tablee.web.community.common import PathId
from tablee.web.community.templating import page, part
from tablee.web.community.tournaments import shapes
from tablee.web.community.tournaments.caching import SharedHtml, once
from tablee.web.community.tournaments.presenting import presenter_of
from tablee.web.identity import MaybeCaller, community_of
from tablee.web.shell.language import language_of
from tablee.web.shell.qr import qr_svg
from tablee.web.shell.responses import Content

router = APIRouter(include_in_schema=False)

RoundNumber = Annotated[int, Query(ge=0, le=1000)]

LINES_SHOWN = 32
"""Players in a list that is being followed live, unless its reader asks for them all."""
RESULTS_GO_HERE = Markup("<!-- results -->")


@router.get("/tournaments")
async def tournament_list(request: Request, me: MaybeCaller) -> Response:
    viewer_id = me.id if me else None
    lines, series = await community_of(request).db.read(
        lambda c: (lists.listed(c, viewer_id), series_store.listed(c, viewer_id))
    )
    return page(request, "tournaments/templates/list.html", lines=lines, all_series=series)


@router.get("/tournaments/{tournament_id}")
async def tournament(
    request: Request, me: MaybeCaller, tournament_id: PathId, round: RoundNumber = 0
) -> Response:
    values, results = await _render(request, me, tournament_id, round, unfolded=False)
    values["results"] = Markup(results.plain.decode())
    community, my_id = community_of(request), me.id if me else ""
    db, series_id = community.db, values["tournament"].series or ""
    moderating = await db.read(partial(players.is_moderator, player_id=my_id))
    values["series_name"] = series_id and await db.read(partial(series_store.name_of, id=series_id))
    values["seeded_by"] = await community.tournaments.seeded_by(values["seen"], my_id)
    return page(request, "tournaments/templates/page.html", moderating=moderating, **values)


@router.get("/tournaments/{tournament_id}/screen")
async def screen(request: Request, _me: MaybeCaller, tournament_id: PathId) -> Response:
    values, results = await _render(request, None, tournament_id, 0, unfolded=True, on_screen=True)
    values["results"] = Markup(results.plain.decode())
    return page(request, "tournaments/templates/screen.html", **values)


@router.get("/parts/tournaments/{tournament_id}")
async def live_part(
    request: Request,
    me: MaybeCaller,
    tournament_id: PathId,
    round: RoundNumber = 0,
    screen: bool = False,
    unfolded: bool = False,
) -> Response:
    reader = None if screen else me
    values, results = await _render(
        request, reader, tournament_id, round, unfolded or screen, screen
    )
    own = part(request, "tournaments/templates/live.html", results=RESULTS_GO_HERE, **values)
    before, after = own.encode().split(RESULTS_GO_HERE.encode())
    return results.between(before, after).respond(request, private=True)


@router.get("/tournaments/{tournament_id}/qr.svg")
async def invitation_code(request: Request, _me: MaybeCaller, tournament_id: PathId) -> Response:
    seen = await community_of(request).tournaments.get(tournament_id)
    url = shapes.url_of(seen.tournament, address_for(request)[0])
    picture = await in_thread(request, lambda: Content.of(qr_svg(url), "image/svg+xml"))
    return picture.respond(request, private=True)


async def _render(
    request: Request,
    me: Player | None,
    id: str,
    round: int,
    unfolded: bool,
    on_screen: bool = False,
) -> tuple[dict[str, Any], SharedHtml]:
    """The template values for the reader's own part of the page, and the shared results."""
    community, language = community_of(request), language_of(request)
    seen = await community.tournaments.get(id)
    address, local_only = address_for(request)
    organising = bool(me and me.id == seen.organiser.id)
    round = round if 0 < round < seen.round else seen.round
    shown = None if unfolded or organising or seen.tournament.ended_at else LINES_SHOWN
    values = {
        "me": me,
        "seen": seen,
        "tournament": seen.tournament,
        "presenter": presenter_of(seen, language),
        "plan_digest": _plan_digest(seen),
        "organising": organising,
        "on_screen": on_screen,
        "round": round,
        "url": shapes.url_of(seen.tournament, address),
        "local_only": local_only,
        "wait": shapes.seconds_to_next_round(seen, community.tables.uptime.now()),
        "is_full": len(seen.field) >= seen.format.most_entrants,
    }

    def render_results() -> SharedHtml:
        for_anyone = values | {"me": None, "shown": shown}
        return SharedHtml.of(part(request, "tournaments/templates/results.html", **for_anyone))

    invitation = (address, local_only) if on_screen else None
    return values, await once(
        request, seen, (language, organising, round, shown, invitation), render_results
    )


def _plan_digest(seen: TournamentSnapshot) -> int:
    """It changes when the tournament is edited in a way that an open page must load again for."""
    # A checksum of an id would give part of it away.
    seeded_by = seen.tournament.seeded_by and "earlier"
    plan = plan_of(seen.tournament, name="", starts_at=None, seeded_by=seeded_by)
    return zlib.crc32(msgspec.json.encode(plan))
