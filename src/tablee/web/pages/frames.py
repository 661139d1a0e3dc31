"""Positions worked out by the engine, for pages that step through a game."""

from itertools import pairwise
from typing import Any

import msgspec
from msgspec import Raw, Struct

from tablee.core.game import AnyGame, AnyState
from tablee.core.tutorial import Step, Tutorial
from tablee.tables.model.history import PastPositions
from tablee.web.api.changes import changes

MAX_RECAP_VIEWS = 32
# Each view lists all the moves before it, so a long game's recap has fewer views.
MAX_RECAP_MOVES = 20_000


class Frame(Struct):
    """One seat's view of a position, and what every seat held."""

    view: Any
    hands: list[Any]


class Recap(Struct):
    """The caller's own views of the latest positions, oldest first."""

    views: list[Any]


class Film(Struct):
    """Every frame of a game: the first, then what each move changed."""

    first: Frame
    changes: list[Raw]


def film(history: PastPositions, seat: int) -> Film:
    steps = pairwise(_frame(state, seat) for state in history.positions())
    first = _frame(next(history.positions()), seat)
    return Film(first, [Raw(msgspec.json.encode(changes(*step))) for step in steps])


def recap(history: PastPositions, seat: int | None, first: int) -> Recap:
    """The views from ply `first` to the last position, or as many of the latest as are allowed."""
    states = history.positions(max(first, history.last.ply + 1 - recap_length(history.last.ply)))
    return Recap([state.view(seat) for state in states])


def recap_length(moves: int) -> int:
    return max(1, min(MAX_RECAP_VIEWS, MAX_RECAP_MOVES // (moves + 1)))


def _frame(state: AnyState, seat: int) -> Frame:
    views = [state.view(each) for each in range(state.game.players)]
    return Frame(views[seat], [getattr(view, "hand", ()) for view in views])


def tutorial_steps(game: AnyGame, tutorial: Tutorial) -> list[dict[str, object]]:
    """Each step with the learner's view before its move. The last step has no move."""
    state = game.new(seed=0, shuffles=tutorial.shuffles)
    ending = [Step()] if tutorial.steps[-1].move else []
    steps: list[dict[str, object]] = []
    for step in [*tutorial.steps, *ending]:
        view = state.view(0)
        move = step.move and str(game.parse_move(step.move))
        steps.append(
            {
                "say": step.say,
                "move": move,
                "doing": move and game.describe(move),
                "look": step.look,
                "view": view.to_dict(),
                "previews": game.previews(view),
            }
        )
        if move:
            state.play(move)
    return steps
