"""`tablee backup`: copy a site's database, even while it runs."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from tablee.cli.places import DEFAULT_DATA, DatabaseUrl, DataFolder
from tablee.cli.stopping import stopping_at_checkpoints


def command(
    file: Annotated[
        Path, typer.Argument(help="The file to write, or a folder in which to write a dated one.")
    ] = Path(),
    data: DataFolder = DEFAULT_DATA,
    database: DatabaseUrl = None,
) -> None:
    """Write a consistent copy of the site to one file. The site may be running."""
    import asyncio

    from tablee.storage.backup import back_up
    from tablee.storage.location import find_database

    if file.is_dir():
        file /= f"tablee-{datetime.now(UTC):%Y%m%d-%H%M%S}.sqlite3"
    with stopping_at_checkpoints("No backup was written.") as checkpoint:
        asyncio.run(back_up(find_database(data, database), file, checkpoint))
    print(f"Backed up to {file}")
