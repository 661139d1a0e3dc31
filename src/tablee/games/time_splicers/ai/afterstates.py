"""The turn planner: a move is worth the best way to finish the turn that starts with it.

Every sensible sequel is played depth first, with drawn cards left unknown, and the network values
each end. A plan is made afresh for each move, and comes out the same until a card is drawn.
"""

import math
from typing import NamedTuple

import numpy as np

from tablee.ai.compiled.afterstates import Level, Values, Workspace, write_values
from tablee.ai.compiled.layers import sigmoid
from tablee.ai.compiled.network import evaluate
from tablee.ai.compiled.vectors import Blocks, copy_cells, count_bits
from tablee.ai.compiler import helper, inline
from tablee.ai.facts import Inputs
from tablee.ai.rng import Words
from tablee.games.time_splicers.ai import cardsets, features
from tablee.games.time_splicers.ai import layout as at
from tablee.games.time_splicers.ai.kernel import has_left, legal_moves, place_of, play, score_of
from tablee.games.time_splicers.ai.levels import score_turn
from tablee.games.time_splicers.ai.network import LEAD_UNIT
from tablee.games.time_splicers.board import PAYING_LENGTH

# In log-odds: for a jump that the last move made needless, and for ending others' game.
_DETOUR_PENALTY, _ENDING_PENALTY = 1.0, 100.0
_FRESH_GOAL = 7

_MAY_WANDER = at.SIZE
"""The cell, after a position on the stack, that says whether a jump may still earn nothing."""


class Plans(NamedTuple):
    ends: Words
    """For each move, the afterstate of its plan."""
    start: Words
    stack: Words
    sequels: Words


def new_plans() -> Plans:
    """A turn has fewer than 32 steps: a hand has 7 freezes at most, and all jumps but one pay."""
    shapes = (at.MAX_MOVES, at.SIZE), at.SIZE, (32 * at.MAX_MOVES, at.SIZE + 1), at.MAX_MOVES
    return Plans(*(np.empty(shape, np.int64) for shape in shapes))


@helper
def value_moves(
    net: Blocks, seen: Words, workspace: Workspace, level: Level, all_moves: bool, _rng: Words
) -> int:
    seat, (ends, start, stack, sequels) = seen[at.TURN], workspace.own
    copy_cells(seen, start, at.SIZE)
    too_many = _reset_the_scores(start) if has_left(seen, seat) else math.inf
    everyone, count = (1 << seen[at.PLAYERS]) - 1, legal_moves(start, workspace.moves)
    for index in range(count):
        first, end = workspace.moves[index], ends[index]
        best, chance, lead, top = -math.inf, 0.0, 0.0, 1
        _push(start, first, True, stack[top])
        ends_at_once = stack[top, at.PHASE] == at.OVER
        while top:
            position = stack[top]
            top -= 1
            if position[at.TURN] == seat and position[at.PHASE] != at.OVER:
                top = _branch(position, stack, top, sequels)
                continue
            workspace.valued[0] += 1
            heads = _value(net, position, seat, everyone, workspace)
            score = score_turn(start, position, level.style, heads[0])
            score -= _ENDING_PENALTY * (score_of(position, seat) >= too_many)
            if score > best:
                best, chance, lead = score, heads[1], heads[2]
                copy_cells(position, end, at.SIZE)
        # The network keeps a share of the chances for each seat that it is told of. The utility
        # still counts those that left: a bot that forgets that they move plays worse.
        if start[at.LEFT]:
            _utility, chance, lead = _value(net, end, seat, everyone & ~start[at.LEFT], workspace)
        best -= _DETOUR_PENALTY * _is_detour(start, first)
        if level.effort and ends_at_once and chance > 0:
            best += 1  # Of two ways to win, the expert names the shorter.
        values = sigmoid(best), sigmoid(chance), LEAD_UNIT * lead
        # A plan that ends the game without winning it alone may have overlooked a better one.
        is_exact = end[at.PHASE] == at.OVER and (ends_at_once or values[1] > 1 - 1e-6)
        write_values(workspace.values[index], values, best, is_exact)
        if all_moves:
            workspace.twins[index] = _first_like(ends, end)
    return count


@inline
def describe(seen: Words, workspace: Workspace, index: int, inputs: Inputs) -> None:
    features.describe(workspace.own.ends[index], seen[at.TURN], (1 << seen[at.PLAYERS]) - 1, inputs)


