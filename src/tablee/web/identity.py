"""Who is calling: programs send a bearer token, and browsers the same token in a cookie."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Annotated

from fastapi import Depends, Request, Response, WebSocket
from fastapi.security import HTTPBearer
from starlette.requests import HTTPConnection

from tablee.community.community import Community
from tablee.community.people.players import Player
from tablee.community.people.sessions import unknown_token
from tablee.runtime.refusals import Kind, Refusal
from tablee.storage.errors import StorageUnavailable
from tablee.tables.model.table import is_table_id
from tablee.web.address import is_local
from tablee.web.site import site_of

SECURITY_SCHEME = "token"
COOKIE = "tablee"
COOKIE_SECONDS = 400 * 86_400  # The longest that browsers allow.


def community_of(connection: HTTPConnection) -> Community:
    return site_of(connection).community


def token_of(connection: HTTPConnection) -> str | None:
    if (header := connection.headers.get("authorization")) is not None:
        scheme, _space, token = header.partition(" ")
        # Another scheme is meant for a proxy in front of the site.
        if scheme.lower() == "bearer":
            return token.strip()
    return connection.cookies.get(COOKIE)


async def identify(connection: HTTPConnection) -> Player | None:
    """The caller, or None for a visitor. A ban or a wrong bearer token is refused."""
    if (token := token_of(connection)) is None:
        return None
    try:
        player = await community_of(connection).sessions.player_of(token)
    except Refusal as refusal:
        # A stale cookie is not an error: its browser is treated as a visitor.
        if refusal.kind is Kind.UNAUTHENTICATED and token == connection.cookies.get(COOKIE):
            return None
        raise
    # Any request about a table shows that the player is still there, even one that then fails.
    if is_table_id(table_id := connection.path_params.get("table_id", "")):
        site_of(connection).tables.contacts.note(table_id, player.id)
    return player


class RequiredPlayer(HTTPBearer):
    """A dependency that refuses visitors. Being an `HTTPBearer`, it tells OpenAPI so."""

    def __init__(self, even_if_banned: bool = False) -> None:
        super().__init__(scheme_name=SECURITY_SCHEME)
        self._even_if_banned = even_if_banned

    async def __call__(self, request: Request) -> Player:  # type: ignore[override]
        if self._even_if_banned:
            return await _player_even_if_banned(request)
        if (player := await identify(request)) is None:
            raise unknown_token()
        return player


async def _player_even_if_banned(request: Request) -> Player:
    sessions = community_of(request).sessions
    return await sessions.player_of(token_of(request) or "", even_if_banned=True)


async def note_visitor(request: Request) -> None:
    """Look up the player for the page's header. This refuses nobody, not even the banned."""
    with suppress(Refusal, StorageUnavailable):
        try:
            request.state.visitor = await identify(request)
        except Refusal:
            request.state.visitor = await _player_even_if_banned(request)
            request.state.banned = True


def visitor_of(request: Request) -> Player | None:
    return getattr(request.state, "visitor", None)


def is_outsider(connection: HTTPConnection) -> bool:
    """Whether the site is for members only, and its door has not found the caller to be one."""
    is_member = getattr(connection.state, "is_member", False)
    return site_of(connection).settings.members_only and not is_member


def is_banned(request: Request) -> bool:
    """Whether the visitor is banned. Valid once `note_visitor` has run."""
    return getattr(request.state, "banned", False)


Caller = Annotated[Player, Depends(RequiredPlayer())]
CallerEvenIfBanned = Annotated[Player, Depends(RequiredPlayer(even_if_banned=True))]
MaybeCaller = Annotated[Player | None, Depends(identify)]


@asynccontextmanager
async def socket_caller(socket: WebSocket) -> AsyncIterator[Player | None]:
    """The caller of an accepted socket, who counts as online meanwhile.

    A ban or a sign-out cancels the body, and raises the refusal in its place.
    """
    player = await identify(socket)
    if player is None:
        yield None
        return
    community = community_of(socket)
    refusals: list[Refusal] = []
    lease = asyncio.timeout(None)

    def revoke(refusal: Refusal) -> None:
        if not refusals:
            refusals.append(refusal)
            lease.reschedule(0)

    try:
        async with lease:
            with (
                community.sessions.watch(token_of(socket) or "", player.id, revoke),
                community.online.counting(player.id),
            ):
                yield player
    except TimeoutError:
        if not refusals:
            raise
        raise refusals[0] from None


def over_https(request: Request) -> bool:
    # A tunnel may hide the scheme, but browsers send this header only over HTTPS or to loopback.
    tunnelled = "sec-fetch-dest" in request.headers and not is_local(str(request.base_url))
    return request.url.scheme == "https" or tunnelled


def set_cookie(request: Request, response: Response, token: str) -> None:
    secure = over_https(request)
    response.set_cookie(COOKIE, token, COOKIE_SECONDS, secure=secure, httponly=True, samesite="lax")


def clear_cookie(response: Response) -> None:
    response.delete_cookie(COOKIE, httponly=True)
