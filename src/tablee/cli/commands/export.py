"""`tablee export`: a site's finished games as JSON Lines."""

import asyncio
import json
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from tablee.cli.database_flags import DEFAULT_DATA, DatabaseUrl, DataFolder
from tablee.core.registry import game_class

if TYPE_CHECKING:
    from tablee.storage.database import Database


def command(
    game: Annotated[str | None, typer.Option(help="Only this game.")] = None,
    data: DataFolder = DEFAULT_DATA,
    database: DatabaseUrl = None,
) -> None:
    """Print the record of each finished game, one a line, with no names."""
    from tablee.storage.location import find_database

    if game is not None:
        game_class(game)
    asyncio.run(_print_records(find_database(data, database), game))


async def _print_records(db: "Database", game: str | None) -> None:
    from sqlalchemy.exc import StatementError

    from tablee.storage.backup import without_upgrading
    from tablee.storage.errors import StorageUnavailable
    from tablee.storage.migrations import check_current
    from tablee.tables.live.export import finished_games
    from tablee.tables.live.replays import CorruptLog

    async with without_upgrading(db):
        try:
            async for record in finished_games(db, game):
                if isinstance(record, CorruptLog):
                    print(f"tablee: skipped {record}", file=sys.stderr)
                else:
                    print(json.dumps(record, separators=(",", ":")))
        except (StorageUnavailable, StatementError):
            # Most earlier schemas can be read as they are. If this one cannot, that is the cause.
            await db.read(check_current)
            raise
