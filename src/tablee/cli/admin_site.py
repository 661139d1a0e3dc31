"""Opening a site's database for `tablee admin`, without serving it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from tablee.community.community import Community
from tablee.community.moderation.operator_actions import OperatorActions
from tablee.community.people.accounts import RegistrationPolicy
from tablee.core.errors import TableeError
from tablee.core.text import Text
from tablee.runtime.clock import Clock
from tablee.runtime.node import Node
from tablee.storage.errors import StorageUnavailable
from tablee.storage.location import find_database
from tablee.tables.live.service import Tables
from tablee.tables.thinking.bot_service import BotService


@asynccontextmanager
async def moderating(data: Path, database: str | None) -> AsyncIterator[OperatorActions]:
    db, clock = find_database(data, database), Clock()
    await db.open(serving=False)
    node = Node(db, clock)
    tables = Tables(db, clock, node, BotService(0))
    try:
        # A ban can end a rated game, so the community must be listening to the tables here too.
        community = Community(db, clock, node, tables, RegistrationPolicy(), address="")
        await community.tidy()
        yield OperatorActions(community, moderator_id=None)
    except StorageUnavailable as error:
        raise TableeError(Text("The database failed: {cause}.", {"cause": error})) from error
    finally:
        await tables.stop()
        await db.close()
