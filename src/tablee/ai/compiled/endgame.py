"""The end of a game for two: every deal of the hidden cards is counted, and solved with open hands.

The solver is MTD(f), with a transposition table. Each probe is an alpha-beta search with a null
window, which asks "can seat 0 force a final lead of this much?" and returns a bound on that lead.
Moves are ordered by the history heuristic. Compiled helpers cannot recurse, so the path is kept in
arrays.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from tablee.ai.compiled.afterstates import CHANCE, LEAD, UTILITY, Floats, Workspace
from tablee.ai.compiled.kit import Kit
from tablee.ai.compiled.policy import EndgameRules, policy_of
from tablee.ai.compiled.vectors import copy_cells
from tablee.ai.compiler import inline
from tablee.ai.rng import Words, mix

UNSOLVED, ROUGH, PROVED = range(3)
"""What the solver made of a position. `PROVED`: no legal play can change who wins any deal.
`ROUGH`: the count may rest on open hands, on some of the moves, or on some of the deals.
"""
# The columns of a move's count: the mean of each of its `Values`, then these. AGREED is 1 if its
# chance is the same in all the deals that were solved. The lead is NaN if it took too long.
AGREED, COUNTING_ERROR, _FIRST, _LATEST = range(3, 7)

DEEPEST, FAR = 32, 1 << 9
PROOF_NODES = 3_600_000
"""A proof may visit so many positions, even at a small budget."""
NODES, FEWEST_NODES, FEWEST_DEALS = 900_000, 30_000, 4
"""A rough count stops after so many for each budget, and needs a few deals by then."""
_SHARE_FOR_LEADS = 4
"""One part in so many goes on final leads. If deals remain, the rest only asks who wins them."""
_GIVEN_UP = 2 * FAR
"""The answer once a line is `DEEPEST` moves long, a lead is as large as `FAR`, or work runs out."""
_SLOTS, _HISTORY = 1 << 17, 1 << 12
_KEY, _LEFT, _BEST, _FRAME = range(4)
_STAMP, _NODES_LEFT, SOLVED = range(3)


class Endgame(NamedTuple):
    world: Words
    states: Words
    moves: Words
    frames: Words
    """For each depth: the state's hash, the moves not yet tried, and the best lead so far."""
    table: Words
    """A hash, and the least and the most that its lead can be."""
    history: Words
    outcomes: Floats
    """By final lead: the searcher's values."""
    counts: Floats
    leads: Floats
    notes: Words
    """A stamp that goes in each hash, so that a new one empties the table; the positions that may
    still be visited; and what the solver made of the last position.
    """


def new_endgame(kit: Kit) -> Endgame:
    rules, slots = kit.rules, _SLOTS if policy_of(kit).is_solvable else 1
    return Endgame(
        world=np.zeros(rules.SIZE, np.int64),
        states=np.zeros((DEEPEST, rules.SIZE), np.int64),
        moves=np.zeros((DEEPEST, rules.MAX_MOVES), np.int64),
        frames=np.zeros((DEEPEST, _FRAME), np.int64),
        table=np.zeros((slots, 3), np.int64),
        history=np.zeros((2, _HISTORY), np.int64),
        outcomes=np.zeros((2 * FAR, LEAD + 1)),
        counts=np.zeros((rules.MAX_MOVES, _LATEST + 1)),
        leads=np.zeros(rules.MAX_MOVES),
        notes=np.zeros(SOLVED + 1, np.int64),
    )


@cache
def _rules_of(kit: Kit) -> EndgameRules:
    """The game's own, with the defaults filled in."""
    policy, codec, size = policy_of(kit), kit.codec, kit.rules.SIZE

    def deals(_seen: Words, _workspace: Workspace) -> int:
        return 1

    def deal(seen: Words, _workspace: Workspace, _number: int, world: Words) -> float:
        codec.determinize(seen, world, world)
        return 1.0

    def is_proof(_seen: Words) -> bool:
        return True

    def key(state: Words) -> int:
        key = 0
        for cell in range(1, size):
            key ^= mix(np.uint64(state[cell]) + np.uint64(mix(cell)))
        return key

    def bounds(_state: Words) -> tuple[int, int]:
        return -FAR, FAR

    plain: list[Any] = [deals, deal, is_proof, key, bounds]
    defaults = {each.__name__: kit.inline(each) for each in plain}
    defaults |= {"moves": kit.rules.legal_moves, "play": policy.advance}
    missing = {name: each for name, each in defaults.items() if not getattr(policy.endgame, name)}
    return replace(policy.endgame, **missing)


