"""The services that every route shares."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from typing import Protocol

from starlette.requests import HTTPConnection

from tablee.coaching import mistakes
from tablee.coaching.puzzle_finder import PuzzleFinder
from tablee.community.community import Community
from tablee.community.people.accounts import RegistrationPolicy
from tablee.runtime.clock import Clock
from tablee.runtime.node import Node
from tablee.storage.location import find_database
from tablee.tables.live.service import Tables
from tablee.tables.thinking.bot_service import BotService
from tablee.tables.thinking.reviewer import Reviewer
from tablee.web.address import invitation_address, is_local
from tablee.web.rates import Limiter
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
        self.node = Node(self.db, self.clock)
        self.bot_service = BotService(settings.bot_workers)
        self.limiter = Limiter(self.db, self.clock, enabled=settings.rate_limits)
        self.tables = Tables(
            self.db,
            self.clock,
            self.node,
            self.bot_service,
            bot_pause=settings.bot_pause,
            limited=settings.rate_limits,
        )
        self.reviewer = Reviewer(
            self.db, self.node.uptime, self.bot_service.pool, self.tables.revealed
        )
        self.reviewer.reviewed.append(partial(mistakes.note_review, self.db))
        self.puzzle_finder = PuzzleFinder(self.db, self.clock, self.bot_service.pool)
        registration = RegistrationPolicy(
            settings.registration, settings.invitation_code, settings.members_only
        )
        self.community = Community(
            self.db, self.clock, self.node, self.tables, registration, self.address
        )

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Open the database and start the services in order. They stop in reverse."""
        services: list[Service] = [
            self.node,
            self.bot_service,
            self.limiter,
            self.tables,
            self.reviewer,
            self.puzzle_finder,
            self.community,
        ]
        async with AsyncExitStack() as stack:
            await self.db.open()
            stack.push_async_callback(self.db.close)
            for service in services:
                await service.start()
                stack.push_async_callback(service.stop)
            yield


def site_of(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site