@helper
def outcome(state: Words, seat: int) -> Values:
    """A little of the utility is for crystals, so that a bot with no hope still plays for them."""
    mine, winners, best_rival = score_of(state, seat), 0, features.best_rival(state, seat)
    for other in range(state[at.PLAYERS]):
        winners += place_of(state, other) == 0
    share = (place_of(state, seat) == 0) / winners
    return share + 0.05 * (1 - share) * mine / state[at.GOAL], share, float(mine - best_rival)


@helper
def _value(net: Blocks, end: Words, seat: int, seats: int, workspace: Workspace) -> Values:
    """The network's three heads, or what they should say of a finished game."""
    if end[at.PHASE] == at.OVER:
        utility, share, lead = outcome(end, seat)
        return _log_odds(utility), _log_odds(share), lead / LEAD_UNIT
    features.describe(end, seat, seats, workspace.inputs)
    return evaluate(net, workspace.work, workspace.inputs)


@inline
def _log_odds(chance: float) -> float:
    return math.log((chance + 1e-9) / (1 - chance + 1e-9))


@inline
def _first_like(ends: Words, end: Words) -> int:
    index = cell = 0
    while cell < at.SIZE:
        index, cell = (index, cell + 1) if ends[index, cell] == end[cell] else (index + 1, 0)
    return index


@inline
def _reset_the_scores(state: Words) -> float:
    """Let a seat that has left plan as if no crystal had been won yet.

    It then plays like anyone else and, blind to the scores, picks no winner. Returns how many
    crystals it must not gain: under version 1, its reaching the goal ends the others' game.
    """
    seat = state[at.TURN]
    unpaid = (state[at.UNPAID] >> seat) & 1
    too_many = math.inf if unpaid else float(state[at.GOAL] - state[at.CRYSTALS + seat])
    state[at.LEFT] &= ~(1 << seat)
    state[at.UNPAID] &= ~(1 << seat)
    state[at.GOAL] = _FRESH_GOAL
    for other in range(state[at.PLAYERS]):
        state[at.CRYSTALS + other] = 0
    return too_many


@inline
def _branch(position: Words, stack: Words, top: int, moves: Words) -> int:
    """Put the sensible sequels of a position on the stack, and return its new top."""
    if not position[at.TABLE]:  # Nothing can be planned past a Reveal.
        play(position, 64 * at.END)
        return top + 1
    parent, bottom = stack[0], top
    copy_cells(position, parent, at.SIZE)
    may_wander = position[_MAY_WANDER] != 0
    for index in range(legal_moves(parent, moves)):
        move = moves[index]
        if move >> 6 == at.JUMP and not may_wander and not _pays(parent, move):
            continue
        if _is_detour(parent, move) and (move >> 6 != at.PORTAL or top > bottom):
            continue
        top += 1
        _push(parent, move, may_wander, stack[top])
    return top


@helper
def _push(parent: Words, move: int, may_wander: bool, child: Words) -> None:
    went_anywhere = move >> 6 == at.MOVE and parent[at.SPOT + parent[at.TURN]] == at.IN_PORTAL
    wandered = move >> 6 == at.JUMP and not _pays(parent, move)
    copy_cells(parent, child, at.SIZE)
    child[_MAY_WANDER] = may_wander and not wandered and not went_anywhere
    play(child, move)


@inline
def _is_detour(state: Words, move: int) -> bool:
    """Whether the last move could have gone straight to where this one goes, for less."""
    verb, last = move >> 6, state[at.LAST_VERB]
    has_flown = last == at.JUMP or last == at.USE_VORTEX
    flies = verb == at.JUMP or verb == at.USE_VORTEX or verb == at.PORTAL
    return has_flown and flies and not _pays(state, move)


@inline
def _pays(state: Words, move: int) -> bool:
    """Whether a jump, a vortex or the Portal would earn a crystal by an empty collapse."""
    colour = state[at.SPOT + state[at.TURN]] & 3
    seats = at.EVERY_SEAT << colour
    leaves = move >> 6 == at.PORTAL or (move & 3) != colour
    alone = count_bits(state[at.STANDING] & seats) == 1 and not state[at.FROZEN] & seats
    return leaves and alone and count_bits(state[at.TABLE] & cardsets.suit(colour)) >= PAYING_LENGTH
