"""The expert's search: play the close moves forward on the same guesses at the hidden cards.

The network's value of a move is a prior. Each guess adds evidence on how the move compares with
the network's favourite, and a move is dropped once it cannot plausibly be the best. So obvious
decisions cost almost nothing, and the budget goes to the hard ones.
"""

import math
from typing import NamedTuple

import numpy as np

from tablee.ai.chance import Words, bits, uniform
from tablee.ai.compiler import helper, inline, kernel
from tablee.ai.layers import sigmoid
from tablee.games.lost_cities.ai.beliefs import Floats, deal_hidden, list_hidden
from tablee.games.lost_cities.ai.habits import any_temper, habitual_move
from tablee.games.lost_cities.ai.kernel import (
    DECK_SIZE,
    MAX_MOVES,
    RNG,
    STATE_SIZE,
    TURN,
    copy_state,
    ends_round,
    lead,
    play,
)
from tablee.games.lost_cities.ai.network import HABIT, Desk, output
from tablee.games.lost_cities.ai.valuation import dawdling, greediest, value_moves, win_chance

EFFORT = 8_000
"""The most positions valued for one decision, at a budget of 1."""
ENDGAME = 8
"""From this size of deck down, lines are played to the end of the round."""
DEPTH = 2
"""Before that, the searcher's own further moves in a line."""
MAX_DEPTH = 12
LAST_CARDS = 2
"""Only this late does each move get its own spread: earlier, chasing it just loses points."""
POINT = 0.0005
"""What a point is worth beside a win: enough to play on properly when the result is certain."""
DOUBT = 1.6
"""The network's usual error on the gap between two moves, in points."""
PLAUSIBLE = 1.8
"""A move stays in the running within this many deviations of the best."""
SETTLED = 0.28
"""Or until the doubt about it has shrunk to this share, at a budget of 1."""


class Terms(NamedTuple):
    """What all the lines of one search share."""

    point: float
    spread: float
    habit: float
    """The chance that the other player goes by rules of thumb."""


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
    world, line = np.zeros((2, STATE_SIZE), np.int64)
    return Ledger(
        moves, worths, priors, doubts, trials, gaps, squares, hidden, odds, keys, world, line
    )


@kernel
def search(
    state: Words, desk: Desk, ledger: Ledger, budget: float, point: float, rng: Words
) -> int:
    """Write every legal move and its worth in the ledger; return how many.

    A move's worth is the chance of winning, plus `point` for each point of lead.
    """
    count = value_moves(state, desk, True)
    spread = desk.spreads[greediest(state, desk, count, 0.0, rng)]
    terms = Terms(point, spread, sigmoid(output(desk.net, desk.work, HABIT)))
    favourite, doubt = _open(state, desk, ledger, count, terms)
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
                base, cost = _play_line(desk, ledger, ledger.moves[favourite], terms)
                tried, spent, worlds, level = True, spent + cost, worlds + 1, level + base
            worth, cost = _play_line(desk, ledger, ledger.moves[index], terms)
            spent += cost
            _weigh(ledger, index, favourite, worth - base, doubt)
        if not tried:
            break
    # So far the favourite has kept its prior. Its own lines move all the worths together.
    shift = (level - worlds * ledger.priors[favourite]) / (worlds + 10)
    for index in range(count):
        exact = ends_round(state, ledger.moves[index])
        ledger.worths[index] = ledger.priors[index] if exact else ledger.worths[index] + shift
    return count


@inline
def _open(state: Words, desk: Desk, ledger: Ledger, count: int, terms: Terms) -> tuple[int, float]:
    """Enter the network's values. Returns its favourite, and the doubt about the others."""
    favourite = 0
    for index in range(count):
        prior = _prior(state, desk, index, terms.spread, terms.point)
        ledger.moves[index], ledger.worths[index] = desk.moves[index], prior
        ledger.priors[index] = prior
        ledger.trials[index], ledger.gaps[index], ledger.squares[index] = 0, 0.0, 0.0
        if prior > ledger.priors[favourite]:
            favourite = index
    above = _worth(state, desk.leads[favourite] + DOUBT / 2, terms.spread, terms.point)
    below = _worth(state, desk.leads[favourite] - DOUBT / 2, terms.spread, terms.point)
    doubt = above - below + 1e-6
    if state[DECK_SIZE] <= ENDGAME:
        # With few cards to come, outcomes are lumpy, and a smooth curve fits them badly.
        doubt = min(doubt, 0.08) + 0.005
    for index in range(count):
        ledger.doubts[index] = doubt * (index != favourite)
    return favourite, doubt


@inline
def _prior(state: Words, desk: Desk, index: int, spread: float, point: float) -> float:
    ahead = desk.leads[index] - dawdling(state, desk.moves[index])
    own_spread = state[DECK_SIZE] <= LAST_CARDS
    return _worth(state, ahead, desk.spreads[index] if own_spread else spread, point)


@inline
def _worth(state: Words, ahead: float, spread: float, point: float) -> float:
    return win_chance(state, ahead, spread) + point * ahead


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
def _weigh(ledger: Ledger, index: int, favourite: int, gap: float, doubt: float) -> None:
    """Update a move's worth, as a normal prior is updated by normal evidence."""
    ledger.trials[index] += 1
    ledger.gaps[index] += gap
    ledger.squares[index] += gap * gap
    trials, gaps = ledger.trials[index], ledger.gaps[index]
    # A few imaginary wide results keep a lucky run of equal ones from looking like certainty.
    variance = (ledger.squares[index] - gaps**2 / trials + 100 * doubt**2) / (trials + 5)
    precision = 1 / doubt**2 + trials / variance
    prior_gap = ledger.priors[index] - ledger.priors[favourite]
    gap = (prior_gap / doubt**2 + gaps / variance) / precision
    ledger.worths[index] = ledger.priors[favourite] + gap
    ledger.doubts[index] = precision**-0.5


@helper
def _play_line(desk: Desk, ledger: Ledger, move: int, terms: Terms) -> tuple[float, int]:
    """The worth of a move in the ledger's world, and the work that it took to find.

    Each side sees only its own hand. In the endgame the outcome counts; before it, the mean of the
    searcher's next few estimates, whose errors partly cancel.
    """
    line = ledger.line
    copy_state(ledger.world, line)
    seat, endgame = line[TURN], line[DECK_SIZE] <= ENDGAME
    habitual, temper = uniform(line) < terms.habit, any_temper(line)
    cost, depth, worths = 1, 0, 0.0
    play(line, move)
    while line[DECK_SIZE]:
        if habitual and line[TURN] != seat:
            play(line, habitual_move(line, temper, line, desk.moves))
            continue
        cost += 1
        best = _next_move(line, desk, terms.point)
        if line[TURN] == seat:
            depth += 1
            worths += _worth(line, desk.leads[best], terms.spread, terms.point)
            if depth == (MAX_DEPTH if endgame else DEPTH):
                return worths / depth, cost
        play(line, desk.moves[best])
    return _worth(line, float(lead(line, seat)), 0.0, terms.point), cost


@inline
def _next_move(line: Words, desk: Desk, point: float) -> int:
    count = value_moves(line, desk, False)
    if line[DECK_SIZE] > LAST_CARDS:
        return greediest(line, desk, count, 0.0, line)
    best, most = 0, -math.inf
    for index in range(count):
        worth = _prior(line, desk, index, 0.0, point)
        if worth > most:
            best, most = index, worth
    return best
