"""The expert's search: play the close moves forward on the same guesses at the hidden cards.

The network's value of a move is a prior. Each guess adds evidence on how the move compares with
the network's favourite, and a move is dropped once it cannot plausibly be the best. So obvious
decisions cost almost nothing, and the budget goes to the hard ones.
"""

import math
from typing import NamedTuple

import numpy as np

from tablee.ai.compiler import helper, inline, kernel
from tablee.ai.rng import Words, bits
from tablee.games.lost_cities.ai.beliefs import Floats, deal_hidden, list_hidden
from tablee.games.lost_cities.ai.kernel import (
    DECK_SIZE,
    MAX_MOVES,
    RNG,
    SIZE,
    copy_state,
    ends_round,
)
from tablee.games.lost_cities.ai.lines import ENDGAME, Terms, first_impression, play_line, worth
from tablee.games.lost_cities.ai.network import Desk, Desks
from tablee.games.lost_cities.ai.valuation import greediest, suited, suspicion, value_moves

EFFORT = 14_000
"""The most positions valued for one decision, at a budget of 1."""
POINT = 0.0005
"""What a point is worth beside a win: enough to play on properly when the result is certain."""
DOUBT = 2.0
"""How far the lines usually move the gap between two moves, in points."""
TRUST = 0.85
"""How much of the lines' disagreement with the network comes true, before the endgame."""
PLAUSIBLE = 1.8
"""A move stays in the running within this many deviations of the best."""
SETTLED = 0.18
"""Or until the doubt about it has shrunk to this share, at a budget of 1."""


class Ledger(NamedTuple):
    """One search's moves with their evidence, and its room to play lines in."""

    moves: Words
    worths: Floats
    priors: Floats
    doubts: Floats
    trials: Words
    gaps: Floats
    squares: Floats
    hidden: Words
    odds: Floats
    keys: Floats
    world: Words
    line: Words


def new_ledger() -> Ledger:
    moves, trials, hidden = np.zeros((3, MAX_MOVES), np.int64)
    worths, priors, doubts, gaps, squares, odds, keys = np.zeros((7, MAX_MOVES))
    world, line = np.zeros((2, SIZE), np.int64)
    return Ledger(
        moves, worths, priors, doubts, trials, gaps, squares, hidden, odds, keys, world, line
    )


@kernel
def search(
    state: Words, desks: Desks, ledger: Ledger, budget: float, point: float, rng: Words
) -> int:
    """Write every legal move and its worth in the ledger; return how many.

    A move's worth is the chance of winning, plus `point` for each point of lead.
    """
    desk = suited(state, desks)
    terms = Terms(point, suspicion(state, desk))
    count = value_moves(state, desk, True)
    favourite, doubt = _open(state, desk, ledger, count, point)
    trust = 1.0 if state[DECK_SIZE] <= ENDGAME else TRUST
    list_hidden(state, desk, ledger.hidden, ledger.odds)
    world, settled = ledger.world, SETTLED * doubt / math.sqrt(max(1.0, budget))
    spent, worlds, level = 0, 0, 0.0
    while spent < budget * EFFORT:
        bar = _bar(ledger, count)
        tried, base = False, 0.0
        for index in range(count):
            in_running = ledger.worths[index] + PLAUSIBLE * ledger.doubts[index] > bar
            if not in_running or ledger.doubts[index] <= settled:
                continue
            if not tried:
                copy_state(state, world)
                deal_hidden(world, ledger.hidden, ledger.odds, ledger.keys, rng)
                world[RNG] = bits(rng)
                base, cost = _try(desk, ledger, ledger.moves[favourite], terms)
                tried, spent, worlds, level = True, spent + cost, worlds + 1, level + base
            found, cost = _try(desk, ledger, ledger.moves[index], terms)
            spent += cost
            _weigh(ledger, index, favourite, found - base, doubt, trust)
        if not tried:
            break
    # So far the favourite has kept its prior. Its own lines move all the worths together.
    shift = (level - worlds * ledger.priors[favourite]) / (worlds + 10)
    for index in range(count):
        exact = ends_round(state, ledger.moves[index])
        ledger.worths[index] = ledger.priors[index] if exact else ledger.worths[index] + shift
    return count


@inline
def _open(state: Words, desk: Desk, ledger: Ledger, count: int, point: float) -> tuple[int, float]:
    """Enter the network's values. Returns its favourite, and the doubt about the others."""
    favourite, spread = 0, desk.spreads[greediest(state, desk, count, 0.0, state)]
    for index in range(count):
        prior = first_impression(state, desk, index, spread, point)
        ledger.moves[index], ledger.worths[index] = desk.moves[index], prior
        ledger.priors[index] = prior
        ledger.trials[index], ledger.gaps[index], ledger.squares[index] = 0, 0.0, 0.0
        if prior > ledger.priors[favourite]:
            favourite = index
    above = worth(state, desk.leads[favourite] + DOUBT / 2, spread, point)
    below = worth(state, desk.leads[favourite] - DOUBT / 2, spread, point)
    doubt = above - below + 1e-6
    if state[DECK_SIZE] <= ENDGAME:
        # With few cards to come, outcomes are lumpy, and a smooth curve fits them badly.
        doubt = min(doubt, 0.08) + 0.005
    for index in range(count):
        ledger.doubts[index] = doubt * (index != favourite)
    return favourite, doubt


@inline
def _bar(ledger: Ledger, count: int) -> float:
    """What a move must be able to reach. Once the best is clear of the rest, none can."""
    best = 0
    for index in range(count):
        if ledger.worths[index] > ledger.worths[best]:
            best = index
    for index in range(count):
        reach = PLAUSIBLE * max(ledger.doubts[index], ledger.doubts[best])
        if index != best and ledger.worths[index] + reach > ledger.worths[best]:
            return float(ledger.worths[best])
    return math.inf


@inline
def _weigh(
    ledger: Ledger, index: int, favourite: int, gap: float, doubt: float, trust: float
) -> None:
    """Update a move's worth, as a normal prior is updated by normal evidence."""
    prior_gap = ledger.priors[index] - ledger.priors[favourite]
    gap = prior_gap + trust * (gap - prior_gap)
    ledger.trials[index] += 1
    ledger.gaps[index] += gap
    ledger.squares[index] += gap * gap
    trials, gaps = ledger.trials[index], ledger.gaps[index]
    # A few imaginary wide results keep a lucky run of equal ones from looking like certainty.
    variance = (ledger.squares[index] - gaps**2 / trials + 100 * doubt**2) / (trials + 5)
    precision = 1 / doubt**2 + trials / variance
    gap = (prior_gap / doubt**2 + gaps / variance) / precision
    ledger.worths[index] = ledger.priors[favourite] + gap
    ledger.doubts[index] = precision**-0.5


@helper
def _try(desk: Desk, ledger: Ledger, move: int, terms: Terms) -> tuple[float, int]:
    copy_state(ledger.world, ledger.line)
    return play_line(ledger.line, desk, move, terms)
