"""The lobby, the leaderboard, the directory and profiles."""

from functools import lru_cache, partial
from typing import Any

from fastapi import APIRouter, Request, Response
from sqlalchemy import Connection

from tablee.coaching.progress import progress_of
from tablee.community.community import Community
from tablee.community.matchmaking.lobby import Room, Snapshot
from tablee.community.people import players, programs
from tablee.community.people.players import Player
from tablee.community.results import stats
from tablee.community.social import directory, friends, profiles
from tablee.community.tournaments import lists
from tablee.core.registry import game_names
from tablee.web.community import templating
from tablee.web.community.common import PathId, SoughtName
from tablee.web.community.social.profiles import Page
from tablee.web.community.visitors import visitor_mark
from tablee.web.identity import MaybeCaller, community_of
from tablee.web.shell.language import language_of
from tablee.web.shell.responses import Content

router = APIRouter(include_in_schema=False)


@router.get("/lobby")
async def lobby(request: Request, me: MaybeCaller) -> Response:
    community = community_of(request)

    def read(connection: Connection, player: Player) -> dict[str, Any]:
        rivals = profiles.opponents_to_challenge(connection, community.online, player.id)
        return {"rivals": rivals, **_friends(community, player, connection)}

    values = (
        await community.db.read(partial(read, player=me)) if me else {"rivals": [], "friends": []}
    )
    room = _room_seen(request, await community.lobby.snapshot(), me)
    return templating.page(request, "matchmaking/templates/lobby.html", room=room, **values)


@router.get("/leaderboard")
async def leaderboard(request: Request, _me: MaybeCaller, name: SoughtName = "") -> Response:
    def read(connection: Connection) -> dict[str, Any]:
        boards = [stats.leaderboard(connection, game) for game in game_names()]
        return {"boards": boards, "found": players.search(connection, name) if name else None}

    values = await community_of(request).db.read(read)
    return templating.page(request, "results/templates/leaderboard.html", sought=name, **values)


@router.get("/players")
async def people(
    request: Request, me: MaybeCaller, name: SoughtName = "", after: SoughtName = ""
) -> Response:
    community = community_of(request)

    def read(connection: Connection) -> dict[str, Any]:
        members = directory.directory(
            connection, community.online, me.id if me else None, name, after
        )
        return {"directory": members, **_friends(community, me, connection)}

    values = await community.db.read(read)
    return templating.page(
        request, "social/templates/directory.html", sought=name, after=after, **values
    )


@router.get("/players/{player_id}")
async def profile(request: Request, me: MaybeCaller, player_id: PathId, page: Page = 1) -> Response:
    community = community_of(request)
    viewer = me.id if me else None

    def read(connection: Connection) -> dict[str, Any]:
        shown = profiles.profile(connection, community.online, player_id, viewer)
        own_rivals = [each.player.id for each in shown.rivals if viewer == player_id]
        return {
            "profile": shown,
            "challengeable": friends.challengeable(connection, own_rivals, viewer),
            "history": profiles.history(connection, player_id, viewer, page),
            "own_bots": programs.owned_by(connection, viewer) if viewer else [],
            "tournaments": lists.played_by(connection, player_id, viewer),
            "moderating": bool(viewer and players.is_moderator(connection, viewer)),
            "progress": progress_of(connection, player_id) if viewer == player_id else [],
        }

    return templating.page(
        request, "social/templates/profile.html", page=page, **await community.db.read(read)
    )


@router.get("/parts/lobby")
async def lobby_part(request: Request, me: MaybeCaller) -> Response:
    snapshot = await community_of(request).lobby.snapshot()
    room = _room_seen(request, snapshot, me)
    if me and snapshot.is_personal(me.id):
        return templating.page(request, "matchmaking/templates/lobby_tables.html", room=room)
    # Onlookers who see the same share one drawing.
    drawings = _drawings_of(snapshot)
    alike = language_of(request), bool(me and me.registered), room.online
    if alike not in drawings:
        part = templating.part(request, "matchmaking/templates/lobby_tables.html", room=room)
        drawings[alike] = Content.of(part.encode(), "text/html")
    return drawings[alike].respond(request, private=True)


@router.get("/parts/friends")
async def friends_part(request: Request, me: MaybeCaller, online_only: bool = False) -> Response:
    community = community_of(request)
    values = await community.db.read(partial(_friends, community, me))
    return templating.page(
        request, "social/templates/friends.html", online_only=online_only, **values
    )


@router.get("/parts/quick-match")
async def quick_match_part(request: Request, _me: MaybeCaller) -> Response:
    return templating.page(request, "matchmaking/templates/quick_match.html")


def _friends(community: Community, me: Player | None, connection: Connection) -> dict[str, Any]:
    if me is None:
        return {"friends": [], "own_bots": []}
    followed = friends.friends_of(connection, community.whereabouts, me.id)
    return {"friends": followed, "own_bots": programs.owned_by(connection, me.id)}


def _room_seen(request: Request, snapshot: Snapshot, me: Player | None) -> Room:
    return snapshot.room_with(me.id if me else visitor_mark(request))


@lru_cache(maxsize=1)
def _drawings_of(_snapshot: Snapshot) -> dict[tuple[str, bool, int], Content]:
    return {}
