"""Gathers the commands, and turns bad input into one line on standard error."""

import importlib
import pkgutil
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from tablee.cli import commands, output
from tablee.cli.failures import one_line
from tablee.core.errors import TableeError
from tablee.extras import MissingExtra
from tablee.storage.errors import StorageUnavailable


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"tablee {version('tablee')}")
        raise typer.Exit


def _root(
    _version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Lost Cities, Schotten Totten and Time Splicers: a site to play on, and tools for bots."""


def build_app() -> typer.Typer:
    app = typer.Typer(callback=_root, pretty_exceptions_enable=False)
    for module in pkgutil.iter_modules(commands.__path__):
        command = importlib.import_module(f"{commands.__name__}.{module.name}").command
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=module.name)
        else:
            app.command(module.name)(command)
    return app


def main() -> None:
    output.allow_any_character()
    StorageUnavailable.logged = False
    try:
        sys.exit(_run(sys.argv[1:] or ["--help"]))
    except typer.TyperException as error:
        print("tablee:", *error.format_message().split(), file=sys.stderr)
        sys.exit(error.exit_code)
    except typer.Abort:
        sys.exit("tablee: cancelled")
    except (TableeError, MissingExtra, StorageUnavailable, OSError) as error:
        sys.exit(f"tablee: {one_line(error)}")


def _run(arguments: list[str]) -> int | None:
    try:
        # Left alone, Typer would answer a wrong flag with a box of several lines.
        status: int | None = build_app()(arguments, prog_name="tablee", standalone_mode=False)
    finally:
        output.flush()
    return status
