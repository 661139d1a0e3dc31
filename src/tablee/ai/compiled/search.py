"""The search: a race between moves, by determinized rollouts on common random numbers.

A *world* is one guess at the hidden cards. In each world, the network's favourite and every move
still in the race are played forward, so that luck cancels in the gap between them. The network's
own gap is a normal prior, with deviation σ, and n gaps of variance v update it:

    precision = 1/σ² + n/v        gap = (prior/σ² + Σ gaps/v) / precision

A move leaves the race once it cannot plausibly be the best, so easy decisions cost almost nothing.
"""

import math
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from tablee.ai.compiled.afterstates import (
    COLUMNS,
    EXACT,
    LEAD,
    SCORE,
    UTILITY,
    Floats,
    Level,
    Values,
    Workspace,
    best_of,
)
from tablee.ai.compiled.endgame import FAR, UNSOLVED, Endgame, new_endgame, solve_of
from tablee.ai.compiled.kit import Kit
from tablee.ai.compiled.policy import Scope, policy_of
from tablee.ai.compiled.rollouts import roll_out_of
from tablee.ai.compiled.vectors import Blocks, copy_cells
from tablee.ai.compiler import helper, inline
from tablee.ai.rng import Words

PLAUSIBLE = 1.8
"""A move stays in the race within this many deviations of the best."""
SETTLED = 0.18
"""Or until its deviation has shrunk to this share, at a budget of 1."""
_GUESSED_VARIANCE, _GUESS_WEIGHT = 20, 5
"""v starts as 20 σ², worth five rollouts, so that a few equal gaps don't look like certainty."""
_PRIOR_WEIGHT = 10
"""The network's value of its favourite is worth this many rollouts."""
_TIE_BREAK = 1e-6

# The columns of a move's statistics: the sums of its gaps in each of the `Values`, then these.
TRIALS, SQUARES, DEVIATION = range(3, 6)


class Race(NamedTuple):
    """One search's moves, with the network's values (`priors`) and the search's own."""

    moves: Words
    twins: Words
    priors: Floats
    values: Floats
    statistics: Floats
    world: Words
    rollout: Words
    seen: Words
    endgame: Endgame


def new_race(kit: Kit) -> Race:
    most = kit.rules.MAX_MOVES
    moves, twins = np.zeros((2, most), np.int64)
    priors, values = np.zeros((2, most, COLUMNS))
    world, rollout, seen = np.zeros((3, kit.rules.SIZE), np.int64)
    statistics = np.zeros((most, DEVIATION + 1))
    return Race(moves, twins, priors, values, statistics, world, rollout, seen, new_endgame(kit))


@cache
def solving_of(kit: Kit) -> Callable[[Words, Race, int], bool]:
    rules, codec, solve = kit.rules, kit.codec, solve_of(kit)
    is_solvable = policy_of(kit).is_solvable

    def never(_seen: Words, _race: Race, _count: int) -> bool:
        return False

    if is_solvable is None:
        return kit.inline(never)

    @kit.inline
    def solve_moves(seen: Words, race: Race, count: int) -> bool:
        """Give each move its exact values, if that can be done."""
        if not is_solvable(seen):
            return False
        codec.determinize(seen, race.world, race.seen)
        race.endgame.stamp[0] += 1
        lead = rules.score_of(seen, 0) - rules.score_of(seen, 1)
        for index in range(count):
            lead = solve(race.world, race.moves[index], race.endgame, lead)
            if lead == UNSOLVED:
                for solved in range(index):
                    for column in range(COLUMNS):
                        race.values[solved, column] = race.priors[solved, column]
                return False
            for column in range(COLUMNS):
                race.values[index, column] = race.endgame.outcomes[FAR + lead, column]
            # Among equals, the network's choice leaves a fallible rival the most to get wrong.
            race.values[index, UTILITY] += _TIE_BREAK * race.priors[index, UTILITY]
            race.values[index, SCORE] = race.values[index, UTILITY]
        return True

    return solve_moves