@cache
def _probe_of(kit: Kit) -> Callable[[Endgame, int, int, bool], int]:
    rules, own, outcome, size = kit.rules, _rules_of(kit), policy_of(kit).outcome, kit.rules.SIZE
    list_moves, play, key_of, bounds = own.moves, own.play, own.key, own.bounds

    @kit.helper
    def probe(endgame: Endgame, seat: int, target: int, is_rough: bool) -> int:
        """From the first state: a lower bound of `target` or more, or an upper bound below it.

        Only a rough probe stops at the game's own bounds: the others need each lead's outcome.
        """
        _world, states, moves, frames, table, history, outcomes, _counts, _leads, notes = endgame
        depth = 0
        while True:
            state, frame, found = states[depth], frames[depth], FAR
            notes[_NODES_LEFT] -= 1
            if rules.is_over(state):
                found = rules.score_of(state, 0) - rules.score_of(state, 1)
                if abs(found) >= FAR:
                    return _GIVEN_UP
                row = outcomes[FAR + found]
                row[UTILITY], row[CHANCE], row[LEAD] = outcome(state, seat)
            else:
                least, most = bounds(state) if is_rough else (-FAR, FAR)
                if least < target <= most:
                    frame[_KEY] = key_of(state)
                    entry = table[frame[_KEY] % _SLOTS]
                    if entry[0] == frame[_KEY] ^ notes[_STAMP]:
                        least, most = entry[1], entry[2]
                if least < target <= most:
                    frame[_LEFT] = list_moves(state, moves[depth])
                    frame[_BEST] = FAR if rules.turn(state) else -FAR
                else:
                    found = min(least, FAR - 1) if least >= target else max(most, 1 - FAR)
            while found != FAR:
                if depth == 0:
                    return found
                depth -= 1
                mover = rules.turn(states[depth])
                found = _back_up(endgame, depth, mover, found, target)
            if depth + 1 == DEEPEST or notes[_NODES_LEFT] < 0:
                return _GIVEN_UP
            mover, left = rules.turn(states[depth]), frames[depth, _LEFT] - 1
            _put_last(moves[depth], left, history[mover])
            frames[depth, _LEFT] = left
            copy_cells(states[depth], states[depth + 1], size)
            play(states[depth + 1], moves[depth, left], seat)
            depth += 1

    return probe


@cache
def _solve_deal_of(kit: Kit) -> Callable[[Endgame, Words, bool, int], bool]:
    rules, play, probe = kit.rules, _rules_of(kit).play, _probe_of(kit)

    @kit.inline
    def solve_deal(endgame: Endgame, moves: Words, is_rough: bool, widest: int) -> bool:
        """Write seat 0's final lead after each move, up to `widest`. False if given up."""
        seat, guess = rules.turn(endgame.world), 0
        for index in range(len(moves)):
            copy_cells(endgame.world, endgame.states[0], rules.SIZE)
            play(endgame.states[0], moves[index], seat)
            least, most = -widest, widest
            while least < most:
                target = guess + (guess == least)
                guess = probe(endgame, seat, target, is_rough)
                if guess == _GIVEN_UP:
                    return False
                guess = min(max(guess, least), most)
                least, most = (guess, most) if guess >= target else (least, guess)
            endgame.counts[index, _LATEST] = guess
        return True

    return solve_deal


@cache
def _count_deals_of(kit: Kit) -> Callable[..., float]:
    rules, own, solve_deal = kit.rules, _rules_of(kit), _solve_deal_of(kit)
    deals_of, deal = own.deals, own.deal

    @kit.helper
    def count_deals(
        seen: Words, workspace: Workspace, count: int, endgame: Endgame, is_rough: bool, widest: int
    ) -> float:
        """Write each move's count, and return the share of the deals solved, or 0 if too few."""
        deals, seat = deals_of(seen, workspace), rules.turn(seen)
        stride, solved, weights, squares = _stride(deals), 0, 0.0, 0.0
        while solved < deals:
            weight = deal(seen, workspace, solved * stride % deals, endgame.world)
            if not solve_deal(endgame, workspace.moves[:count], is_rough, widest):
                break
            for index in range(count):
                _count(endgame, index, seat, weight, solved == 0, is_rough)
            solved, weights, squares = solved + 1, weights + weight, squares + weight * weight
        if solved < min(deals, FEWEST_DEALS):
            return 0.0
        for index in range(count):
            _average(endgame.counts[index], weights, weights * weights / squares, solved / deals)
        return solved / deals

    return count_deals


