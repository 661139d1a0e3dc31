"""`tablee backup`: copy a site's database, even while it runs."""

import asyncio
import os
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from tablee.cli.database_flags import DEFAULT_DATA, DatabaseUrl, DataFolder
from tablee.cli.signals import stopping_at_checkpoints


def command(
    file: Annotated[
        str, typer.Argument(help="The file to write, or a folder in which to write a dated one.")
    ] = ".",
    data: DataFolder = DEFAULT_DATA,
    database: DatabaseUrl = None,
) -> None:
    """Write a consistent copy of the site to one file. The site may be running."""
    from tablee.storage.backup import back_up
    from tablee.storage.location import find_database

    path = Path(file)
    if path.is_dir() or file.endswith(("/", os.sep)):
        path /= f"tablee-{datetime.now(UTC):%Y%m%d-%H%M%S}.sqlite3"
    db = find_database(data, database)
    with stopping_at_checkpoints("No backup was written.") as checkpoint:
        found = asyncio.run(back_up(db, path, checkpoint))
    activity = "none"
    if found.last_activity:
        activity = f"{datetime.fromtimestamp(found.last_activity, UTC):%Y-%m-%d %H:%M} UTC"
    print(f"Copied {db.place}")
    print(f"Players: {found.players:,}. Tables: {found.tables:,}. Last activity: {activity}.")
    print(f"Backed up to {path}")
