"""The best way to finish a turn: every sensible line is played blind, and its end is valued.

A plan is made afresh for each move, and yet holds together. Its end is valued without chance, and
the rest of a line that was open before a move is still open after it.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tablee.ai.compiler import helper, inline
from tablee.ai.rng import Words, noise
from tablee.ai.vectors import Blocks, blocks, count_bits
from tablee.games.time_splicers.ai import layout as at
from tablee.games.time_splicers.ai import piles
from tablee.games.time_splicers.ai.codec import copy_state
from tablee.games.time_splicers.ai.features import MOST_FACTS, describe, describe_among
from tablee.games.time_splicers.ai.greedy import CRYSTAL, TOKEN
from tablee.games.time_splicers.ai.kernel import has_left, legal_moves, play
from tablee.games.time_splicers.ai.network import CHANCE, DRIVE, SECOND, evaluate
from tablee.games.time_splicers.board import PAYING_LENGTH

# Values are log-odds. These two keep a bot from spending a token where the network sees no
# difference, as it may when the game is as good as decided.
_JUMP_TOLL = 0.03
_DETOUR_TOLL = 1.0
_CERTAIN = 1e-9

_ENDING_TOLL = 100.0
"""More than any turn is worth."""
_LEVEL_RACE_GOAL = 7

_MAY_WANDER = at.SIZE
"""The cell, after a waiting position, that says whether a jump may still earn nothing."""
_MOST_WAITING = 32 * at.MAX_MOVES
"""A turn has fewer than 32 steps: a hand has 7 freezes at most, and all jumps but one pay."""


class Style(NamedTuple):
    """What sets the levels apart. The default is the network's own judgement, without search."""

    effort: int = 0
    """The positions that it may value in its search for a move."""
    slip: float = 0.0
    """How far it misjudges its main action, in log-odds."""
    greed: float = 0.0
    """What it adds for each crystal in hand, in log-odds."""
    zeal: float = 0.0
    """What it adds for a turn that puts down a card or earns a crystal."""


class Plans(NamedTuple):
    """For each legal move, the best turn that starts with it. The other fields are scratch."""

    moves: Words
    values: NDArray[np.float64]
    ends: Words
    start: Words
    waiting: Words
    sequels: Words
    facts: Words
    work: Blocks
    valued: Words
    """How many positions have been valued."""

    @classmethod
    def blank(cls) -> "Plans":
        return cls(
            moves=np.empty(at.MAX_MOVES, np.int64),
            values=np.empty((at.MAX_MOVES, 2)),
            ends=np.empty((at.MAX_MOVES, at.SIZE), np.int64),
            start=np.empty(at.SIZE, np.int64),
            waiting=np.empty((_MOST_WAITING, at.SIZE + 1), np.int64),
            sequels=np.empty(at.MAX_MOVES, np.int64),
            facts=np.empty(MOST_FACTS, np.int64),
            work=blocks(SECOND + 1),
            valued=np.zeros(1, np.int64),
        )


@helper
def plan(net: Blocks, seen: Words, plans: Plans, style: Style) -> int:
    """Fill in the plans of the seat to move, and return how many there are."""
    seat, waiting, start = seen[at.TURN], plans.waiting, plans.start
    copy_state(seen, start)
    too_many = _level_the_race(start) if has_left(seen, seat) else math.inf
    count = legal_moves(start, plans.moves)
    for index in range(count):
        first, best = plans.moves[index], -math.inf
        _push(start, first, True, waiting[1])
        top = 1
        while top:
            position = waiting[top]
            top -= 1
            if position[at.TURN] == seat and position[at.PHASE] != at.OVER:
                top = _branch(position, waiting, top, plans.sequels)
                continue
            plans.valued[0] += 1
            drive, chance = value(net, position, seat, plans)
            appeal = _appeal(start, position, style, drive)
            appeal -= _ENDING_TOLL * (position[at.CRYSTALS + seat] >= too_many)
            if appeal > best:
                best, plans.values[index, CHANCE] = appeal, chance
                copy_state(position, plans.ends[index])
        plans.values[index, DRIVE] = best - _DETOUR_TOLL * _is_detour(start, first)
        if start[at.LEFT] and plans.ends[index, at.PHASE] != at.OVER:
            plans.values[index, CHANCE] = _chance_among_stayers(net, plans.ends[index], seat, plans)
    return count


@inline
def _level_the_race(state: Words) -> float:
    """Let a seat that has left plan as if it were in a race that had just begun.

    It then plays like anyone else and, blind to the scores, picks no winner. Returns how many
    crystals it must not gain: under version 1, its reaching the goal ends the others' game.
    """
    seat = state[at.TURN]
    unpaid = (state[at.UNPAID] >> seat) & 1
    too_many = math.inf if unpaid else float(state[at.GOAL] - state[at.CRYSTALS + seat])
    state[at.LEFT] &= ~(1 << seat)
    state[at.UNPAID] &= ~(1 << seat)
    state[at.GOAL] = _LEVEL_RACE_GOAL
    for other in range(state[at.PLAYERS]):
        state[at.CRYSTALS + other] = 0
    return too_many


