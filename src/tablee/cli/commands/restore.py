"""`tablee restore`: load a backup into an empty database of either kind."""

from pathlib import Path
from typing import Annotated

import typer

from tablee.cli.places import DEFAULT_DATA, DatabaseUrl, DataFolder


def command(
    file: Annotated[Path, typer.Argument(help="A file written by tablee backup.")],
    data: DataFolder = DEFAULT_DATA,
    database: DatabaseUrl = None,
) -> None:
    """Load a backup into an empty database, SQLite or PostgreSQL."""
    import asyncio

    from tablee.storage.backup import restore
    from tablee.storage.location import find_database

    asyncio.run(restore(file, find_database(data, database)))
    print(f"Restored {file}")
