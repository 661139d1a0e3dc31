"""The pages that belong to no one table or game, and the files that all of them load."""

from pathlib import Path

import msgspec
from fastapi import APIRouter, FastAPI, HTTPException, Request, Response

from tablee.core.languages import LANGUAGES, translate
from tablee.core.registry import game_class, game_names, load
from tablee.core.text import _
from tablee.web.identity import MaybeCaller, community_of
from tablee.web.messages import JsonResponse
from tablee.web.pages import game_pages, table_pages
from tablee.web.pages.assets import serve_folder
from tablee.web.pages.catalogue import browser_catalogue
from tablee.web.pages.language import language_of
from tablee.web.pages.paces import PACES, pace_name
from tablee.web.pages.rendering import fragment, render
from tablee.web.pages.responses import Content
from tablee.web.pages.showcase import Showcase
from tablee.web.site import Site

router = APIRouter(include_in_schema=False)


def install(app: FastAPI, _site: Site) -> None:
    serve_folder(app, "/static", Path(__file__).parent / "static")
    for name in game_names():
        serve_folder(app, f"/games/{name}/static", game_class(name).folder() / "static")
    for routes in (router, game_pages.router, table_pages.router):
        app.include_router(routes)


@router.get("/")
async def home(request: Request) -> Response:
    paces = [(msgspec.to_builtins(pace), pace_name(pace)) for pace in PACES]
    return render(request, "home.html", games=_games(), paces=paces)


@router.get("/credits")
async def credits_page(request: Request) -> Response:
    makers = [
        (shown.game, fragment(request, "credits.html", shown.game.folder() / "templates"))
        for shown in _games()
        if shown.has("templates/credits.html")
    ]
    return render(request, "credits_page.html", makers=makers)


@router.get("/visitor.json")
async def visitor(request: Request, player: MaybeCaller) -> Response:
    """Unlike `/api/me`, this does not take it for an error to be nobody yet."""
    guests = community_of(request).guests
    name = player.name if player else await guests.free_name(language_of(request))
    return JsonResponse({"player": player, "suggestion": name})


@router.get("/messages/{language}.js")
async def messages(request: Request, language: str) -> Response:
    if language not in LANGUAGES:
        raise HTTPException(404)
    return browser_catalogue(language).respond(request)


@router.get("/manifest.webmanifest")
async def manifest(request: Request) -> Response:
    language = language_of(request)
    icons = [
        {"src": f"/static/img/app-{size}.png", "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    app = {
        "name": "Tablée",
        "description": translate(_("Card games with friends"), language),
        "lang": language,
        "id": "/",
        "start_url": "/",
        "display": "standalone",
        "background_color": "#33211a",
        "theme_color": "#33211a",
        "icons": icons,
    }
    content = Content.of(msgspec.json.encode(app), "application/manifest+json")
    return content.respond(request, private=True)


def _games() -> list[Showcase]:
    return [Showcase(load(name)) for name in game_names()]
