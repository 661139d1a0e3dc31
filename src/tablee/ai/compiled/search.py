"""The search: a race between moves, by determinized rollouts on common random numbers.

A *world* is one guess at the hidden cards. In each world, the network's favourite and every move
still in the race are played forward, so that luck cancels in the gap between them. The network's
own gap is a normal prior, with deviation σ, and n gaps of variance v update it:

    precision = 1/σ² + n/v        gap = (prior/σ² + Σ gaps/v) / precision

σ is wider for a move that the network dislikes, and widens again if the rollouts contradict it.
A move leaves the race once it cannot plausibly be the best, so easy decisions cost almost nothing.
A larger budget keeps more moves in the race, and makes rollouts longer.
"""

import math
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from tablee.ai.compiled.afterstates import (
    CHANCE,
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
from tablee.ai.compiled.endgame import (
    AGREED,
    COUNTING_ERROR,
    PROVED,
    ROUGH,
    UNSOLVED,
    Endgame,
    new_endgame,
    solve_moves_of,
)
from tablee.ai.compiled.kit import Kit
from tablee.ai.compiled.policy import Scope, policy_of
from tablee.ai.compiled.policy_network import correct_values_of
from tablee.ai.compiled.rollouts import roll_out_of
from tablee.ai.compiled.vectors import Blocks, copy_cells
from tablee.ai.compiler import helper, inline
from tablee.ai.rng import Words

PLAUSIBLE = 1.8
"""A move stays in the race within this many deviations of the best, at a budget of 1."""
SETTLED = 0.18
"""Or until its deviation has shrunk to this share."""
_GAP_DOUBT = 0.4
"""The network also errs by this share of the gap that it sees."""
_GUESSED_VARIANCE, _GUESS_WEIGHT = 20, 5
"""v starts as 20 σ², worth five rollouts, so that a few equal gaps don't look like certainty."""
_MOST_PRIOR_WEIGHT = 100
"""However sure the network is of a gap, that is worth no more rollouts than this."""
_CONTRADICTION = 2.3
"""Rollouts contradict the network beyond this many of their standard errors."""
_UNSEEN = 0.4
"""The share of σ that the usual rollouts cannot take away, as the network values their ends."""
_LEVEL_WEIGHT, _LEVEL_WORLDS, _LEVEL_EFFORT = 10, 48, 0.1
"""The network's value of its favourite is worth 10 rollouts, unless they contradict it. However
clear the choice, each budget checks that value by 48, or by as many as this share of it pays for.
"""
_ASKED_EFFORT = 0.25
"""The share of the effort that each move gets which a caller asks for."""
_ROUGH_DEVIATION, _ROUGH_TRUST, _ROUGH_EFFORT = 0.04, 0.5, 0.25
"""The scope after a count with open hands. Those flatter whoever chooses later, and rollouts
misplay the last cards, so where the deals disagree each has half the say.
"""
_TIE_BREAK, _POINT = 0.001, 0.005
"""Between moves that a count ties, a point of lead weighs as this much of a rollout's utility."""

# The columns of a move's statistics: the sums of its gaps in each of the `Values`, then these.
TRIALS, SQUARES, DEVIATION, PRIOR_DEVIATION = range(3, 7)


class Race(NamedTuple):
    """One search's moves, with the network's values (`priors`) and the search's own."""

    moves: Words
    twins: Words
    priors: Floats
    values: Floats
    statistics: Floats
    errors: Floats
    """For each move, the standard error of its gap to the best."""
    asked: Words
    """The moves to search however poor they look."""
    world: Words
    rollout: Words
    seen: Words
    endgame: Endgame


def new_race(kit: Kit) -> Race:
    most = kit.rules.MAX_MOVES
    moves, twins = np.zeros((2, most), np.int64)
    priors, values = np.zeros((2, most, COLUMNS))
    world, rollout, seen = np.zeros((3, kit.rules.SIZE), np.int64)
    results = values, np.zeros((most, PRIOR_DEVIATION + 1)), np.zeros(most)
    asked = np.zeros(0, np.int64)
    return Race(moves, twins, priors, *results, asked, world, rollout, seen, new_endgame(kit))


@cache
def root_priors_of(kit: Kit) -> Callable[..., tuple[int, Scope]]:
    policy = policy_of(kit)
    prepare, value_moves, scope_of = policy.prepare, policy.value_moves, policy.scope
    correct_values = correct_values_of(kit)

    @kit.inline
    def root_priors(
        net: Blocks, seen: Words, workspace: Workspace, level: Level, rng: Words
    ) -> tuple[int, Scope]:
        """Write every legal move with its first values in the workspace. Returns how many there
        are, and how to search them.
        """
        prepare(net, seen, workspace)
        count = value_moves(net, seen, workspace, level, True, rng)
        correct_values(seen, workspace, count)
        return count, scope_of(seen, workspace, best_of(workspace.values, count, UTILITY))

    return root_priors


@cache
def _trial_of(kit: Kit) -> Callable[..., Values]:
    rules, advance, roll_out = kit.rules, policy_of(kit).advance, roll_out_of(kit)

    @kit.helper
    def trial(
        net: Blocks,
        workspace: Workspace,
        race: Race,
        levels: tuple[Level, Level],
        index: int,
        turns: int,
    ) -> Values:
        """One move's rollout in the race's world."""
        seat = rules.turn(race.world)
        copy_cells(race.world, race.rollout, rules.SIZE)
        advance(race.rollout, race.moves[index], seat)
        return roll_out(net, race.rollout, race.seen, workspace, levels, seat, turns, seat)

    return trial


@cache
def search_of(kit: Kit) -> Callable[..., int]:
    root_priors, trial, solve_moves = root_priors_of(kit), _trial_of(kit), solve_moves_of(kit)
    determinize, effort_of = policy_of(kit).determinize, policy_of(kit).effort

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
        count, scope = root_priors(net, seen, workspace, level, rng)
        _enter(race, workspace, count)
        solved = solve_moves(seen, workspace, count, race.endgame, budget)
        if solved != UNSOLVED:
            _take_counts(race, count, solved)
        if solved == PROVED:
            return count
        # Noise and cost both grow with a rollout's length, so that grows slower than the budget.
        plenty = max(1.0, budget)
        stretch = plenty ** (1 / 3)
        scope = _widened(scope, stretch, solved == ROUGH)
        favourite = _set_off(race, count, scope.deviation)
        plausible = PLAUSIBLE + 0.3 * math.log(plenty)
        settled = SETTLED * scope.deviation / math.sqrt(plenty)
        for_all, for_level = int(2 * math.sqrt(plenty) - 2), _LEVEL_WORLDS * budget
        # What a game saves of the usual effort, it does not save of a larger budget.
        share = max(budget * effort_of(seen), budget - 1)
        effort = level.effort * (budget * _ROUGH_EFFORT if solved == ROUGH else share)

        workspace.valued[0] = worlds = 0
        while scope.deviation and workspace.valued[0] < effort:
            threshold = _threshold(race, count, plausible, settled)
            is_checked = workspace.valued[0] >= _LEVEL_EFFORT * budget * level.effort
            if threshold == math.inf and (worlds >= for_level or is_checked):
                break
            levels = determinize(seen, race.world, workspace, level, rng), level
            base = trial(net, workspace, race, levels, favourite, scope.turns)
            _count_favourite(race, favourite, base, scope)
            for index in range(count):
                is_due = worlds < for_all and race.statistics[index, DEVIATION] > 0
                if is_due or _is_in_race(race, index, threshold, plausible, settled):
                    found = trial(net, workspace, race, levels, index, scope.turns)
                    _update(race, index, favourite, found, base, scope)
            worlds += 1
            workspace.valued[0] += 1  # Rollouts that end at once value nothing.

        # These come last, and each on the same worlds, so that they change no other move's values.
        start, best = rng[0], race.twins[chosen(race.values, count)]
        for index in range(count):
            if index == best or not _is_asked(race, index, count):
                continue
            workspace.valued[0], rng[0] = 0, start
            while workspace.valued[0] < _ASKED_EFFORT * budget * level.effort:
                if race.statistics[index, DEVIATION] <= settled:
                    break
                levels = determinize(seen, race.world, workspace, level, rng), level
                base = trial(net, workspace, race, levels, favourite, scope.turns)
                found = trial(net, workspace, race, levels, index, scope.turns)
                _update(race, index, favourite, found, base, scope)
                workspace.valued[0] += 1
        _conclude(race, count, favourite, solved == ROUGH)
        _write_errors(race, count, _UNSEEN / stretch, solved == ROUGH)
        return count

    return search


@inline
def _enter(race: Race, workspace: Workspace, count: int) -> None:
    """Start from the network's values. A move with an earlier twin need not be searched."""
    for index in range(count):
        twin = workspace.twins[index]
        is_equal = workspace.values[twin, UTILITY] == workspace.values[index, UTILITY]
        race.moves[index], race.twins[index] = workspace.moves[index], twin if is_equal else index
        race.errors[index] = 0
        for column in range(COLUMNS):
            race.priors[index, column] = race.values[index, column] = workspace.values[
                index, column
            ]
        for column in range(PRIOR_DEVIATION + 1):
            race.statistics[index, column] = 0


@inline
def _take_counts(race: Race, count: int, solved: int) -> None:
    """Put the solver's values in the place of the network's."""
    for index in range(count):
        counted, prior, values = race.endgame.counts[index], race.priors[index], race.values[index]
        if solved == PROVED:
            # Among equals, take the larger lead, then the end of the game. After those, the
            # network's choice leaves a fallible rival the most to get wrong.
            values[LEAD] = prior[LEAD] if math.isnan(counted[LEAD]) else counted[LEAD]
            liking = prior[EXACT] + prior[UTILITY] + 10 * values[LEAD]
            values[SCORE] = values[UTILITY] = counted[UTILITY] + _TIE_BREAK**2 * liking
            values[CHANCE], values[EXACT] = counted[CHANCE], counted[AGREED]
        elif not prior[EXACT]:
            values[UTILITY] = prior[UTILITY] = prior[UTILITY] + counted[CHANCE] - prior[CHANCE]
            values[CHANCE] = prior[CHANCE] = counted[CHANCE]


@inline
def _widened(scope: Scope, stretch: float, is_rough: bool) -> Scope:
    """The longer the rollouts, the less they lean on the network, and the more they are trusted."""
    turns = round(scope.turns * stretch)
    if is_rough:
        return Scope(_ROUGH_DEVIATION, _ROUGH_TRUST, turns)
    return Scope(scope.deviation, 1 - (1 - scope.trust) / stretch, turns)


@inline
def _set_off(race: Race, count: int, deviation: float) -> int:
    """Give each move its σ, and return the favourite."""
    favourite = best_of(race.priors, count, UTILITY)
    for index in range(count):
        gap = race.priors[favourite, UTILITY] - race.priors[index, UTILITY]
        is_open = index != favourite and race.twins[index] == index
        race.statistics[index, PRIOR_DEVIATION] = math.hypot(deviation, _GAP_DOUBT * gap)
        race.statistics[index, DEVIATION] = race.statistics[index, PRIOR_DEVIATION] * is_open
    return favourite


@inline
def _is_asked(race: Race, index: int, count: int) -> bool:
    """Whether a caller asked for this move, or for a twin of it."""
    for move in race.asked:
        for other in range(count):
            if race.moves[other] == move and race.twins[other] == index:
                return True
    return False


@inline
def _is_in_race(race: Race, index: int, threshold: float, plausible: float, settled: float) -> bool:
    utility, deviation = race.values[index, UTILITY], race.statistics[index, DEVIATION]
    return bool(deviation > settled and utility + plausible * deviation > threshold)


@inline
def _threshold(race: Race, count: int, plausible: float, settled: float) -> float:
    """The utility to beat, or infinity once the best move is clear or nothing is left to learn."""
    values, statistics = race.values, race.statistics
    best = best_of(values, count, UTILITY)
    threshold, is_close, is_open = float(values[best, UTILITY]), False, False
    for index in range(count):
        reach = plausible * max(statistics[index, DEVIATION], statistics[best, DEVIATION])
        is_rival = index != best and race.twins[index] == index
        is_close |= is_rival and values[index, UTILITY] + reach > threshold
        is_open |= _is_in_race(race, index, threshold, plausible, settled)
    return threshold if is_close and is_open else math.inf


@inline
def _count_favourite(race: Race, favourite: int, found: Values, scope: Scope) -> None:
    """The favourite has no gap, so it sums its own surprises instead."""
    sums = race.statistics[favourite]
    sums[TRIALS] += 1
    for column in range(len(found)):
        surprise = scope.trust * (found[column] - race.priors[favourite, column])
        sums[column] += surprise
        sums[SQUARES] += surprise * surprise * (column == CHANCE)


@inline
def _missed(total: float, squares: float, trials: float) -> float:
    """The square of the network's error, as far as rollouts with these surprises have shown it.

    Their scatter is taken about the network's value and not about their own mean, or one lucky
    rollout, which has none, would be proof.
    """
    return (total * total - _CONTRADICTION**2 * squares) / max(trials * trials, 1.0)


@inline
def _level_weight(sums: Floats) -> float:
    """How many rollouts the network's value of its favourite is worth, once they have had a say."""
    variance = sums[SQUARES] / max(sums[TRIALS], 1.0) + 1e-12
    missed = _missed(sums[CHANCE], sums[SQUARES], sums[TRIALS])
    return float(variance / max(missed, variance / _LEVEL_WEIGHT))


@helper
def _update(
    race: Race, index: int, favourite: int, found: Values, base: Values, scope: Scope
) -> None:
    """Count one rollout, by its gap to the favourite's in the same world."""
    sums, prior, baseline = race.statistics[index], race.priors[index], race.priors[favourite]
    sums[TRIALS] += 1
    for column in range(len(found)):
        # As a difference from the prior gap, the prior's term in the equation is 0.
        surprise = scope.trust * (found[column] - base[column] - prior[column] + baseline[column])
        sums[column] += surprise
        sums[SQUARES] += surprise * surprise * (column == UTILITY)
    trials, prior_variance = sums[TRIALS], sums[PRIOR_DEVIATION] ** 2
    guess = _GUESS_WEIGHT * _GUESSED_VARIANCE * prior_variance
    weight = trials + _GUESS_WEIGHT
    variance = (sums[SQUARES] - sums[UTILITY] ** 2 / weight + guess) / weight
    prior_variance = max(prior_variance, variance / _MOST_PRIOR_WEIGHT)
    prior_variance = max(prior_variance, _missed(sums[UTILITY], sums[SQUARES], trials))
    precision = 1 / prior_variance + trials / variance
    for column in range(len(found)):
        race.values[index, column] = prior[column] + sums[column] / variance / precision
    sums[DEVIATION] = 1 / math.sqrt(precision)


@inline
def _conclude(race: Race, count: int, favourite: int, is_rough: bool) -> None:
    """So far the favourite has kept its prior. Its own rollouts move all the values together."""
    sums, first = race.statistics[favourite], race.priors[favourite, CHANCE]
    for index in range(count):
        values, prior, own = race.values[index], race.priors[index], race.statistics[index]
        # A guess near 0 or 1 has less room to follow than the favourite had.
        room = min(1.0, (prior[CHANCE] * (1 - prior[CHANCE]) + 1e-9) / (first * (1 - first) + 1e-9))
        follows = 1 - (1 - room) * _GUESSED_VARIANCE / (_GUESSED_VARIANCE + own[TRIALS])
        for column in range(LEAD + 1):
            if prior[EXACT]:
                values[column] = prior[column]
            elif race.twins[index] < index:
                values[column] = race.values[race.twins[index], column]
            else:
                shift = sums[column] / (sums[TRIALS] + _level_weight(sums))
                values[column] += shift * (follows if column == CHANCE else 1.0)
    for index in range(count * is_rough):
        # Rollouts, which don't see the other hand, only choose between moves that the count ties.
        values, counted = race.values[index], race.endgame.counts[index]
        mixed = min(max(values[CHANCE], counted[CHANCE] / 2), (1 + counted[CHANCE]) / 2)
        if not values[EXACT]:  # A move that ends the game needs no count, least of all a sample.
            values[CHANCE] = counted[CHANCE] if counted[AGREED] else mixed
        values[LEAD] = values[LEAD] if math.isnan(counted[LEAD]) else counted[LEAD]
        values[UTILITY] = values[CHANCE] + _TIE_BREAK * (values[UTILITY] + _POINT * values[LEAD])


@inline
def _write_errors(race: Race, count: int, unseen: float, is_rough: bool) -> None:
    best, counts = race.twins[chosen(race.values, count)], race.endgame.counts
    for index in range(count):
        twin = race.twins[index]
        one, other = race.statistics[twin], race.statistics[best]
        variance = (unseen * max(one[PRIOR_DEVIATION], other[PRIOR_DEVIATION])) ** 2
        variance += one[DEVIATION] ** 2 + other[DEVIATION] ** 2
        if is_rough:
            variance *= not (counts[twin, AGREED] and counts[best, AGREED])
            variance += counts[twin, COUNTING_ERROR] ** 2 + counts[best, COUNTING_ERROR] ** 2
        is_known = twin == best or (race.values[twin, EXACT] and race.values[best, EXACT])
        race.errors[index] = 0.0 if is_known else math.sqrt(variance)


@inline
def chosen(values: Floats, count: int) -> int:
    """The index of the expert's move."""
    win = sure_win(values, count)
    return win if win >= 0 else best_of(values, count, UTILITY)


@inline
def sure_win(values: Floats, count: int) -> int:
    """The best move that wins the game outright, or -1. No level puts that off for more points."""
    best = -1
    for index in range(count):
        wins = values[index, EXACT] != 0 and values[index, CHANCE] > 1 - 1e-6
        if wins and (best < 0 or values[index, SCORE] > values[best, SCORE]):
            best = index
    return best
