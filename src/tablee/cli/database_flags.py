"""The `--data` and `--database` flags, which say where a site keeps its games."""

from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_data_path

DEFAULT_DATA = user_data_path("tablee", appauthor=False)


def is_flag(context: typer.Context, name: str) -> bool:
    """Whether a setting was typed on the command line, rather than read from a variable."""
    source = context.get_parameter_source(name)
    return source is not None and source.name == "COMMANDLINE"


def _unless_overruled(context: typer.Context, url: str | None) -> str | None:
    """The `--data` flag overrides `TABLEE_DATABASE`. Typer reads flags before variables."""
    return None if is_flag(context, "data") and not is_flag(context, "database") else url


DataFolder = Annotated[
    Path, typer.Option("--data", envvar="TABLEE_DATA", help="The folder of the SQLite database.")
]
DatabaseUrl = Annotated[
    str | None,
    typer.Option(
        "--database",
        envvar="TABLEE_DATABASE",
        metavar="URL",
        callback=_unless_overruled,
        help="Use postgresql://USER:PASSWORD@HOST/NAME instead of SQLite.",
    ),
]