@cache
def solve_moves_of(kit: Kit) -> Callable[[Words, Workspace, int, Endgame, float], int]:
    is_solvable, is_last_round = policy_of(kit).is_solvable, policy_of(kit).is_last_round

    def never(_seen: Words, _room: Workspace, _count: int, _end: Endgame, _budget: float) -> int:
        return UNSOLVED

    if is_solvable is None:
        return kit.inline(never)
    is_proof, count_deals = _rules_of(kit).is_proof, _count_deals_of(kit)

    @kit.helper
    def solve_moves(
        seen: Words, workspace: Workspace, count: int, endgame: Endgame, budget: float
    ) -> int:
        """Write the `counts` of the workspace's moves, and return what they are worth."""
        notes, counts, leads = endgame.notes, endgame.counts, endgame.leads
        notes[SOLVED] = UNSOLVED
        is_rough, is_last = not is_proof(seen), is_last_round(seen)
        # Who wins a round says little of a game that has more rounds to come.
        if not is_solvable(seen) or (is_rough and not is_last):
            return UNSOLVED
        # Earlier positions are forgotten, so that a view gets the same answer whatever came before.
        notes[_STAMP], endgame.history[:] = notes[_STAMP] + 1, 0
        usual, fewest = (NODES, FEWEST_NODES) if is_rough else (PROOF_NODES, PROOF_NODES)
        nodes = int(max(fewest, min(budget * usual, 2.0**60)))
        notes[_NODES_LEFT] = nodes // _SHARE_FOR_LEADS if is_last else nodes
        share = count_deals(seen, workspace, count, endgame, is_rough, FAR)
        if share < 1 and is_last:
            for index in range(count):
                leads[index] = counts[index, LEAD] if share else math.nan
            notes[_NODES_LEFT] += nodes - nodes // _SHARE_FOR_LEADS
            share = count_deals(seen, workspace, count, endgame, True, 1)
            for index in range(count):
                counts[index, LEAD] = leads[index]
        if share == 1 and not is_rough:
            notes[SOLVED] = PROVED
        elif share and is_last:
            notes[SOLVED] = ROUGH
        return int(notes[SOLVED])

    return solve_moves


@inline
def _stride(deals: int) -> int:
    """Steps of this length visit every deal once, and the first few are a fair sample of all."""
    stride = int(0.618 * deals) + 1
    while math.gcd(stride, deals) > 1:
        stride += 1
    return stride


@inline
def _count(
    endgame: Endgame, index: int, seat: int, weight: float, is_first: bool, is_rough: bool
) -> None:
    sums = endgame.counts[index]
    outcome, lead = endgame.outcomes[FAR + int(sums[_LATEST])], (1 - 2 * seat) * sums[_LATEST]
    chance = (1 + np.sign(lead)) / 2 if is_rough else outcome[CHANCE]
    if is_first:
        sums[UTILITY], sums[CHANCE], sums[LEAD], sums[_FIRST], sums[AGREED] = 0, 0, 0, chance, 1
    sums[UTILITY] += weight * (chance if is_rough else outcome[UTILITY])
    sums[CHANCE] += weight * chance
    sums[LEAD] += weight * (lead if is_rough else outcome[LEAD])
    sums[AGREED] *= chance == sums[_FIRST]


@inline
def _average(sums: Floats, weights: float, sample: float, share: float) -> None:
    """`sample` is how many equal deals those solved are worth, and `share` is theirs of all."""
    for column in range(LEAD + 1):
        sums[column] /= weights
    # Half a drawn deal stands for those not solved, so that a small sample is never certain.
    chance, unsolved = sums[_FIRST] if sums[AGREED] else sums[CHANCE], (1 - share) / 2
    chance = sums[CHANCE] = chance + (0.5 - chance) * unsolved / (sample + unsolved)
    sums[COUNTING_ERROR] = math.sqrt(chance * (1 - chance) / sample * (1 - share))


@inline
def _put_last(moves: Words, last: int, history: Words) -> None:
    """Of the moves up to `last`, the one that has refuted the most."""
    best = last
    for index in range(last):
        if history[moves[index] % _HISTORY] > history[moves[best] % _HISTORY]:
            best = index
    moves[best], moves[last] = moves[last], moves[best]


@inline
def _back_up(endgame: Endgame, depth: int, mover: int, found: int, target: int) -> int:
    """Count a move's result. Returns its position's bound, or `FAR` while moves must be tried."""
    frame = endgame.frames[depth]
    best = frame[_BEST] = min(frame[_BEST], found) if mover else max(frame[_BEST], found)
    if (best < target) == bool(mover):
        move = endgame.moves[depth, frame[_LEFT]]
        endgame.history[mover, move % _HISTORY] += 1 << max(0, 12 - depth)
    elif frame[_LEFT]:
        return FAR
    entry = endgame.table[frame[_KEY] % _SLOTS]
    if entry[0] != frame[_KEY] ^ endgame.notes[_STAMP]:
        entry[0], entry[1], entry[2] = frame[_KEY] ^ endgame.notes[_STAMP], -FAR, FAR
    entry[1 + (best < target)] = best
    return int(best)
