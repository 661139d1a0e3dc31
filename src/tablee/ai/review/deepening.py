"""Looking deeper: playouts that go on from an evaluation, a slice at a time.

The caller keeps the tally between slices, so that it may stop at any time, and ask any worker.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from msgspec import Meta, Struct

from tablee.ai.bots.brain import MoveValue, doubted
from tablee.ai.bots.loading import brain_of
from tablee.ai.review.confirmation import UNSEEN_SCATTER, is_counted
from tablee.core.game import AnyGame
from tablee.core.view import View

SLICE = 3.0
"""In full searches: short enough that a bot's move never waits long behind it."""
FEWEST_DEALS, MOST_DEALS = 8, 250
FIRST_DEAL = 2_000_000
Sum = Annotated[float, Meta(ge=-1e9, le=1e9)]


class Sums(Struct):
    """Over the deals so far, of a move's gaps to the first move."""

    chance: Sum = 0.0
    squares: Sum = 0.0
    lead: Sum = 0.0


class Tally(Struct):
    deals: Annotated[int, Meta(ge=0, le=1_000_000)] = 0
    moves: dict[str, Sums] = {}


def deepen(game: AnyGame, view: View, values: Sequence[MoveValue], tally: Tally) -> Tally:
    """One more slice, for the moves of an evaluation whose gap to its first is not solved."""
    brain, moves = brain_of(game), [value.move for value in values[1:] if not is_counted(value)]
    deals = round(SLICE / brain.playout_cost(view) / (1 + len(moves)))
    deals = min(max(deals, FEWEST_DEALS), MOST_DEALS)
    played = brain.play_out_moves(view, [values[0].move, *moves], FIRST_DEAL + tally.deals, deals)
    chances, leads = (rows[:, 1:] - rows[:, :1] for rows in played)
    sums = {}
    for move, gaps, points in zip(moves, chances.T, leads.T, strict=True):
        before = tally.moves.get(move, Sums())
        sums[move] = Sums(
            before.chance + float(gaps.sum()),
            before.squares + float(gaps @ gaps),
            before.lead + float(points.sum()),
        )
    return Tally(tally.deals + deals, sums)


def deepened(values: Sequence[MoveValue], tally: Tally) -> list[MoveValue]:
    """The evaluation with each gap weighed against the playouts' by their errors, best first.

    The first move keeps its chance: the evaluation reads the other hand, and playouts do not.
    """
    first, *others = values
    best, *rest = sorted(
        [first, *(_with_sums(first, value, tally) for value in others)],
        key=lambda value: -value.chance,
    )
    # Each error is of the gap to the first move, so a new first hands its own to the old one.
    rest = [replace(value, error=value.error or best.error) for value in rest]
    return [replace(best, error=0.0), *rest]


def _with_sums(first: MoveValue, value: MoveValue, tally: Tally) -> MoveValue:
    if (sums := tally.moves.get(value.move)) is None or tally.deals < 2 or is_counted(value):
        return value
    deals, mean = tally.deals, sums.chance / tally.deals
    variance = (max(0.0, sums.squares - deals * mean**2) + UNSEEN_SCATTER) / (deals - 1) / deals
    trust = value.error**2 / (value.error**2 + variance)
    chance = value.chance + trust * (first.chance + mean - value.chance)
    lead = value.lead + trust * (first.lead + sums.lead / deals - value.lead)
    chance = value.chance if value.exact else round(doubted(chance), 4)
    error = max(round(math.sqrt(trust * variance), 4), 1e-4)
    return MoveValue(value.move, chance, round(lead, 2), error, value.exact)
