"""The door of a members-only site. It refuses every request and socket that is not listed here."""

import re
from urllib.parse import urlencode

from starlette.requests import HTTPConnection, Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from tablee.community.people.sessions import banned
from tablee.core.text import _
from tablee.runtime.refusals import Kind, Refusal
from tablee.storage.errors import StorageUnavailable
from tablee.web.errors import as_refusal, refusal_response, wants_page
from tablee.web.identity import community_of, token_of
from tablee.web.settings import Settings
from tablee.web.shell.assets.files import site_files

PROBES_AND_FILES = (
    *("GET /livez", "GET /healthz"),
    *(r"GET /robots\.txt", r"GET /manifest\.webmanifest", "GET /messages/[^/]+", "GET /v/.+"),
)
"""These are the same for everyone, so nobody is looked up."""
OPEN_TO_ALL = re.compile(
    "GET /sign-in|POST /api/sessions|POST /api/recoveries"
    "|GET /account|POST /api/accounts"
    "|GET /games/[^/]+/rules"
)
OPEN_TO_THE_BANNED = re.compile(
    "GET /api/me/export|POST /api/me/deletion|DELETE /api/sessions/current"
)
"""A banned account keeps the right to its own data."""


class Door:
    """A member is an account that is not banned, or one of its bots. A guest is not."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        folders = [f"GET {re.escape(prefix)}/.+" for prefix in site_files().prefixes]
        # The metrics ask for a token of their own.
        metrics = ["GET /metrics"] if settings.metrics_token else []
        self._unchecked = re.compile("|".join([*PROBES_AND_FILES, *folders, *metrics]))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        method = scope.get("method", "WS")
        route = f"{'GET' if method == 'HEAD' else method} {scope['path']}"
        handler = self._app
        if not self._unchecked.fullmatch(route):
            connection = Request(scope) if scope["type"] == "http" else HTTPConnection(scope)
            refusal = await _check_member(connection, route)
            if refusal and not OPEN_TO_ALL.fullmatch(route):
                handler = _turn_away(connection, refusal)
        await handler(scope, receive, send)


async def _check_member(connection: HTTPConnection, route: str) -> Refusal | None:
    """Why the caller may not come in, or None if they may."""
    sessions, token = community_of(connection).sessions, token_of(connection)
    try:
        if not token or not (await sessions.player_of(token, even_if_banned=True)).registered:
            return _members_only()
        await sessions.player_of(token)
    except StorageUnavailable as error:
        return as_refusal(error)
    except Refusal as refusal:
        if refusal.kind is Kind.UNAUTHENTICATED:
            return _members_only()
        connection.state.banned = True
        return None if OPEN_TO_THE_BANNED.fullmatch(route) else banned()
    connection.state.is_member = True
    return None


def _members_only() -> Refusal:
    return Refusal(Kind.UNAUTHENTICATED, "unauthenticated", _("This site is for its members."))


def _turn_away(connection: HTTPConnection, refusal: Refusal) -> Response:
    """The answer is the same whether or not there is anything at the address."""
    reads_a_page = connection.scope.get("method") == "GET" and wants_page(connection)
    if refusal.kind is not Kind.UNAUTHENTICATED or not reads_a_page:
        return refusal_response(connection, refusal)
    path, query = connection.scope["path"], connection.scope["query_string"].decode("latin-1")
    wanted = f"{path}?{query}" if query else path
    return RedirectResponse(f"/sign-in?{urlencode({'next': wanted})}", 303)
