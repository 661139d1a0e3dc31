"""Accounts, their sessions, their data and their bots."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Request, Response
from msgspec import Meta, Struct

from tablee.community.people import programs
from tablee.community.people.accounts import Secured
from tablee.community.people.guests import Credentials
from tablee.community.people.players import Player
from tablee.community.people.sessions import banned
from tablee.community.personal_data.export import Export, export
from tablee.web.community import throttles
from tablee.web.community.common import Done, PathId, signed_in
from tablee.web.community.people.guests import Name
from tablee.web.community.throttles import throttle, throttle_guess
from tablee.web.errors import refusal_response
from tablee.web.identity import (
    Caller,
    CallerEvenIfBanned,
    MaybeCaller,
    clear_cookie,
    community_of,
    token_of,
)
from tablee.web.messages import JsonResponse, described, read_body
from tablee.web.shell.set_aside import switch_to

router = APIRouter(prefix="/api", tags=["accounts"])

Typed = Annotated[str, Meta(max_length=1000)]


class SignIn(Struct):
    name: Typed
    password: Typed


class NewAccount(SignIn):
    invitation: Typed = ""


class Recovery(SignIn):
    """`password` is the new one."""

    code: Typed


class PasswordChange(Struct):
    current: Typed
    password: Typed


class Confirmation(Struct):
    """A guest has no password to give."""

    password: Typed = ""


class Bots(Struct):
    bots: list[Player]


@router.post("/accounts", **described(Secured, NewAccount))
async def register(request: Request, me: MaybeCaller) -> Response:
    """Make an account. A guest who calls this becomes it, and keeps their games."""
    body = await read_body(request, NewAccount)
    throttle(request, throttles.PASSWORDS)
    accounts = community_of(request).accounts
    return await signed_in(
        request, await accounts.register(me, body.name, body.password, body.invitation)
    )


@router.post("/sessions", **described(Credentials, SignIn))
async def sign_in(request: Request) -> Response:
    body = await read_body(request, SignIn)
    throttle_guess(request, body.name)
    credentials, is_banned = await community_of(request).accounts.sign_in(body.name, body.password)
    if not is_banned:
        return await signed_in(request, credentials)
    # The cookie opens only the page on which they can download or delete their data.
    response = refusal_response(request, banned())
    await switch_to(request, response, credentials.id, credentials.token)
    return response


@router.delete("/sessions/current", **described(Done))
async def sign_out(request: Request, me: CallerEvenIfBanned) -> Response:
    await community_of(request).accounts.sign_out(me, token_of(request))
    return _signed_out()


@router.delete("/sessions", **described(Done))
async def sign_out_everywhere(request: Request, me: Caller) -> Response:
    await community_of(request).accounts.sign_out(me, None)
    return _signed_out()


@router.post("/recoveries", **described(Secured, Recovery))
async def recover(request: Request) -> Response:
    """Replace a forgotten password. Every other session ends."""
    body = await read_body(request, Recovery)
    throttle_guess(request, body.name)
    accounts = community_of(request).accounts
    return await signed_in(request, await accounts.recover(body.name, body.code, body.password))


@router.put("/me/password", **described(Secured, PasswordChange))
async def change_password(request: Request, me: Caller) -> Response:
    """Every other session ends, and the recovery code is replaced."""
    body = await read_body(request, PasswordChange)
    throttle_guess(request, me.name)
    accounts = community_of(request).accounts
    return await signed_in(request, await accounts.change_password(me, body.current, body.password))


@router.get("/me/export", **described(Export))
async def export_my_data(request: Request, me: CallerEvenIfBanned) -> Response:
    throttle(request, throttles.EXPORTS, me.id)
    community = community_of(request)
    data = await export(community.db, community.tables.threads, me.id)
    return JsonResponse(data, headers={"Content-Disposition": 'attachment; filename="tablee.json"'})


@router.post("/me/deletion", **described(Done, Confirmation))
async def delete_me(request: Request, me: CallerEvenIfBanned) -> Response:
    """Resign every game and erase the player. Opponents keep their games, without the name."""
    body = await read_body(request, Confirmation)
    community = community_of(request)
    if me.kind != "guest":
        throttle_guess(request, me.name)
        await community.accounts.confirm(me, body.password)
    await community.delete_player(me.id)
    return _signed_out()


@router.get("/bots", **described(Bots))
async def list_my_bots(request: Request, me: Caller) -> Response:
    owned = partial(programs.owned_by, owner_id=me.id)
    return JsonResponse(Bots(await community_of(request).db.read(owned)))


@router.post("/bots", **described(Credentials, Name))
async def create_bot(request: Request, me: Caller) -> Response:
    """Make a bot account. Its token is shown this once."""
    body = await read_body(request, Name)
    community = community_of(request)
    community.accounts.registration.refuse_if_closed()
    throttle(request, throttles.RENAMES, me.id)
    db, now = community.db, community.clock.now()
    return JsonResponse(await db.write(lambda c: programs.create(db, c, me.id, body.name, now)))


@router.post("/bots/{bot_id}/token", **described(Credentials))
async def replace_bot_token(request: Request, me: Caller, bot_id: PathId) -> Response:
    community = community_of(request)
    db, now = community.db, community.clock.now()
    credentials = await db.write(lambda c: programs.replace_token(db, c, me.id, bot_id, now))
    community.sessions.forget(bot_id)
    return JsonResponse(credentials)


@router.delete("/bots/{bot_id}/token", **described(Done))
async def revoke_bot_token(request: Request, me: Caller, bot_id: PathId) -> Response:
    community = community_of(request)
    await community.db.write(lambda c: programs.revoke_token(community.db, c, me.id, bot_id))
    community.sessions.forget(bot_id)
    return JsonResponse(Done())


@router.delete("/bots/{bot_id}", **described(Done))
async def delete_bot(request: Request, me: Caller, bot_id: PathId) -> Response:
    community = community_of(request)
    await community.db.read(lambda connection: programs.find_owned(connection, me.id, bot_id))
    await community.delete_player(bot_id)
    return JsonResponse(Done())


def _signed_out() -> Response:
    response = JsonResponse(Done())
    clear_cookie(response)
    return response
