"""The policy network: one pass ranks every move of a position, and values that position.

A game describes a position as *parts* (its colours, or its stones), of which the first is their
shared context, and each move as two *choices*, such as a card to put down and a pile to draw from.
Parts and choices are lists of facts, and a choice also points at the part that it concerns.

    own(p)    = ReLU(OWN · ReLU(facts of p + facts of the context))
    whole     = ReLU(WHOLE · Σ own(p))
    mixed(p)  = ReLU(MIX_OWN · own(p) + MIX_WHOLE · whole + MIX_NEIGHBOURS · its neighbours)
    choice(c) = ReLU(POINTED · mixed(c's part) + facts of c)
    logit(m)  = LOGIT · the sum of its two choices, and likewise its two gaps
    value     = ReLU(VALUE_PARTS · Σ mixed(p) + VALUE_WHOLE · whole), then three heads

A move's gaps say how much better it is than another, in the log-odds of winning and in the lead.
`training/policy_model.py` is the same network in PyTorch, and a test holds the two equal.
"""

import math
from collections.abc import Callable
from functools import cache
from typing import NamedTuple, cast

import numpy as np

from tablee.ai.compiled.afterstates import CHANCE, EXACT, LEAD, UTILITY, Floats, Workspace
from tablee.ai.compiled.interfaces import PolicyFeatures, PolicyInputs
from tablee.ai.compiled.kit import Kit
from tablee.ai.compiled.layers import sigmoid
from tablee.ai.compiled.vectors import (
    WIDTH,
    Blocks,
    add,
    add_scaled,
    aligned,
    blocks,
    dot,
    load,
    lowest_bit,
    positives,
    relu,
    store,
)
from tablee.ai.compiled.weights import Arrays
from tablee.ai.compiler import helper, inline
from tablee.ai.facts import Inputs
from tablee.ai.rng import Words
from tablee.core.errors import TableeError
from tablee.core.text import Text

UNITS = 2 * WIDTH
"""In every layer. The weights are *lines* of this many, and each line is stored as two blocks."""
MESSAGE = 16
NEIGHBOURS = (-2, -1, 1, 2)
"""A part that stands in a row reads the first `MESSAGE` units of these parts around it."""
FAR_BEHIND = 0.3
"""In log-odds. The value network has more say on the part of its gap that is beyond this."""

# The first line of each layer's weights, which have a line for each input. Single lines follow.
OWN, WHOLE, MIX_OWN, MIX_WHOLE, MIX_NEIGHBOURS, POINTED, VALUE_PARTS, VALUE_WHOLE, OWN_BIAS = range(
    0, 9 * UNITS, UNITS
)
WHOLE_BIAS, MIX_BIAS, VALUE_BIAS, LOGIT, ODDS_GAP, LEAD_GAP, ODDS, SLOPE, GAIN, FACTS = range(
    OWN_BIAS + 1, OWN_BIAS + 11
)

# Lines of `work`. Each part then has two more: its `own`, and what its choices start from.
_ZEROS, _CONTEXT, _SPARE, _SUM, _WHOLE, _SHARED, _MESSAGES, _VALUE, _PARTS = range(9)


class PolicyRoom(NamedTuple):
    """The weights, the moves that were last ranked, and one thread's scratch arrays."""

    net: Blocks
    """Empty if the game's weights have no policy. The value network then does its job."""
    moves: Words
    logits: Floats
    scores: Floats
    """For each choice, its logit and its two gaps."""
    inputs: PolicyInputs
    work: Blocks


@cache
def policy_features(kit: Kit) -> PolicyFeatures | None:
    return cast(PolicyFeatures | None, kit.optional("policy_features"))


def new_inputs(kit: Kit, features: PolicyFeatures, *batch: int) -> PolicyInputs:
    shapes = (
        (features.PARTS, 1 + features.PART_FACTS),
        (features.CHOICES, 1 + features.CHOICE_FACTS),
        (features.CHOICES,),
        (kit.rules.MAX_MOVES, 2),
    )
    return PolicyInputs(*(np.zeros((*batch, *shape), np.int16) for shape in shapes))


def new_room(kit: Kit, features: PolicyFeatures, net: Blocks) -> PolicyRoom:
    most, work = kit.rules.MAX_MOVES, blocks(2 * (_PARTS + 2 * features.PARTS))
    moves, logits = np.zeros(most, np.int64), np.zeros(most)
    scores = np.zeros((features.CHOICES, 3))
    return PolicyRoom(net, moves, logits, scores, new_inputs(kit, features), work)


