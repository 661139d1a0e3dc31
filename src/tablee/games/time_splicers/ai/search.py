"""The expert's search: each promising move is played through a round, on many determinizations."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tablee.ai.compiler import helper, inline, kernel
from tablee.ai.layers import sigmoid
from tablee.ai.rng import Words
from tablee.ai.vectors import Blocks
from tablee.games.time_splicers.ai import layout as at
from tablee.games.time_splicers.ai.codec import copy_state, determinize, hide
from tablee.games.time_splicers.ai.kernel import has_left, legal_moves, play
from tablee.games.time_splicers.ai.network import CHANCE, DRIVE
from tablee.games.time_splicers.ai.planning import Plans, Style, best_of, outcome, plan, slip_into

_TRUST = 16
"""How many deals it takes to outweigh the network's own opinion."""
_DOUBT = 0.15
"""How far behind, in drive, a move may be in an even game after one deal, and still be tried."""
_MOST_DEALS = 4096
_PLAIN = Style()


class Search(NamedTuple):
    """The legal moves and their values, as probabilities, with room to work them out."""

    moves: Words
    values: NDArray[np.float64]
    twins: Words
    """The first move whose plan has the same end."""
    deals: Words
    """On how many deals each move has been tried."""
    world: Words
    game: Words
    seen: Words
    plans: Plans

    @classmethod
    def blank(cls) -> "Search":
        moves, twins, deals = np.empty((3, at.MAX_MOVES), np.int64)
        world, game, seen = np.empty((3, at.SIZE), np.int64)
        values = np.empty((at.MAX_MOVES, 2))
        return cls(moves, values, twins, deals, world, game, seen, Plans.blank())


@kernel
def search_move(net: Blocks, seen: Words, search: Search, rng: Words, style: Style) -> int:
    """A move, after a search or else with a slip. All are left valued.

    Each move is compared with the network's favourite on the same deals, so that luck cancels.
    """
    plans, values, deals = search.plans, search.values, search.deals
    plans.valued[0] = 0
    count = plan(net, seen, plans, style)
    _take_plans(search, count)
    # A jump is made for the plan that follows it, so second thoughts would waste the token.
    # A seat that has left has no win to search for.
    if not style.effort or seen[at.LAST_VERB] == at.JUMP or has_left(seen, seen[at.TURN]):
        return int(search.moves[slip_into(seen, plans, count, rng, style.slip)])
    favourite = best_of(values, count)
    seat, next_turn = seen[at.TURN], seen[at.TURNS_FINISHED] + 1
    for deal in range(_MOST_DEALS):
        if plans.valued[0] >= style.effort or not _keep_contenders(search, count, deal):
            break
        determinize(seen, search.world, rng)
        par = (0.0, 0.0)
        for step in range(count):
            index = (favourite + step) % count
            if deals[index] > deal or index == favourite:
                copy_state(search.world, search.game)
                play(search.game, search.moves[index])
                result = _look_ahead(net, search, style, seat, next_turn)
                par = result if index == favourite else par
                for head in (DRIVE, CHANCE):
                    found = values[favourite, head] + result[head] - par[head]
                    values[index, head] += (found - values[index, head]) / (_TRUST + deal + 1)
    for index in range(count):
        for head in (DRIVE, CHANCE):
            values[index, head] = values[search.twins[index], head]
    return int(search.moves[best_of(values, count)])


@kernel
def forecast(net: Blocks, known: Words, search: Search, rng: Words, seat: int, deals: int) -> float:
    """A seat's chance of winning, when every hand may be known."""
    total = 0.0
    for _deal in range(deals):
        determinize(known, search.game, rng)
        total += _look_ahead(net, search, _PLAIN, seat, known[at.TURNS_FINISHED])[CHANCE]
    return total / deals


@helper
def _look_ahead(
    net: Blocks, search: Search, style: Style, seat: int, turn: int
) -> tuple[float, float]:
    """Play `search.game` on until a seat is to move in this turn or later, and ask its opinion."""
    game, plans = search.game, search.plans
    while game[at.PHASE] != at.OVER:
        arrived = game[at.TURN] == seat and game[at.TURNS_FINISHED] >= turn
        best = 0
        if arrived or legal_moves(game, plans.moves) > 1:
            hide(game, game[at.TURN], search.seen)
            best = best_of(plans.values, plan(net, search.seen, plans, style))
        if arrived:
            return sigmoid(plans.values[best, DRIVE]), sigmoid(plans.values[best, CHANCE])
        play(game, plans.moves[best])
    return outcome(game, seat)


@inline
def _take_plans(search: Search, count: int) -> None:
    """Start from the plans. Moves that lead to the same end are searched once."""
    for index in range(count):
        search.moves[index], search.deals[index] = search.plans.moves[index], 0
        for head in (DRIVE, CHANCE):
            search.values[index, head] = sigmoid(search.plans.values[index, head])
        twin = 0
        while not _same_end(search.plans, twin, index):
            twin += 1
        search.twins[index] = twin


@inline
def _same_end(plans: Plans, one: int, other: int) -> bool:
    same = plans.values[one, DRIVE] == plans.values[other, DRIVE]
    for cell in range(at.SIZE):
        same &= plans.ends[one, cell] == plans.ends[other, cell]
    return bool(same)


@inline
def _keep_contenders(search: Search, count: int, deal: int) -> bool:
    """Give another deal to the moves that may yet prove best. Is there still a choice?"""
    best = search.values[best_of(search.values, count), DRIVE]
    bar = best - _DOUBT * 4 * best * (1 - best) / math.sqrt(_TRUST + deal)
    kept = 0
    for index in range(count):
        in_play = search.deals[index] == deal and search.twins[index] == index
        if in_play and search.values[index, DRIVE] > bar:
            search.deals[index] += 1
            kept += 1
    return kept > 1
