"""The pages that belong to no one table or game."""

from contextlib import suppress
from functools import partial

import msgspec
from fastapi import APIRouter, Depends, FastAPI, Request, Response

from tablee.community.club import FrontPage
from tablee.community.deals.rankings import own_game, streak_of
from tablee.community.results.days import day_of
from tablee.community.tournaments.lists import next_event
from tablee.core.registry import game_names, load
from tablee.storage.errors import StorageUnavailable
from tablee.web.identity import note_visitor, visitor_of
from tablee.web.pages import (
    analysis_pages,
    analysis_parts,
    game_pages,
    lesson_pages,
    practice_pages,
    review_parts,
    table_pages,
)
from tablee.web.pages.showcase import Showcase
from tablee.web.pages.templating import page
from tablee.web.shell.dates import moment
from tablee.web.shell.labels import cover_of, title_of
from tablee.web.shell.language import language_of
from tablee.web.shell.paces import PACES, pace_name
from tablee.web.shell.rendering import fragment
from tablee.web.site import site_of

router = APIRouter(include_in_schema=False)


def install(app: FastAPI) -> None:
    learning = practice_pages.router, lesson_pages.router, analysis_pages.router
    for routes in (router, game_pages.router, table_pages.router, *learning):
        app.include_router(routes, dependencies=[Depends(note_visitor)])
    app.include_router(review_parts.router)
    app.include_router(analysis_parts.router)


@router.get("/")
async def home(request: Request) -> Response:
    paces = [(msgspec.to_builtins(pace), pace_name(pace)) for pace in PACES]
    visitor = visitor_of(request)
    has_account = visitor is not None and visitor.registered
    return page(
        request,
        "home.html",
        games=_games(),
        paces=paces,
        has_account=has_account,
        members_only=site_of(request).settings.members_only,
        event=await _next_event(request),
        daily=await _own_daily(request),
    )


@router.get("/credits")
async def credits_page(request: Request) -> Response:
    makers = [
        (shown.game, fragment(request, "credits.html", shown.game.folder() / "templates"))
        for shown in _games()
        if shown.has("templates/credits.html")
    ]
    return page(request, "credits_page.html", makers=makers)


def _games() -> list[Showcase]:
    return [Showcase(load(name)) for name in game_names()]


async def _own_daily(request: Request) -> dict[str, object]:
    """The visitor's game of today's deal, and their streak. Neither is shown if storage is down."""
    site, visitor = site_of(request), visitor_of(request)
    if visitor and visitor.kind == "account":
        now = site.clock.now()
        with suppress(StorageUnavailable):
            return {
                "game": await site.db.read(lambda c: own_game(c, visitor.id, day_of(now))),
                "streak": await site.db.read(lambda c: streak_of(c, visitor.id, now)),
            }
    return {"game": None, "streak": 0}


async def _next_event(request: Request) -> dict[str, object] | None:
    """Only a club's site shows one. The home page opens without it while storage is down."""
    site, visitor = site_of(request), visitor_of(request)
    if site.community.club.front_page == FrontPage() and not site.settings.members_only:
        return None
    try:
        viewer_id, now = visitor.id if visitor else None, site.clock.now()
        line = await site.db.read(partial(next_event, viewer_id=viewer_id, now=now))
    except StorageUnavailable:
        return None
    if line is None:
        return None
    game, start = line.tournament.game, line.tournament.starts_at
    when = None if start is None else moment(start, language_of(request))
    return {"line": line, "game": title_of(game), "cover": cover_of(game), "when": when}