def restored_policy(features: PolicyFeatures, saved: Arrays) -> Blocks:
    """Its shape is checked, as compiled code checks no index."""
    if "policy" not in saved:
        return blocks(0)
    if saved["policy"].shape != (2 * (FACTS + features.FACTS), WIDTH):
        raise TableeError(Text("The saved weights “policy” fit another network."))
    return aligned(saved["policy"])


@cache
def describe_of(kit: Kit) -> Callable[[Words, Words, PolicyInputs], int]:
    rules, features = kit.rules, policy_features(kit)
    assert features

    @kit.helper
    def describe(seen: Words, moves: Words, inputs: PolicyInputs) -> int:
        """Write the legal moves and the network's inputs, and return how many moves there are."""
        for part in range(features.PARTS):
            inputs.parts[part, 0] = 0
        for choice in range(features.CHOICES):
            inputs.choices[choice, 0] = 0
        count = rules.legal_moves(seen, moves)
        features.describe(seen, moves[:count], inputs)
        return count

    return describe


@cache
def rank_moves_of(kit: Kit) -> Callable[[Words, PolicyRoom, bool], tuple[int, float, float]]:
    rules, features, describe = kit.rules, policy_features(kit), describe_of(kit)
    assert features

    @kit.helper
    def rank_moves(seen: Words, room: PolicyRoom, with_gaps: bool) -> tuple[int, float, float]:
        """Write the moves and their logits. Returns their number, the chance and the lead."""
        count = describe(seen, room.moves, room.inputs)
        seat = rules.turn(seen)
        odds, slope, gain = _forward(room.net, room, features.IN_A_ROW, 3 if with_gaps else 1)
        for index in range(count):
            room.logits[index] = _score(room, index, LOGIT)
        ahead = rules.score_of(seen, seat) - rules.score_of(seen, 1 - seat)
        lead = ahead / features.LEAD_UNIT + gain
        return count, sigmoid(odds + (1 + slope) * lead), features.LEAD_UNIT * lead

    return rank_moves


@cache
def correct_values_of(kit: Kit) -> Callable[[Words, Workspace, int], None]:
    """The policy network's second opinion on the moves that the value network has just valued."""
    features = policy_features(kit)
    if features is None:
        return _leave_values
    rank_moves, (by_near, by_gap, by_logit, by_far) = rank_moves_of(kit), features.TRUST

    @kit.helper
    def correct_values(seen: Words, workspace: Workspace, count: int) -> None:
        """The two networks may list the moves in different orders."""
        room, values, moves = workspace.ranking, workspace.values, workspace.moves
        if not len(room.net):
            return
        _count, chance, lead = rank_moves(seen, room, True)
        favourite = room.logits[:count].argmax()
        then = values[_place(moves, room.moves[favourite])]
        odds_then, lead_then = _log_odds(then[CHANCE]), then[LEAD]
        for index in range(count):
            row = values[_place(moves, room.moves[index])]
            if row[EXACT]:
                continue
            # Training seldom makes a gross move, so the policy's gaps fall short of those.
            behind = odds_then - _log_odds(row[CHANCE])
            by_value = by_near + by_far * (1 - FAR_BEHIND / max(behind, FAR_BEHIND))
            odds = _log_odds(chance) - by_value * behind
            odds += by_gap * (_score(room, index, ODDS_GAP) - _score(room, favourite, ODDS_GAP))
            odds += by_logit * (room.logits[index] - room.logits[favourite])
            gain = _score(room, index, LEAD_GAP) - _score(room, favourite, LEAD_GAP)
            points = lead + by_value * (row[LEAD] - lead_then) + by_gap * features.LEAD_UNIT * gain
            # The utility keeps whatever else the game has put in it, such as a cost of stalling.
            row[UTILITY] += sigmoid(odds) - row[CHANCE] + features.POINT * (points - row[LEAD])
            row[CHANCE], row[LEAD] = sigmoid(odds), points

    return correct_values


@inline
def _place(moves: Words, move: int) -> int:
    place = 0
    while moves[place] != move:
        place += 1
    return place


@inline
def _score(room: PolicyRoom, index: int, head: int) -> float:
    first, second = room.inputs.pairs[index, 0], room.inputs.pairs[index, 1]
    return float(room.scores[first, head - LOGIT] + room.scores[second, head - LOGIT])


@inline
def _leave_values(_seen: Words, _workspace: Workspace, _count: int) -> None:
    pass


@inline
def _log_odds(chance: float) -> float:
    return math.log((chance + 1e-3) / (1 - chance + 1e-3))


