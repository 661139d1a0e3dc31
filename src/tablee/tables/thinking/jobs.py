"""The calls that a worker answers. Importing this module loads no compiler."""

import sys
import threading
import traceback
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from tablee.ai.bots.brain import MoveValue
from tablee.ai.bots.loading import bot, brain_of
from tablee.ai.review import analysis, deepening, evaluation, hints, puzzles, reasons, tries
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


def why_best(recipe: Recipe, view: View, values: Sequence[MoveValue]) -> hints.Hint:
    return hints.why_best(_game(recipe), view, values)


def evaluate(recipe: Recipe, view: View, budget: float, moves: Sequence[str]) -> list[MoveValue]:
    return evaluation.evaluate(_game(recipe), view, budget, moves)


def why(recipe: Recipe, view: View, better: str, worse: str) -> reasons.Explanation | None:
    return reasons.why(_game(recipe), view, better, worse)


def deepen(
    recipe: Recipe, view: View, values: Sequence[MoveValue], tally: deepening.Tally
) -> deepening.Tally:
    return deepening.deepen(_game(recipe), view, values, tally)


def contrast(
    recipe: Recipe, view: View, values: Sequence[MoveValue], better: MoveValue, worse: str | None
) -> tries.Contrast:
    return tries.contrast(_game(recipe), view, values, better, worse)


def review(record: Mapping[str, Any], first_ply: int) -> analysis.Review:
    known: list[Decision] = []

    def settled(decisions: list[Decision]) -> None:
        if (slips := [each for each in decisions if each["kind"]]) != known:
            known[:] = slips
            report("slips", slips)

    def progress(done: int, total: int) -> None:
        report("progress", done / total)

    return analysis.review(record, progress, settled=settled, first_ply=first_ply)


def find_puzzle(kind: type[AnyGame], seeds: range) -> puzzles.Puzzle | None:
    return next(filter(None, (puzzles.find(kind, seed) for seed in seeds)), None)
