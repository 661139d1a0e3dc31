"""The services that every route shares."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Protocol

from starlette.requests import HTTPConnection

from tablee.storage.location import find_database
from tablee.tables.clock import Clock
from tablee.tables.service import Tables
from tablee.tables.thinking import Thinker
from tablee.tables.thinking.reviewer import Reviewer
from tablee.web.address import invitation_address, is_local
from tablee.web.guards.rates import Limiter
from tablee.web.settings import Settings


class Service(Protocol):
    async def start(self) -> None: ...

    async def stop(self) -> None: ...


class Site:
    def __init__(self, settings: Settings, clock: Clock | None = None) -> None:
        self.settings = settings
        self.clock = clock or Clock()
        self.address = invitation_address(settings)
        self.local_only = is_local(self.address)
        self.draining = False
        self.db = find_database(settings.data, settings.database)
        self.thinker = Thinker(settings.bot_workers)
        self.limiter = Limiter(self.db, self.clock, enabled=settings.rate_limits)
        self.tables = Tables(
            self.db,
            self.clock,
            self.thinker,
            bot_pause=settings.bot_pause,
            limited=settings.rate_limits,
        )
        self.reviewer = Reviewer(self.db, self.clock, self.tables.record)
        self.services: list[Service] = [self.thinker, self.limiter, self.tables, self.reviewer]
        """Started in order once the database is open, and stopped in reverse."""

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            await self.db.open()
            stack.push_async_callback(self.db.close)
            for service in self.services:
                await service.start()
                stack.push_async_callback(service.stop)
            yield


def site_of(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site
