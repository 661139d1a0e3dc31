"""How much one player, and one address, may ask of the site."""

import ipaddress
import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from starlette.requests import HTTPConnection
from starlette.types import Scope

from tablee.core.text import _
from tablee.storage.errors import StorageUnavailable
from tablee.tables.refusals import Kind, Refusal
from tablee.web.guards import limits
from tablee.web.guards.bodies import UPLOAD_PATH
from tablee.web.identity import identify
from tablee.web.rates import Limiter

_PROBES = ("/livez", "/healthz", "/metrics")
"""A supervisor that shares a flood's address must not be told that the node is down."""
_POSTS_BY_ADDRESS = {"/api/guests": limits.NEW_GUESTS, UPLOAD_PATH: limits.UPLOADS}
_POSTS_BY_PLAYER = (
    (re.compile(r"/api/tables(/[^/]+/(rematch|retry))?"), limits.NEW_TABLES),
    (re.compile(r"/api/tables/[^/]+/hint"), limits.HINTS),
)


def address_of(scope: Scope) -> str:
    """The caller's address or, since one subscriber has a whole IPv6 network, that network."""
    host: str = scope["client"][0] if scope.get("client") else ""
    if ":" in host:
        with suppress(ValueError):
            address = ipaddress.IPv6Address(host)
            return str(address.ipv4_mapped or ipaddress.IPv6Address(int(address) >> 64 << 64))
    return host


def takes_turns(path: str) -> bool:
    """Static files come from memory, and a page asks for dozens at once."""
    return path not in _PROBES and "/static/" not in path


class Allowances:
    def __init__(self, limiter: Limiter) -> None:
        self._limiter = limiter
        self._sockets: Counter[str] = Counter()

    async def spend(self, scope: Scope) -> str | None:
        """Count one request, or refuse it. Return the id of the player who was charged."""
        if not self._limiter.enabled or scope["path"] in _PROBES:
            return None
        path, address, posts = scope["path"], address_of(scope), scope.get("method") == "POST"
        self._limiter.spend(limits.ADDRESS_REQUESTS, address)
        if posts and path in _POSTS_BY_ADDRESS:
            self._limiter.spend(_POSTS_BY_ADDRESS[path], address)
        if not path.startswith(("/api/", "/parts/")) or (player := await _player_id(scope)) is None:
            return None
        self._limiter.spend(limits.PLAYER_REQUESTS, player)
        for pattern, rate in _POSTS_BY_PLAYER:
            if posts and pattern.fullmatch(path):
                self._limiter.spend(rate, player)
        return player

    def admit_socket(self, scope: Scope, player: str | None) -> Callable[[], None]:
        """Take a place for one socket on this node, or refuse it. Return how to give it back."""
        most = {address_of(scope): limits.SOCKETS_AN_ADDRESS}
        if player is not None:
            most[player] = limits.SOCKETS_A_PLAYER
        if self._limiter.enabled and any(self._sockets[key] >= most[key] for key in most):
            text = _("Too many connections are open. Close a few tabs and try again.")
            raise Refusal(Kind.TOO_MANY, "too-many-sockets", text, retry_after=10)
        self._sockets.update(most.keys())
        return partial(self._release, *most)

    def _release(self, *keys: str) -> None:
        for key in keys:
            self._sockets[key] -= 1
            if not self._sockets[key]:
                del self._sockets[key]


async def _player_id(scope: Scope) -> str | None:
    try:
        player = await identify(HTTPConnection(scope))
    except (Refusal, StorageUnavailable):
        # The route will meet the same trouble, and knows what to make of it.
        return None
    return player.id if player else None
