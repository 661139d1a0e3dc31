"""What ASGI lacks for a WebSocket: sending without an await, back-pressure, and pings."""

import asyncio
from collections.abc import Callable
from typing import Protocol

from starlette.types import Scope

STATE_KEY = "tablee.link"
TICK = 2.0
"""In real seconds. Silence is counted in ticks, so a stalled server blames no client."""
TICKS_BEFORE_SILENCE = 3


class Link(Protocol):
    """What the server's socket offers beyond ASGI."""

    received: bool
    """Set whenever bytes arrive."""

    def ping(self) -> None: ...

    def has_room(self) -> bool:
        """False while the write buffer is full, because the client reads too slowly."""

    async def wait_for_room(self) -> None: ...

    def send_text(self, text: bytes) -> None:
        """Send UTF-8 now. On a closed socket this does nothing."""


def link_of(scope: Scope) -> Link:
    link: Link = scope["state"][STATE_KEY]
    return link


async def watch_link(link: Link, on_tick: Callable[[float | None], None]) -> None:
    """Ping a quiet link, since a connection can die without being closed.

    `on_tick` gets the seconds for which it has not answered, or None while it does.
    """
    quiet_ticks = 0
    while True:
        await asyncio.sleep(TICK)
        quiet_ticks, link.received = 0 if link.received else quiet_ticks + 1, False
        if quiet_ticks:
            link.ping()
        on_tick(quiet_ticks * TICK if quiet_ticks >= TICKS_BEFORE_SILENCE else None)
