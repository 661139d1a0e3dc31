"""Running a request's long work in a thread, queued fairly by who asked."""

from collections.abc import Callable
from typing import TypeVar

from starlette.requests import Request

from tablee.runtime.fairness import Share
from tablee.web.guards.allowances import address_of
from tablee.web.identity import identify
from tablee.web.site import site_of

T = TypeVar("T")


async def share_of(request: Request) -> Share:
    """The player's or, for a visitor, the address's."""
    caller = await identify(request)
    return Share(caller.id if caller else address_of(request.scope))


async def in_thread(request: Request, function: Callable[[], T]) -> T:
    return await site_of(request).tables.threads.run(await share_of(request), function)
