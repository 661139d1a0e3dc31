"""`tablee admin`: moderation. It works whether or not the site is running."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import msgspec
import typer

from tablee.cli.inputs import AsJson
from tablee.cli.places import DEFAULT_DATA, DatabaseUrl, DataFolder
from tablee.cli.reports import describe

if TYPE_CHECKING:
    from tablee.community.moderation import Moderation

T = TypeVar("T")
Who = Annotated[str, typer.Argument(metavar="PLAYER", help="A player's name or id.")]

command = typer.Typer(help="See reports, ban, rename, and close tables.", no_args_is_help=True)


@command.command()
def reports(
    handled_too: Annotated[bool, typer.Option("--all", help="Show handled ones too.")] = False,
    as_json: AsJson = False,
    data: DataFolder = DEFAULT_DATA,
    database: DatabaseUrl = None,
) -> None:
    """Show the reports that nobody has handled, oldest first."""
    found = _run(data, database, lambda site: site.reports(handled_too))
    if as_json:
        # Unlike msgspec, this writes only ASCII, which every encoding has.
        print(json.dumps(msgspec.to_builtins(found), separators=(",", ":")))
    elif not found:
        print("No reports.")
    for report in () if as_json else found:
        print(describe(report))


@command.command()
def dismiss(report: str, data: DataFolder = DEFAULT_DATA, database: DatabaseUrl = None) -> None:
    """Mark a report as handled."""
    _run(data, database, lambda site: site.dismiss(report))
    print("The report is marked as handled.")


@command.command()
def ban(who: Who, data: DataFolder = DEFAULT_DATA, database: DatabaseUrl = None) -> None:
    """Shut out a player and their bots at once, and resign their games."""
    for player in _run(data, database, lambda site: site.ban(who)):
        print(f"Banned {player.name} ({player.id}).")


@command.command()
def unban(who: Who, data: DataFolder = DEFAULT_DATA, database: DatabaseUrl = None) -> None:
    """Let a banned player and their bots back in."""
    for player in _run(data, database, lambda site: site.unban(who)):
        print(f"{player.name} ({player.id}) may play again.")


@command.command()
def rename(
    who: Who, name: str, data: DataFolder = DEFAULT_DATA, database: DatabaseUrl = None
) -> None:
    """Give a player another name. An account signs in with it, and the old one rests."""
    player = _run(data, database, lambda site: site.rename(who, name))
    print(f"{player.id} is now called {player.name}.")


@command.command()
def reset_password(who: Who, data: DataFolder = DEFAULT_DATA, database: DatabaseUrl = None) -> None:
    """Sign an account out, void its password, and print a recovery code for its owner."""
    code = _run(data, database, lambda site: site.reset_password(who))
    print(f"Recovery code: {code}")
    print("With it, the player chooses a new password at /sign-in#recover.")


@command.command()
def close_table(
    table: Annotated[str, typer.Argument(help="A table's id or address.")],
    data: DataFolder = DEFAULT_DATA,
    database: DatabaseUrl = None,
) -> None:
    """Abort a waiting room or a game. Nobody wins, and no rating changes."""
    table_id = table.strip().rpartition("/t/")[2].partition("/")[0]
    _run(data, database, lambda site: site.close_table(table_id))
    print("The table is closed.")


def _run(data: Path, database: str | None, action: Callable[["Moderation"], Awaitable[T]]) -> T:
    # The server's libraries are slow to import, and the other commands have no use for them.
    from tablee.community.moderation import moderating

    async def run() -> T:
        async with moderating(data, database) as site:
            return await action(site)

    return asyncio.run(run())
