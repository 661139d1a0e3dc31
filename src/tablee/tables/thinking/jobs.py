"""The calls that a worker answers. Importing this module loads no compiler."""

import sys
import threading
import traceback
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from tablee.ai.bots.loading import bot, brain_of
from tablee.ai.review import analysis, hints, puzzles
from tablee.ai.review.judging import Decision
from tablee.core.errors import TableeError
from tablee.core.game import AnyGame
from tablee.core.options import Value
from tablee.core.view import View
from tablee.tables.thinking.child import report

Recipe = tuple[type[AnyGame], tuple[tuple[str, Value], ...], int]


def recipe(game: AnyGame) -> Recipe:
    """What a worker needs to make the same game."""
    return type(game), tuple(game.options.items()), game.rules_version


@lru_cache(maxsize=64)
def _game(recipe: Recipe) -> AnyGame:
    kind, options, rules_version = recipe
    return kind.from_options(dict(options), rules_version)


def start_warming(games: Sequence[type[AnyGame]]) -> None:
    """Compile in a thread, so that a game that is ready is served while the next compiles."""
    threading.Thread(target=_warm, args=(games,), daemon=True).start()


def _warm(games: Sequence[type[AnyGame]]) -> None:
    for kind in games:
        try:
            brain_of(kind()).warm()
        except Exception as error:
            cause = error if isinstance(error, TableeError) else traceback.format_exc()
            print(f"The bots of {kind.name} cannot start: {cause}", file=sys.stderr)
            report("warm", (kind.name, False))
        else:
            report("warm", (kind.name, True))


def move(recipe: Recipe, view: View, level: str, seed: int, budget: float) -> str:
    return str(bot(_game(recipe), level, seed, budget).choose(view))


def hint(recipe: Recipe, view: View) -> hints.Hint:
    return hints.hint(_game(recipe), view)


def review(record: Mapping[str, Any]) -> analysis.Review:
    known: list[Decision] = []

    def settled(decisions: list[Decision]) -> None:
        if (slips := [each for each in decisions if each["kind"]]) != known:
            known[:] = slips
            report("slips", slips)

    return analysis.review(
        record, lambda done, total: report("progress", done / total), settled=settled
    )


def find_puzzle(kind: type[AnyGame], seeds: range) -> puzzles.Puzzle | None:
    return next(filter(None, (puzzles.find(kind, seed) for seed in seeds)), None)
