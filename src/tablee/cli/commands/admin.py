"""`tablee admin`: moderation. It works whether or not the site is running."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import msgspec
import typer

from tablee.cli.admin_output import describe, describe_act
from tablee.cli.database_flags import DEFAULT_DATA, DatabaseUrl, DataFolder
from tablee.cli.inputs import AsJson

if TYPE_CHECKING:
    from tablee.community.moderation.operator_actions import OperatorActions

T = TypeVar("T")
Who = Annotated[str, typer.Argument(metavar="PLAYER", help="A player's name or id.")]

command = typer.Typer(
    help="Name moderators, see reports, ban, rename, and close tables.", no_args_is_help=True
)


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
def dismiss(
    report: Annotated[str, typer.Argument(help="A report's id.")],
    data: DataFolder = DEFAULT_DATA,
    database: DatabaseUrl = None,
) -> None:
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
    """Give a player another name. They are told, and the old one is blocked for a while."""
    player = _run(data, database, lambda site: site.rename(who, name))
    print(f"{player.id} is now called {player.name}.")


@command.command()
def reset_password(who: Who, data: DataFolder = DEFAULT_DATA, database: DatabaseUrl = None) -> None:
    """Sign an account out, void its password, and print a recovery code for its owner."""
    code = _run(data, database, lambda site: site.reset_password(who))
    print(f"Recovery code: {code}")
    print("With it, the player chooses a new password at /sign-in#recover.")


@command.command()
def transfer(who: Who, data: DataFolder = DEFAULT_DATA, database: DatabaseUrl = None) -> None:
    """Print a one-time code that gives a guest their games back, in any browser."""
    code = _run(data, database, lambda site: site.offer_transfer(who))
    print(f"Transfer code: {code}")
    print(f"It works once, within a day, at /sign-in#code={code}")


@command.command()
def close_table(
    table: Annotated[str, typer.Argument(help="A table's id or address.")],
    data: DataFolder = DEFAULT_DATA,
    database: DatabaseUrl = None,
) -> None:
    """Abort a waiting room or a game. Nobody wins, and no rating changes."""
    _run(data, database, lambda site: site.close_table(table))
    print("The table is closed.")


@command.command()
def cancel_tournament(
    tournament: Annotated[str, typer.Argument(help="A tournament's id or address.")],
    data: DataFolder = DEFAULT_DATA,
    database: DatabaseUrl = None,
) -> None:
    """End a tournament with no winner."""
    _run(data, database, lambda site: site.cancel_tournament(tournament))
    print("The tournament is cancelled.")


@command.command()
def promote(who: Who, data: DataFolder = DEFAULT_DATA, database: DatabaseUrl = None) -> None:
    """Make an account a moderator, who can do most of this in the browser."""
    player = _run(data, database, lambda site: site.set_moderator(who, True))
    print(f"{player.name} is a moderator, and has the pages at /moderation.")


@command.command()
def demote(who: Who, data: DataFolder = DEFAULT_DATA, database: DatabaseUrl = None) -> None:
    """Make a moderator an ordinary account again."""
    player = _run(data, database, lambda site: site.set_moderator(who, False))
    print(f"{player.name} is not a moderator.")


@command.command()
def invite(
    uses: Annotated[int, typer.Option(min=1, max=1000, help="Accounts that it can make.")] = 1,
    days: Annotated[int, typer.Option(min=1, max=365, help="Days that it lasts.")] = 14,
    data: DataFolder = DEFAULT_DATA,
    database: DatabaseUrl = None,
) -> None:
    """Print a new code for a site that runs with --registration invitation."""
    from tablee.community.people.invitations import InvitationTerms

    terms = InvitationTerms(uses=uses, days=days)
    _invitation, code = _run(data, database, lambda site: site.invite(terms))
    print(f"Invitation code: {code}")


@command.command()
def log(
    page: Annotated[int, typer.Option(min=1, max=100_000, help="Older ones, 50 at a time.")] = 1,
    data: DataFolder = DEFAULT_DATA,
    database: DatabaseUrl = None,
) -> None:
    """Show what moderators and this command have done, newest first."""
    acts = _run(data, database, lambda site: site.log(page))
    print("\n".join(map(describe_act, acts)) or "Nothing has been done.")


def _run(
    data: Path, database: str | None, action: Callable[["OperatorActions"], Awaitable[T]]
) -> T:
    # The server's libraries are slow to import, and the other commands have no use for them.
    from tablee.cli.admin_site import run_action

    return asyncio.run(run_action(data, database, action))
