"""Registering, signing in and out, and passwords."""

from fastapi import APIRouter, Request, Response
from msgspec import Struct

from tablee.community.people.accounts import AccountCredentials
from tablee.community.people.sessions import banned
from tablee.community.people.tokens import Credentials
from tablee.web.community.common import Done, FormText
from tablee.web.community.people.signing_in import signed_in, signed_in_to_account, signed_out
from tablee.web.errors import refusal_response
from tablee.web.guards.throttles import PASSWORDS, throttle, throttle_guess
from tablee.web.identity import Caller, CallerEvenIfBanned, MaybeCaller, community_of, token_of
from tablee.web.messages import described, read_body
from tablee.web.shell.set_aside import switch_to

router = APIRouter(prefix="/api", tags=["accounts"])


class SignIn(Struct):
    name: FormText
    password: FormText


class NewAccount(SignIn):
    invitation: FormText = ""


class Recovery(SignIn):
    """`password` is the new one."""

    code: FormText


class PasswordChange(Struct):
    current: FormText
    password: FormText


@router.post("/accounts", **described(AccountCredentials, NewAccount))
async def register(request: Request, me: MaybeCaller) -> Response:
    """Make an account. A guest who calls this becomes it, and keeps their games."""
    body = await read_body(request, NewAccount)
    throttle(request, PASSWORDS)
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
        return await signed_in_to_account(request, credentials)
    # The cookie opens only the page on which they can download or delete their data.
    response = refusal_response(request, banned())
    await switch_to(request, response, credentials.id, credentials.token)
    return response


@router.delete("/sessions/current", **described(Done))
async def sign_out(request: Request, me: CallerEvenIfBanned) -> Response:
    await community_of(request).accounts.sign_out(me, token_of(request))
    return signed_out()


@router.delete("/sessions", **described(Done))
async def sign_out_everywhere(request: Request, me: Caller) -> Response:
    await community_of(request).accounts.sign_out(me, None)
    return signed_out()


@router.post("/recoveries", **described(AccountCredentials, Recovery))
async def recover(request: Request) -> Response:
    """Replace a forgotten password. Every other session ends."""
    body = await read_body(request, Recovery)
    throttle_guess(request, body.name)
    accounts = community_of(request).accounts
    credentials = await accounts.recover(body.name, body.code, body.password)
    return await signed_in_to_account(request, credentials)


@router.put("/me/password", **described(AccountCredentials, PasswordChange))
async def change_password(request: Request, me: Caller) -> Response:
    """Every other session ends, and the recovery code is replaced."""
    body = await read_body(request, PasswordChange)
    throttle_guess(request, me.name)
    accounts = community_of(request).accounts
    return await signed_in(request, await accounts.change_password(me, body.current, body.password))
