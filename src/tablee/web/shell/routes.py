"""What every page loads."""

import msgspec
from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse

from tablee.community.social.visibility.crawlers import robots_txt
from tablee.core.languages import translate
from tablee.core.text import _
from tablee.web.identity import MaybeCaller, community_of
from tablee.web.messages import JsonResponse
from tablee.web.shell.cookies import guest_tokens
from tablee.web.shell.language import language_of
from tablee.web.shell.responses import Content

router = APIRouter(include_in_schema=False)


@router.get("/visitor.json")
async def visitor(request: Request, player: MaybeCaller) -> Response:
    """Unlike `/api/me`, this does not take it for an error to be nobody yet."""
    guests = community_of(request).guests
    name = player.name if player else await guests.free_name(language_of(request))
    holds_guests = bool(guest_tokens(request))
    return JsonResponse({"player": player, "suggestion": name, "holds_guests": holds_guests})


@router.get("/robots.txt")
async def robots() -> Response:
    return PlainTextResponse(robots_txt())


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
