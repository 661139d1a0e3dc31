"""`tablee connect`: put a bot online."""

import asyncio
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated

import typer

from tablee.ai.bots.command_bot import MOVE_SECONDS, end_bots_on_signals
from tablee.cli.inputs import MoveSeconds, split_setting
from tablee.core.errors import TableeError
from tablee.core.options import Value, find_option
from tablee.core.registry import game_class, game_names
from tablee.core.text import Text


def command(
    url: Annotated[str, typer.Argument(help="The site's address.")],
    bot: Annotated[str, typer.Option(help="A level, module:factory or cmd:COMMAND.")],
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
    option: Annotated[
        list[str] | None,
        typer.Option("--option", "-o", help="Accept only NAME=VALUE. May be repeated."),
    ] = None,
    move_seconds: MoveSeconds = MOVE_SECONDS,
) -> None:
    """Play on a site as a bot account, accepting challenges until stopped."""
    # The network libraries are slow to import, and the other commands have no use for them.
    from tablee.cli.online_bot import OnlineBot
    from tablee.cli.remote import Remote

    games = [game_class(name).name for name in game or game_names()]
    accepted = accepted_options(games, option or [])
    if token is None and not sys.stdin.isatty():
        raise TableeError(Text("Put the bot account's token in TABLEE_TOKEN."))
    remote = Remote(url, token or typer.prompt("Token", hide_input=True))
    end_bots_on_signals()
    with suppress(KeyboardInterrupt):
        asyncio.run(OnlineBot(remote, bot, games, max_games, accepted, move_seconds).run())


def accepted_options(games: Sequence[str], settings: Sequence[str]) -> dict[str, list[Value]]:
    """The accepted values of each option that `settings` names."""
    declared = [option for name in games for option in game_class(name).declared_options]
    accepted: dict[str, list[Value]] = {}
    for key, value in map(split_setting, settings):
        option = find_option(declared, key)
        accepted.setdefault(option.name, []).append(option.parse(value))
    return accepted
