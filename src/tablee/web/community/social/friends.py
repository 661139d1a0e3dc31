"""Friends, the directory of players, and the caller's privacy settings."""

from fastapi import APIRouter, Request, Response
from msgspec import Struct

from tablee.community.social import directory, friends
from tablee.community.social.directory import Directory, Privacy, PrivacyChange
from tablee.community.social.friends import Friend
from tablee.web.community.common import Done, PathId, SoughtName
from tablee.web.identity import Caller, MaybeCaller, community_of
from tablee.web.messages import JsonResponse, described, read_body

router = APIRouter(prefix="/api", tags=["friends"])


class Friends(Struct):
    friends: list[Friend]


@router.get("/friends", **described(Friends))
async def list_friends(request: Request, me: Caller) -> Response:
    """Those whom the caller follows."""
    community = community_of(request)
    found = await community.db.read(
        lambda c: friends.friends_of(c, community.friend_activity, me.id)
    )
    return JsonResponse(Friends(found))


@router.put("/friends/{player_id}", **described(Done))
async def follow(request: Request, me: Caller, player_id: PathId) -> Response:
    db = community_of(request).db
    await db.write(lambda c: friends.follow(db, c, me.id, player_id))
    return JsonResponse(Done())


@router.delete("/friends/{player_id}", **described(Done))
async def unfollow(request: Request, me: Caller, player_id: PathId) -> Response:
    await community_of(request).db.write(lambda c: friends.unfollow(c, me.id, player_id))
    return JsonResponse(Done())


@router.get("/directory", **described(Directory))
async def show_directory(
    request: Request, me: MaybeCaller, name: SoughtName = "", after: SoughtName = ""
) -> Response:
    """The site's accounts in order of name, or those whose name starts with `name`."""
    community = community_of(request)
    online, viewer_id = community.online, me.id if me else None
    found = await community.db.read(
        lambda c: directory.directory(c, online, viewer_id, name, after)
    )
    return JsonResponse(found)


@router.get("/me/privacy", **described(Privacy))
async def show_privacy(request: Request, me: Caller) -> Response:
    db = community_of(request).db
    return JsonResponse(await db.read(lambda c: directory.privacy_of(c, me.id)))


@router.patch("/me/privacy", **described(Privacy, PrivacyChange))
async def set_privacy(request: Request, me: Caller) -> Response:
    wish, db = await read_body(request, PrivacyChange), community_of(request).db
    return JsonResponse(await db.write(lambda c: directory.set_privacy(db, c, me.id, wish)))
