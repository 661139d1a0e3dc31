"""The installed games, found through the `tablee.games` entry point."""

import time
from collections.abc import Mapping
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from tablee.core.errors import UnknownGame
from tablee.core.game import AnyGame
from tablee.core.text import _, excerpt

IMPORTED_AT = time.time()
"""Games are imported after this, so a source file that is older matches its loaded module."""


@cache
def _entries() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group="tablee.games")}


@cache
def _load_class(name: str) -> type[AnyGame]:
    found: type[AnyGame] = _entries()[name].load()
    return found


def game_names() -> list[str]:
    return sorted(_entries())


def game_class(name: str) -> type[AnyGame]:
    if name not in game_names():
        raise UnknownGame(
            _(
                "There is no game called “{name}”. Choose from: {choices}.",
                name=excerpt(name),
                choices=", ".join(game_names()),
            )
        )
    return _load_class(name)


def load(name: str, /, **options: object) -> AnyGame:
    """The named game, with these options and the defaults for the rest.

    `rules_version=1` asks for that version of the rules, where the default is the newest.
    """
    return make_game(game_class(name), options)


def make_game(kind: type[AnyGame], settings: Mapping[str, object]) -> AnyGame:
    """The game for a mix of options and, perhaps, a `rules_version`."""
    options = dict(settings)
    # A game may have an option of its own by that name.
    is_option = any(option.name == "rules_version" for option in kind.declared_options)
    return kind.from_options(options, None if is_option else options.pop("rules_version", None))
