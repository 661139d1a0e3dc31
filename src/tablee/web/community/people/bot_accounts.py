"""Bot accounts and their tokens."""

from functools import partial

from fastapi import APIRouter, Request, Response
from msgspec import Struct

from tablee.community.people import bot_accounts
from tablee.community.people.players import Player
from tablee.community.people.tokens import Credentials
from tablee.web.community.common import Done, PathId
from tablee.web.community.people.guests import Name
from tablee.web.guards.throttles import RENAMES, throttle
from tablee.web.identity import Caller, community_of
from tablee.web.messages import JsonResponse, described, read_body

router = APIRouter(prefix="/api", tags=["accounts"])


class Bots(Struct):
    bots: list[Player]


@router.get("/bots", **described(Bots))
async def list_my_bots(request: Request, me: Caller) -> Response:
    owned = partial(bot_accounts.owned_by, owner_id=me.id)
    return JsonResponse(Bots(await community_of(request).db.read(owned)))


@router.post("/bots", **described(Credentials, Name))
async def create_bot(request: Request, me: Caller) -> Response:
    """Make a bot account. Its token is shown this once."""
    body = await read_body(request, Name)
    community = community_of(request)
    community.accounts.registration.refuse_if_closed()
    throttle(request, RENAMES, me.id)
    db, now = community.db, community.clock.now()
    return JsonResponse(await db.write(lambda c: bot_accounts.create(db, c, me.id, body.name, now)))


@router.post("/bots/{bot_id}/token", **described(Credentials))
async def replace_bot_token(request: Request, me: Caller, bot_id: PathId) -> Response:
    community = community_of(request)
    db, now = community.db, community.clock.now()
    credentials = await db.write(lambda c: bot_accounts.replace_token(db, c, me.id, bot_id, now))
    community.sessions.forget(bot_id)
    return JsonResponse(credentials)


@router.delete("/bots/{bot_id}/token", **described(Done))
async def revoke_bot_token(request: Request, me: Caller, bot_id: PathId) -> Response:
    community = community_of(request)
    await community.db.write(lambda c: bot_accounts.revoke_token(community.db, c, me.id, bot_id))
    community.sessions.forget(bot_id)
    return JsonResponse(Done())


@router.delete("/bots/{bot_id}", **described(Done))
async def delete_bot(request: Request, me: Caller, bot_id: PathId) -> Response:
    community = community_of(request)
    await community.db.read(lambda connection: bot_accounts.find_owned(connection, me.id, bot_id))
    await community.delete_player(bot_id)
    return JsonResponse(Done())
