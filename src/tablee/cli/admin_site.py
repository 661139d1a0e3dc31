"""Opening a site's database for `tablee admin`, without serving it."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TypeVar

from tablee.community.community import Community
from tablee.community.moderation.operator_actions import OperatorActions
from tablee.community.people.accounts import RegistrationPolicy
from tablee.runtime.clock import Clock
from tablee.runtime.node import Node
from tablee.storage.location import find_database
from tablee.tables.live.service import Tables
from tablee.tables.thinking.bot_service import BotService

T = TypeVar("T")


async def run_action(
    data: Path, database: str | None, action: Callable[[OperatorActions], Awaitable[T]]
) -> T:
    db, clock = find_database(data, database), Clock()
    await db.open(serving=False)
    node = Node(db, clock)
    tables = Tables(db, clock, node, BotService(0))
    try:
        # A ban can end a rated game, so the community must be listening to the tables here too.
        community = Community(db, clock, node, tables, RegistrationPolicy(), address="")
        await community.tidy()
        return await action(OperatorActions(community, moderator_id=None))
    finally:
        await tables.stop()
        await db.close()
