"""Long work that a request asks for: off the event loop, and in its caller's turn."""

from collections.abc import Callable
from typing import TypeVar

from starlette.requests import Request

from tablee.core.text import _
from tablee.tables.fairness import Share
from tablee.tables.refusals import Kind, Refusal
from tablee.web.guards.allowances import address_of
from tablee.web.guards.limits import WAITING_FOR_A_THREAD
from tablee.web.identity import identify
from tablee.web.site import site_of

T = TypeVar("T")


async def share_of(request: Request) -> Share:
    """The player's or, for a visitor, the address's."""
    caller = await identify(request)
    return Share(caller.id if caller else address_of(request.scope))


async def in_thread(request: Request, function: Callable[[], T]) -> T:
    site, share = site_of(request), await share_of(request)
    if site.limiter.enabled and site.tables.threads.queue.waiting(share) >= WAITING_FOR_A_THREAD:
        text = _("Your earlier requests are still being answered. Try again in a moment.")
        raise Refusal(Kind.TOO_MANY, "rate-limited", text, retry_after=2)
    return await site.tables.threads.run(share, function)
