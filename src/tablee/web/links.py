"""A WebSocket below ASGI: sending at once, and whether the other end is still there."""

import asyncio
from collections.abc import Callable
from typing import Protocol

from starlette.types import Scope

SCOPE_KEY = "tablee.link"
TICK = 2.0
"""In real seconds, as the network's are. Counting ticks makes a stall of the server's harmless."""
TICKS_BEFORE_SILENCE = 3


class Link(Protocol):
    """What the server's socket offers beyond ASGI."""

    heard: bool
    """Set by anything that arrives."""

    def ping(self) -> None: ...

    def has_room(self) -> bool:
        """False while the reader is behind."""

    async def wait_for_room(self) -> None: ...

    def send_text(self, text: bytes) -> None:
        """Send UTF-8 now. On a closed socket this does nothing."""


def link_of(scope: Scope) -> Link:
    link: Link = scope[SCOPE_KEY]
    return link


async def watch_link(link: Link, on_tick: Callable[[float | None], None]) -> None:
    """At each tick, tell for how many seconds a link has been dead, or None if it is not.

    A link can die with no sign at all.
    """
    quiet_ticks = 0
    while True:
        await asyncio.sleep(TICK)
        quiet_ticks, link.heard = 0 if link.heard else quiet_ticks + 1, False
        if quiet_ticks:
            link.ping()
        on_tick(quiet_ticks * TICK if quiet_ticks >= TICKS_BEFORE_SILENCE else None)
