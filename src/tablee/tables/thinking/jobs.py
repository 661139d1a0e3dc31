"""The calls that a worker answers. Importing this module loads no compiler."""

import threading
import traceback
from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from tablee.ai.bots import bot, brain_of
from tablee.core.game import AnyGame
from tablee.core.options import Value
from tablee.core.registry import game_names, load
from tablee.core.view import View
from tablee.tables.thinking.child import report

if TYPE_CHECKING:
    from tablee.ai.analysis import Hint

Recipe = tuple[type[AnyGame], tuple[tuple[str, Value], ...]]


def recipe(game: AnyGame) -> Recipe:
    """What a worker needs to make the same game."""
    return type(game), tuple(game.options.items())


@lru_cache(maxsize=64)
def _game(recipe: Recipe) -> AnyGame:
    kind, options = recipe
    return kind(**dict(options))


def start_warming() -> None:
    """Compile in a thread, so that a game that is ready is served while the next compiles."""
    threading.Thread(target=_warm_every_game, daemon=True).start()


def _warm_every_game() -> None:
    for name in game_names():
        try:
            brain_of(load(name)).warm()
        except Exception:
            traceback.print_exc()
            report("warm", (name, False))
        else:
            report("warm", (name, True))


def move(recipe: Recipe, view: View, level: str, seed: int, budget: float) -> str:
    return str(bot(_game(recipe), level, seed, budget).choose(view))


def hint(recipe: Recipe, view: View) -> "Hint":
    from tablee.ai import analysis

    return analysis.hint(_game(recipe), view)


def review(record: Mapping[str, Any]) -> dict[str, Any]:
    from tablee.ai import analysis

    return analysis.review(record, progress=lambda done, total: report("progress", done / total))
