"""The installed games, found through the `tablee.games` entry point."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from tablee.core.errors import UnknownGame
from tablee.core.game import AnyGame
from tablee.core.text import _, excerpt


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
    """The named game, with these options and the defaults for the rest."""
    return game_class(name)(**options)
