"""How games are named and pictured, in any list."""

from collections.abc import Mapping
from functools import lru_cache

from tablee.core.errors import TableeError
from tablee.core.options import Value
from tablee.core.registry import game_class, game_names
from tablee.core.text import Text, _
from tablee.web.shell.assets.files import site_files


def title_of(game: str) -> Text:
    """Falls back on the name, since a game's package may have been removed."""
    return game_class(game).title if game in game_names() else Text("{name}", {"name": game})


def cover_of(game: str) -> str:
    files, own = site_files(), f"/games/{game}/static/cover.svg"
    return files.versioned(own if own in files.bodies else "/static/img/cover.svg")


def variant_of(game: str, options: Mapping[str, Value]) -> Text | None:
    """What sets these options apart from the game's usual ones, if anything."""
    return _variant(game, tuple(options.items()))


@lru_cache(maxsize=256)
def _variant(game: str, options: tuple[tuple[str, Value], ...]) -> Text | None:
    try:
        played = game_class(game)(**dict(options))
    except TableeError:
        return None
    if not played.presets or played.preset is played.presets[0]:
        return None
    return played.preset.label if played.preset else _("House rules")
