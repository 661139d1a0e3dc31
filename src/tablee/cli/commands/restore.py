"""`tablee restore`: load a backup into an empty database of either kind."""

from pathlib import Path
from typing import Annotated

import typer

from tablee.cli.places import DEFAULT_DATA, DatabaseUrl, DataFolder
from tablee.cli.stopping import stopping_at_checkpoints
from tablee.core.text import excerpt


def command(
    file: Annotated[Path, typer.Argument(help="A file written by tablee backup.")],
    data: DataFolder = DEFAULT_DATA,
    database: DatabaseUrl = None,
) -> None:
    """Load a backup into an empty database, SQLite or PostgreSQL."""
    import asyncio

    from tablee.storage.backup import has_proof, restore
    from tablee.storage.location import find_database

    with stopping_at_checkpoints("Nothing was restored.") as checkpoint:
        left_out = asyncio.run(restore(file, find_database(data, database), checkpoint))
    print(f"Restored {file}")
    if not has_proof(file):
        print(
            "It has no proof that it is whole. That is normal for a backup by the first release, "
            "but a copy of a running site's file may lack the latest games: use tablee backup."
        )
    if left_out:
        print(f"Left out what is not Tablée's: {', '.join(map(excerpt, left_out))}")
