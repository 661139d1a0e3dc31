"""The pages that belong to no one table or game."""

import msgspec
from fastapi import APIRouter, Depends, FastAPI, Request, Response

from tablee.core.registry import game_names, load
from tablee.web.identity import note_visitor, visitor_of
from tablee.web.pages import game_pages, practice_pages, review_parts, table_pages
from tablee.web.pages.showcase import Showcase
from tablee.web.pages.templating import page
from tablee.web.shell.paces import PACES, pace_name
from tablee.web.shell.rendering import fragment

router = APIRouter(include_in_schema=False)


def install(app: FastAPI) -> None:
    for routes in (router, game_pages.router, table_pages.router, practice_pages.router):
        app.include_router(routes, dependencies=[Depends(note_visitor)])
    app.include_router(review_parts.router)


@router.get("/")
async def home(request: Request) -> Response:
    paces = [(msgspec.to_builtins(pace), pace_name(pace)) for pace in PACES]
    visitor = visitor_of(request)
    has_account = visitor is not None and visitor.registered
    return page(request, "home.html", games=_games(), paces=paces, has_account=has_account)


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
