"""A limit on each caller's concurrent requests, so that a burst delays only that caller."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable
from typing import TypeVar

from tablee.core.text import _
from tablee.runtime.refusals import Kind, Refusal
from tablee.web.guards import limits

T = TypeVar("T")


class ConcurrencyLimit:
    def __init__(self) -> None:
        self._semaphores: defaultdict[str, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(limits.REQUESTS_AT_ONCE)
        )
        self._unanswered: Counter[str] = Counter()

    def check_room(self, caller: str) -> None:
        if self._unanswered[caller] >= limits.UNANSWERED_REQUESTS:
            text = _("Your earlier requests are still being answered. Try again in a moment.")
            raise Refusal(Kind.TOO_MANY, "rate-limited", text, retry_after=2)

    async def run(self, caller: str, work: Callable[..., Awaitable[T]], *arguments: object) -> T:
        self._unanswered[caller] += 1
        try:
            async with self._semaphores[caller]:
                return await work(*arguments)
        finally:
            self._unanswered[caller] -= 1
            if not self._unanswered[caller]:
                del self._unanswered[caller], self._semaphores[caller]