@inline
def best_of(values: NDArray[np.float64], count: int) -> int:
    best = 0
    for index in range(1, count):
        best = index if values[index, DRIVE] > values[best, DRIVE] else best
    return best


@helper
def slip_into(seen: Words, plans: Plans, count: int, rng: Words, slip: float) -> int:
    """The best plan, once each main action has been overrated by about `slip` in log-odds.

    Only a turn's first move slips, and never into a free action: what is begun is finished.
    """
    opening = seen[at.LAST_VERB] == at.END or seen[at.LAST_VERB] == at.PORTAL
    chosen, highest = 0, -math.inf
    for index in range(count):
        verb, drive = plans.moves[index] >> 6, plans.values[index, DRIVE]
        if opening and verb != at.JUMP and verb != at.PUT_FREEZE:
            drive += slip * abs(noise(rng))
        if drive > highest:
            chosen, highest = index, drive
    return chosen


@helper
def outcome(state: Words, seat: int) -> tuple[float, float]:
    """A seat's drive and share of the win in a finished game.

    A little of the drive is for crystals, so that a bot with no hope still plays for something.
    """
    if has_left(state, seat):
        return 0.0, 0.0
    mine, ahead, level = state[at.CRYSTALS + seat], 0, 0
    for other in range(state[at.PLAYERS]):
        if not has_left(state, other):
            ahead += state[at.CRYSTALS + other] > mine
            level += state[at.CRYSTALS + other] == mine
    share = 0.0 if ahead else 1 / level
    return share + 0.05 * (1 - share) * mine / state[at.GOAL], share


@inline
def value(net: Blocks, end: Words, seat: int, plans: Plans) -> tuple[float, float]:
    """A seat's drive and chance at the end of its turn."""
    if end[at.PHASE] == at.OVER:
        drive, share = outcome(end, seat)
        return _log_odds(drive), _log_odds(share)
    return evaluate(net, plans.work, plans.facts, describe(end, seat, plans.facts))


@helper
def _chance_among_stayers(net: Blocks, end: Words, seat: int, plans: Plans) -> float:
    """The network keeps a share of the chances for each seat that it is told of.

    The drive still counts them all: a bot that forgets that they move plays worse.
    """
    stayed = ((1 << end[at.PLAYERS]) - 1) & ~end[at.LEFT]
    count = describe_among(end, seat, stayed, plans.facts)
    return evaluate(net, plans.work, plans.facts, count)[CHANCE]


@inline
def _appeal(start: Words, end: Words, style: Style, drive: float) -> float:
    """The drive, as a player of this style feels it."""
    seat = start[at.TURN]
    crystals = end[at.CRYSTALS + seat] - start[at.CRYSTALS + seat]
    tokens = end[at.TOKENS + seat] - start[at.TOKENS + seat]
    greed = style.greed * (crystals + tokens * TOKEN / CRYSTAL)
    busy = crystals > 0 or end[at.TABLE] & ~start[at.TABLE] != 0
    return float(drive + greed + style.zeal * busy + _JUMP_TOLL * tokens)


@inline
def _log_odds(chance: float) -> float:
    return math.log((chance + _CERTAIN) / (1 - chance + _CERTAIN))


@inline
def _branch(position: Words, waiting: Words, top: int, moves: Words) -> int:
    """Put the sensible sequels of a position on the stack, and return its new top."""
    if not position[at.TABLE]:  # Nothing can be planned past a Reveal.
        play(position, 64 * at.END)
        return top + 1
    parent, bottom = waiting[0], top
    copy_state(position, parent)
    may_wander = position[_MAY_WANDER] != 0
    for index in range(legal_moves(parent, moves)):
        move = moves[index]
        if move >> 6 == at.JUMP and not may_wander and not _pays(parent, move):
            continue
        if _is_detour(parent, move) and (move >> 6 != at.PORTAL or top > bottom):
            continue
        top += 1
        _push(parent, move, may_wander, waiting[top])
    return top


@helper
def _push(parent: Words, move: int, may_wander: bool, child: Words) -> None:
    went_anywhere = move >> 6 == at.MOVE and parent[at.SPOT + parent[at.TURN]] == at.IN_PORTAL
    wandered = move >> 6 == at.JUMP and not _pays(parent, move)
    copy_state(parent, child)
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
    leaves = move >> 6 == at.PORTAL or move & 3 != colour
    alone = count_bits(state[at.STANDING] & seats) == 1 and not state[at.FROZEN] & seats
    return leaves and alone and count_bits(state[at.TABLE] & piles.suit(colour)) >= PAYING_LENGTH
