"""The flags that say where a site keeps its games."""

from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_data_path

DEFAULT_DATA = user_data_path("tablee", appauthor=False)

DataFolder = Annotated[
    Path, typer.Option("--data", envvar="TABLEE_DATA", help="The folder of the SQLite database.")
]
DatabaseUrl = Annotated[
    str | None,
    typer.Option(
        "--database",
        envvar="TABLEE_DATABASE",
        metavar="URL",
        help="Use postgresql://USER:PASSWORD@HOST/NAME instead of SQLite.",
    ),
]
