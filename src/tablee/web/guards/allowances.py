"""The limits on all of a player's or an address's requests, and on their open sockets."""

import ipaddress
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from starlette.requests import HTTPConnection
from starlette.types import Scope

from tablee.core.text import _
from tablee.runtime.refusals import Kind, Refusal
from tablee.storage.errors import StorageUnavailable
from tablee.web.guards import limits
from tablee.web.guards.concurrency import ConcurrencyLimit
from tablee.web.identity import community_of, identify, token_of
from tablee.web.rates import Limiter
from tablee.web.shell.assets import styles
from tablee.web.shell.assets.files import site_files

_PROBES = ("/livez", "/healthz", "/metrics")
"""Never rate-limited, or a flood from a supervisor's address would make the node seem down."""


def address_of(scope: Scope) -> str:
    """The caller's address or, since one subscriber has a whole IPv6 network, that network."""
    host: str = scope["client"][0] if scope.get("client") else ""
    if ":" in host:
        with suppress(ValueError):
            address = ipaddress.IPv6Address(host)
            return str(address.ipv4_mapped or ipaddress.IPv6Address(int(address) >> 64 << 64))
    return host


def is_rate_limited(path: str) -> bool:
    """Whether rate limits apply. Files are exempt: refusing one costs as much as sending it."""
    return not (path in _PROBES or site_files().serves(path) or path in styles.linked)


class Allowances:
    def __init__(self, limiter: Limiter) -> None:
        self._limiter = limiter
        self._sockets: Counter[str] = Counter()
        self._lookups = ConcurrencyLimit()

    async def spend(self, scope: Scope) -> str | None:
        """Count one request, or refuse it. Return the id of the player who was charged."""
        if not self._limiter.enabled:
            return None
        address = address_of(scope)
        if player := await self._player_id(HTTPConnection(scope), address):
            self._limiter.spend(limits.PLAYER_REQUESTS, address, player)
        else:
            self._limiter.spend(limits.VISITOR_REQUESTS, address)
        return player

    async def _player_id(self, connection: HTTPConnection, address: str) -> str | None:
        if (token := token_of(connection)) is None:
            return None
        if community_of(connection).sessions.remembers(token):
            return await _token_owner(connection)
        # Anyone can make up tokens, and each costs a database read. A rate limit would refuse real
        # tokens too, so an address's lookups are queued instead.
        self._lookups.check_room(address)
        return await self._lookups.run(address, _token_owner, connection)

    def admit_socket(self, scope: Scope, player: str | None) -> Callable[[], None]:
        """Count an open socket on this node, or refuse it. Returns the function to undo that."""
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


async def _token_owner(connection: HTTPConnection) -> str | None:
    try:
        player = await identify(connection)
    except (Refusal, StorageUnavailable):
        # The route will get the same error, and answer it properly.
        return None
    return player.id if player else None
