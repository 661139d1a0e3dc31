"""`tablee restore`: load a backup into an empty database of either kind."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from tablee.cli.database_flags import DEFAULT_DATA, DatabaseUrl, DataFolder
from tablee.cli.signals import stopping_at_checkpoints
from tablee.core.text import excerpt


def command(
    file: Annotated[Path, typer.Argument(help="A file written by tablee backup.")],
    data: DataFolder = DEFAULT_DATA,
    database: DatabaseUrl = None,
) -> None:
    """Load a backup into an empty database, SQLite or PostgreSQL."""
    from tablee.storage.backup import restore
    from tablee.storage.location import find_database

    db = find_database(data, database)
    with stopping_at_checkpoints("Nothing was restored.") as checkpoint:
        left_out = asyncio.run(restore(file, db, checkpoint))
    print(f"Restored {file} into {db.place}")
    if left_out:
        print(f"Left out what is not Tablée's: {', '.join(map(excerpt, left_out))}")
