"""Exact play between two, once nothing is hidden: MTD(f), with a transposition table.

Each probe is an alpha-beta search with a null window, which asks "can seat 0 force a final lead
of this much?" and returns a bound on that lead. Moves are ordered by the history heuristic.
Compiled helpers cannot recurse, so the path is kept in arrays.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from tablee.ai.compiled.afterstates import COLUMNS, Floats, write_values
from tablee.ai.compiled.kit import Kit
from tablee.ai.compiled.policy import policy_of
from tablee.ai.compiled.vectors import copy_cells
from tablee.ai.compiler import inline
from tablee.ai.rng import Words, mix

DEEPEST, FAR = 32, 1 << 9
UNSOLVED = 2 * FAR
"""The answer once a line is `DEEPEST` moves long, or a lead is as large as `FAR`."""
_SLOTS, _HISTORY = 1 << 17, 1 << 12
_KEY, _LEFT, _BEST, _FRAME = range(4)


class Endgame(NamedTuple):
    states: Words
    moves: Words
    frames: Words
    """For each depth: the state's hash, the moves not yet tried, and the best lead so far."""
    table: Words
    """A hash, and the least and the most that its lead can be."""
    history: Words
    outcomes: Floats
    """By final lead: the searcher's values."""
    stamp: Words
    """One cell, which goes in each hash: a new one empties the table."""


def new_endgame(kit: Kit) -> Endgame:
    rules, slots = kit.rules, _SLOTS if policy_of(kit).is_solvable else 1
    return Endgame(
        states=np.zeros((DEEPEST, rules.SIZE), np.int64),
        moves=np.zeros((DEEPEST, rules.MAX_MOVES), np.int64),
        frames=np.zeros((DEEPEST, _FRAME), np.int64),
        table=np.zeros((slots, 3), np.int64),
        history=np.zeros((2, _HISTORY), np.int64),
        outcomes=np.zeros((2 * FAR, COLUMNS)),
        stamp=np.zeros(1, np.int64),
    )


@cache
def solve_of(kit: Kit) -> Callable[[Words, int, Endgame, int], int]:
    rules, policy, size = kit.rules, policy_of(kit), kit.rules.SIZE
    advance, outcome = policy.advance, policy.outcome

    @kit.inline
    def key_of(state: Words) -> int:
        key = 0
        for cell in range(1, size):
            key ^= mix(np.uint64(state[cell]) + np.uint64(mix(cell)))
        return key

    @kit.helper
    def probe(endgame: Endgame, seat: int, target: int) -> int:
        """From the first state: a lower bound of `target` or more, or an upper bound below it."""
        states, moves, frames, table, history, outcomes, stamp = endgame
        depth = 0
        while True:
            state, frame, found = states[depth], frames[depth], FAR
            if rules.is_over(state):
                found = rules.score_of(state, 0) - rules.score_of(state, 1)
                if abs(found) >= FAR:
                    return UNSOLVED
                write_values(outcomes[FAR + found], outcome(state, seat), 0.0, True)
            else:
                frame[_KEY] = key_of(state) ^ stamp[0]
                key, least, most = table[frame[_KEY] % _SLOTS]
                if key == frame[_KEY] and not least < target <= most:
                    found = least if least >= target else most
                else:
                    frame[_LEFT] = rules.legal_moves(state, moves[depth])
                    frame[_BEST] = FAR if rules.turn(state) else -FAR
            while found != FAR:
                if depth == 0:
                    return found
                depth -= 1
                mover = rules.turn(states[depth])
                found = _back_up(endgame, depth, mover, found, target)
            if depth + 1 == DEEPEST:
                return UNSOLVED
            mover, left = rules.turn(states[depth]), frames[depth, _LEFT] - 1
            _put_last(moves[depth], left, history[mover])
            frames[depth, _LEFT] = left
            copy_cells(states[depth], states[depth + 1], size)
            advance(states[depth + 1], moves[depth, left], seat)
            depth += 1

    @kit.helper
    def solve(state: Words, move: int, endgame: Endgame, guess: int) -> int:
        """Seat 0's final lead after a move, if both then play their best."""
        seat, least, most = rules.turn(state), -FAR, FAR
        guess = guess if abs(guess) < FAR else 0
        copy_cells(state, endgame.states[0], size)
        advance(endgame.states[0], move, seat)
        while least < most and guess != UNSOLVED:
            target = guess + (guess == least)
            guess = probe(endgame, seat, target)
            least, most = (guess, most) if guess >= target else (least, guess)
        return guess

    return solve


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
    if entry[0] != frame[_KEY]:
        entry[0], entry[1], entry[2] = frame[_KEY], -FAR, FAR
    entry[1 + (best < target)] = best
    return int(best)
