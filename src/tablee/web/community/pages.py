"""The lobby, the leaderboard and profiles."""

from functools import lru_cache, partial
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from sqlalchemy import Connection

from tablee.coaching.progress import progress_of
from tablee.community import players, profiles, programs, relations, standings
from tablee.community.lobby import Room, Snapshot
from tablee.community.players import Player
from tablee.core.registry import game_names
from tablee.web.community.common import PathId
from tablee.web.community.presenting import Presenter
from tablee.web.community.profiles import Page
from tablee.web.community.visitors import visitor_mark
from tablee.web.identity import MaybeCaller, community_of
from tablee.web.shell.language import language_of
from tablee.web.shell.rendering import fragment, render
from tablee.web.shell.responses import Content

TEMPLATES = Path(__file__).parent / "templates"

router = APIRouter(include_in_schema=False)


@router.get("/lobby")
async def lobby(request: Request, me: MaybeCaller) -> Response:
    community = community_of(request)

    def read(connection: Connection, player: Player) -> dict[str, Any]:
        kinds = relations.relations_of(connection, player.id)
        recent = profiles.rivals(connection, community.online, player.id)
        rivals = [rival for rival in recent if kinds.get(rival.player.id) != "block"]
        return {"rivals": rivals, "own_bots": programs.owned_by(connection, player.id)}

    values = await community.db.read(partial(read, player=me)) if me else {"rivals": []}
    room = _room_seen(request, await community.lobby.snapshot(), me)
    return _page(request, "lobby.html", me, room=room, **values)


@router.get("/leaderboard")
async def leaderboard(
    request: Request, me: MaybeCaller, name: Annotated[str, Query(max_length=100)] = ""
) -> Response:
    def read(connection: Connection) -> dict[str, Any]:
        boards = [standings.leaderboard(connection, game) for game in game_names()]
        return {"boards": boards, "found": players.search(connection, name) if name else None}

    values = await community_of(request).db.read(read)
    return _page(request, "leaderboard.html", me, sought=name, **values)


@router.get("/players/{player_id}")
async def profile(request: Request, me: MaybeCaller, player_id: PathId, page: Page = 1) -> Response:
    community = community_of(request)
    viewer = me.id if me else None

    def read(connection: Connection) -> dict[str, Any]:
        return {
            "profile": profiles.profile(connection, community.online, player_id, viewer),
            "history": profiles.history(connection, player_id, viewer, page),
            "own_bots": programs.owned_by(connection, viewer) if viewer else [],
            "progress": progress_of(connection, player_id) if viewer == player_id else [],
        }

    return _page(request, "profile.html", me, page=page, **await community.db.read(read))


@router.get("/parts/lobby")
async def lobby_part(request: Request, me: MaybeCaller) -> Response:
    snapshot = await community_of(request).lobby.snapshot()
    room = _room_seen(request, snapshot, me)
    if me and snapshot.involves(me.id):
        return _page(request, "lobby_tables.html", me, room=room)
    # Every onlooker asks after each change, so those who see the same share one drawing.
    drawings = _drawings_of(snapshot)
    alike = language_of(request), bool(me and me.registered), room.online
    if alike not in drawings:
        part = fragment(request, "lobby_tables.html", TEMPLATES, room=room, **_usual(request, me))
        drawings[alike] = Content.of(part.encode(), "text/html")
    return drawings[alike].respond(request, private=True)


@router.get("/parts/quick-match")
async def quick_match_part(request: Request, me: MaybeCaller) -> Response:
    return _page(request, "quick_match.html", me)


def _room_seen(request: Request, snapshot: Snapshot, me: Player | None) -> Room:
    return snapshot.room_with(me.id if me else visitor_mark(request))


@lru_cache(maxsize=1)
def _drawings_of(_snapshot: Snapshot) -> dict[tuple[str, bool, int], Content]:
    return {}


def _page(request: Request, template: str, me: Player | None, **values: Any) -> Response:
    return render(request, template, folder=TEMPLATES, **_usual(request, me), **values)


def _usual(request: Request, me: Player | None) -> dict[str, Any]:
    community = community_of(request)
    show = Presenter(language_of(request), community.clock.now())
    return {"me": me, "show": show}
