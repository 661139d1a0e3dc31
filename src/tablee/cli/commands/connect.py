"""`tablee connect`: put a bot online."""

import asyncio
import sys
from contextlib import suppress
from typing import Annotated

import typer

from tablee.core.errors import TableeError
from tablee.core.registry import game_class, game_names
from tablee.core.text import Text


def command(
    url: Annotated[str, typer.Argument(help="The site's address.")],
    bot: Annotated[str, typer.Option(help="module:factory, or a built-in level.")],
    token: Annotated[
        str | None,
        typer.Option(envvar="TABLEE_TOKEN", help="The bot account's token; asked for if missing."),
    ] = None,
    game: Annotated[
        list[str] | None, typer.Option(help="Accept only this game. May be repeated.")
    ] = None,
    max_games: Annotated[
        int, typer.Option(min=1, help="Decline challenges while playing this many games.")
    ] = 8,
) -> None:
    """Play on a site as a bot account, accepting challenges until stopped."""
    # The network libraries are slow to import, and the other commands have no use for them.
    from tablee.cli.online_bot import OnlineBot
    from tablee.cli.remote import Remote

    games = [game_class(name).name for name in game or game_names()]
    if token is None and not sys.stdin.isatty():
        raise TableeError(Text("Put the bot account's token in TABLEE_TOKEN."))
    remote = Remote(url, token or typer.prompt("Token", hide_input=True))
    with suppress(KeyboardInterrupt):
        asyncio.run(OnlineBot(remote, bot, games, max_games).run())
