"""What several commands read: a file, and a game with its options."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from tablee.core.errors import TableeError
from tablee.core.game import AnyGame
from tablee.core.options import find_option
from tablee.core.records import MAX_RECORD_BYTES
from tablee.core.registry import game_class
from tablee.core.text import Text, excerpt

RecordFile = Annotated[
    str, typer.Argument(metavar="FILE", help="A game record; - for standard input.")
]
MoveSeconds = Annotated[
    float, typer.Option(min=0.001, max=86_400, help="The time that a cmd: bot has for a move.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def read_input(name: str) -> bytes:
    """The bytes of a file, or of standard input for `-`."""
    if name == "-":
        data = sys.stdin.buffer.read(MAX_RECORD_BYTES + 1)
    else:
        with Path(name).open("rb") as file:
            data = file.read(MAX_RECORD_BYTES + 1)
    if len(data) > MAX_RECORD_BYTES:
        raise TableeError(Text(f"The file is larger than {MAX_RECORD_BYTES // 1_000_000} MB."))
    return data


def load_game(
    name: str, settings: Sequence[str], players: int | None = None, *, duplicate: bool = False
) -> AnyGame:
    """The game with options typed as `NAME=VALUE`. For `duplicate` play, it has other defaults."""
    kind = game_class(name)
    options = dict(kind.duplicate_options) if duplicate else {}
    for key, value in map(split_setting, settings):
        option = find_option(kind.declared_options, key)
        options[option.name] = option.parse(value)
    return kind(**options) if players is None else kind.for_players(players, options)


def split_setting(setting: str) -> tuple[str, str]:
    key, equals, value = setting.partition("=")
    if not equals:
        raise TableeError(
            Text("Write an option as NAME=VALUE, not “{given}”.", {"given": excerpt(setting)})
        )
    return key.strip().replace("-", "_"), value