@cache
def search_of(kit: Kit) -> Callable[..., int]:
    rules, policy, roll_out = kit.rules, policy_of(kit), roll_out_of(kit)
    prepare, value_moves, scope_of = policy.prepare, policy.value_moves, policy.scope
    determinize, advance, solve_moves = policy.determinize, policy.advance, solving_of(kit)

    @kit.helper
    def search(
        net: Blocks,
        seen: Words,
        workspace: Workspace,
        race: Race,
        level: Level,
        budget: float,
        rng: Words,
    ) -> int:
        """Write every legal move and its values in the race, and return how many there are."""
        prepare(net, seen, workspace)
        seat = rules.turn(seen)
        count: int = value_moves(net, seen, workspace, level, True, rng)
        favourite = best_of(workspace.values, count, UTILITY)
        scope = scope_of(seen, workspace, favourite)
        _enter(race, workspace, count, favourite, scope.deviation)
        if solve_moves(seen, race, count):
            return count
        settled = SETTLED * scope.deviation / math.sqrt(max(1.0, budget))
        workspace.valued[0] = 0
        while workspace.valued[0] < budget * level.effort:
            threshold = _threshold(race, count, settled)
            if threshold == math.inf:
                break
            levels = determinize(seen, race.world, workspace, level, rng), level
            base = (0.0, 0.0, 0.0)
            for step in range(count):
                index = (favourite + step) % count
                if step and not _is_in_race(race, index, threshold, settled):
                    continue
                copy_cells(race.world, race.rollout, rules.SIZE)
                advance(race.rollout, race.moves[index], seat)
                found = roll_out(
                    net, race.rollout, race.seen, workspace, levels, seat, scope.turns, seat
                )
                base = base if step else found
                _update(race, index, favourite, found, base, scope)
        _conclude(race, count, favourite)
        return count

    return search


@inline
def _enter(race: Race, workspace: Workspace, count: int, favourite: int, deviation: float) -> None:
    """Start from the network's values. A move with an earlier twin need not be searched."""
    for index in range(count):
        twin = workspace.twins[index]
        is_equal = workspace.values[twin, UTILITY] == workspace.values[index, UTILITY]
        race.moves[index], race.twins[index] = workspace.moves[index], twin if is_equal else index
        for column in range(COLUMNS):
            race.priors[index, column] = workspace.values[index, column]
            race.values[index, column] = workspace.values[index, column]
        for column in range(DEVIATION):
            race.statistics[index, column] = 0
        is_open = index != favourite and race.twins[index] == index
        race.statistics[index, DEVIATION] = deviation * is_open


@inline
def _is_in_race(race: Race, index: int, threshold: float, settled: float) -> bool:
    utility, deviation = race.values[index, UTILITY], race.statistics[index, DEVIATION]
    return bool(deviation > settled and utility + PLAUSIBLE * deviation > threshold)


@inline
def _threshold(race: Race, count: int, settled: float) -> float:
    """The utility to beat, or infinity once the best move is clear or nothing is left to learn."""
    values, statistics = race.values, race.statistics
    best = best_of(values, count, UTILITY)
    threshold, is_close, is_open = float(values[best, UTILITY]), False, False
    for index in range(count):
        reach = PLAUSIBLE * max(statistics[index, DEVIATION], statistics[best, DEVIATION])
        is_close |= index != best and values[index, UTILITY] + reach > threshold
        is_open |= _is_in_race(race, index, threshold, settled)
    return threshold if is_close and is_open else math.inf


@helper
def _update(
    race: Race, index: int, favourite: int, found: Values, base: Values, scope: Scope
) -> None:
    """Count one rollout. The favourite has no gap, so it sums its own surprises instead."""
    sums, prior, baseline = race.statistics[index], race.priors[index], race.priors[favourite]
    sums[TRIALS] += 1
    if index == favourite:
        for column in range(len(found)):
            sums[column] += found[column] - baseline[column]
        return
    for column in range(len(found)):
        # As a difference from the prior gap, the prior's term in the equation is 0.
        surprise = scope.trust * (found[column] - base[column] - prior[column] + baseline[column])
        sums[column] += surprise
        sums[SQUARES] += surprise * surprise * (column == UTILITY)
    trials, prior_variance = sums[TRIALS], scope.deviation * scope.deviation
    scatter = sums[SQUARES] - sums[UTILITY] * sums[UTILITY] / trials
    guess = _GUESS_WEIGHT * _GUESSED_VARIANCE * prior_variance
    variance = (scatter + guess) / (trials + _GUESS_WEIGHT)
    precision = 1 / prior_variance + trials / variance
    for column in range(len(found)):
        race.values[index, column] = prior[column] + sums[column] / variance / precision
    sums[DEVIATION] = 1 / math.sqrt(precision)


@inline
def _conclude(race: Race, count: int, favourite: int) -> None:
    """So far the favourite has kept its prior. Its own rollouts move all the values together."""
    sums = race.statistics[favourite]
    for index in range(count):
        for column in range(LEAD + 1):
            if race.priors[index, EXACT]:
                race.values[index, column] = race.priors[index, column]
            elif race.twins[index] < index:
                race.values[index, column] = race.values[race.twins[index], column]
            else:
                race.values[index, column] += sums[column] / (sums[TRIALS] + _PRIOR_WEIGHT)
