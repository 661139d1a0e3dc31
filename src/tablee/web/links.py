"""Whether the other end of a WebSocket is still there. A link can die with no sign at all."""

import asyncio
from collections.abc import Callable
from typing import Protocol

from starlette.types import Scope

SCOPE_KEY = "tablee.link"
TICK = 2.0
"""In real seconds, as the network's are. Counting ticks makes a stall of the server's harmless."""
TICKS_BEFORE_SILENCE = 3


class Link(Protocol):
    """What the server's socket offers beyond ASGI, which has no word for a ping."""

    heard: bool
    """Set by anything that arrives."""

    def ping(self) -> None: ...


async def watch_link(scope: Scope, on_tick: Callable[[float | None], None]) -> None:
    """At each tick, tell for how many seconds a link has been dead, or None if it is not."""
    link: Link | None = scope.get(SCOPE_KEY)
    quiet_ticks = 0
    while True:
        await asyncio.sleep(TICK)
        if link:
            quiet_ticks, link.heard = 0 if link.heard else quiet_ticks + 1, False
            if quiet_ticks:
                link.ping()
        on_tick(quiet_ticks * TICK if quiet_ticks >= TICKS_BEFORE_SILENCE else None)