@helper
def _forward(
    net: Blocks, room: PolicyRoom, in_a_row: bool, heads: int
) -> tuple[float, float, float]:
    """Write so many of each choice's scores, and return the value's three heads."""
    work, (parts, choices, pointers, _pairs) = room.work, room.inputs
    _add_facts(net, parts[0], work, _ZEROS, _CONTEXT)
    _copy(work, _ZEROS, work, _SUM)
    for part in range(len(parts)):
        if parts[part, 0]:
            _add_facts(net, parts[part], work, _CONTEXT, _SPARE)
            _copy(net, OWN_BIAS, work, _PARTS + 2 * part)
            _add_layer(net, OWN, work, _SPARE, _PARTS + 2 * part)
            _add_active(work, _PARTS + 2 * part, _SUM)
    _copy(net, WHOLE_BIAS, work, _WHOLE)
    _add_layer(net, WHOLE, work, _SUM, _WHOLE)
    _copy(net, MIX_BIAS, work, _SHARED)
    _add_layer(net, MIX_WHOLE, work, _WHOLE, _SHARED)
    _copy(work, _ZEROS, work, _SUM)
    for part in range(len(parts)):
        if parts[part, 0]:
            _copy(work, _SHARED, work, _SPARE)
            _add_layer(net, MIX_OWN, work, _PARTS + 2 * part, _SPARE)
            if in_a_row and part:
                _gather_messages(work, part, len(parts))
                _add_layer(net, MIX_NEIGHBOURS, work, _MESSAGES, _SPARE)
            _add_active(work, _SPARE, _SUM)
            _copy(work, _ZEROS, work, _PARTS + 2 * part + 1)
            _add_layer(net, POINTED, work, _SPARE, _PARTS + 2 * part + 1)
    for choice in range(len(choices)):
        if choices[choice, 0]:
            _add_facts(net, choices[choice], work, _PARTS + 2 * pointers[choice] + 1, _SPARE)
            for head in range(heads):
                room.scores[choice, head] = _head(net, LOGIT + head, work, _SPARE)
    _copy(net, VALUE_BIAS, work, _VALUE)
    _add_layer(net, VALUE_PARTS, work, _SUM, _VALUE)
    _add_layer(net, VALUE_WHOLE, work, _WHOLE, _VALUE)
    odds, slope = _head(net, ODDS, work, _VALUE), _head(net, SLOPE, work, _VALUE)
    return odds, slope, _head(net, GAIN, work, _VALUE)


@inline
def _add_facts(net: Blocks, facts: Inputs, work: Blocks, start: int, target: int) -> None:
    low, high = load(work, 2 * start), load(work, 2 * start + 1)
    for index in range(1, 1 + facts[0]):
        row = 2 * (FACTS + facts[index])
        low, high = add(low, load(net, row)), add(high, load(net, row + 1))
    store(work, 2 * target, low)
    store(work, 2 * target + 1, high)


@helper
def _add_layer(net: Blocks, layer: int, work: Blocks, inputs: int, target: int) -> None:
    """ReLU is applied to the inputs by skipping those that are not above 0, which is most."""
    low, high = load(work, 2 * target), load(work, 2 * target + 1)
    for block in range(2):
        active = positives(load(work, 2 * inputs + block))
        while active:
            unit = lowest_bit(active)
            active &= np.int64(np.uint64(active) - np.uint64(1))
            row, amount = 2 * (layer + WIDTH * block + unit), work[2 * inputs + block, unit]
            low = add_scaled(low, load(net, row), amount)
            high = add_scaled(high, load(net, row + 1), amount)
    store(work, 2 * target, low)
    store(work, 2 * target + 1, high)


@inline
def _add_active(work: Blocks, source: int, target: int) -> None:
    for block in range(2):
        active = relu(load(work, 2 * source + block))
        store(work, 2 * target + block, add(load(work, 2 * target + block), active))


@inline
def _gather_messages(work: Blocks, part: int, parts: int) -> None:
    for place, step in enumerate(NEIGHBOURS):
        line = _PARTS + 2 * (part + step) if 0 < part + step < parts else _ZEROS
        for unit in range(MESSAGE):
            work[2 * _MESSAGES, MESSAGE * place + unit] = work[2 * line, unit]


@inline
def _copy(source: Blocks, line: int, work: Blocks, target: int) -> None:
    for block in range(2):
        store(work, 2 * target + block, load(source, 2 * line + block))


@inline
def _head(net: Blocks, head: int, work: Blocks, inputs: int) -> float:
    low = dot(load(net, 2 * head), relu(load(work, 2 * inputs)))
    return np.float64(low + dot(load(net, 2 * head + 1), relu(load(work, 2 * inputs + 1))))
