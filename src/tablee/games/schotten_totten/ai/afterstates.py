"""Every move's value. A stone is judged twice a card: with the card played there, or elsewhere."""

from typing import NamedTuple

import numpy as np

from tablee.ai.compiled.afterstates import Floats, Level, Values, Workspace, write_values
from tablee.ai.compiled.layers import read_facts, sigmoid
from tablee.ai.compiled.vectors import (
    Blocks,
    add,
    blocks,
    copy_cells,
    count_bits,
    load,
    store,
    zeros,
)
from tablee.ai.compiler import helper, inline
from tablee.ai.facts import Inputs, fingerprint
from tablee.ai.rng import Words
from tablee.games.schotten_totten.ai import beliefs
from tablee.games.schotten_totten.ai import kernel as at
from tablee.games.schotten_totten.ai import network as nn
from tablee.games.schotten_totten.ai.features import LEAD_UNIT, describe_mine, describe_theirs
from tablee.games.schotten_totten.cards import STONES

MARGIN = 2.4  # by which a round is usually won
SCALES = 0.55, 1.7, 2.35  # of the logistic curve of the points to come, by the rounds after this
POINT = 0.004  # what a point of lead adds to the utility
_PARTS, _MEMORY = 12 * STONES, 2048


class Scratch(NamedTuple):
    """A *part* is one stone after one move. The position’s come first, then remembered ones."""

    rows: Blocks
    chances: Floats
    notes: Words  # the cards that a part awaits or, once remembered, the fingerprint of its facts
    after: Words
    odds: Floats  # for each unseen card, that it is in the other hand
    keys: Floats
    clues: Floats


def new_scratch() -> Scratch:
    size = _PARTS + _MEMORY
    parts = blocks(size), np.zeros(size), np.zeros(size, "i8")
    odds, keys = np.zeros((2, at.CARDS))
    return Scratch(*parts, np.zeros(at.SIZE, "i8"), odds, keys, np.zeros(len(beliefs.WEIGHTS)))


@inline
def part_of(seen: Words, move: int, stone: int) -> int:
    slot = count_bits(seen[at.HANDS + seen[at.TURN]] & ((1 << (move >> 4)) - 1))
    return int(12 * stone + 2 * slot * (move != at.PASS) + (stone == move & 15))


@helper
def _judge_stone(net: Blocks, seen: Words, workspace: Workspace, stone: int, count: int) -> None:
    """Most cards leave a stone's facts as they were, and so do most rollouts: remember them."""
    work, facts, (rows, chances, notes) = workspace.work, workspace.inputs, workspace.own[:3]
    facts[0], stones = 0, at.open_stones(seen)
    profile = describe_theirs(seen, stone, facts)
    read_facts(net, work, facts, nn.BLOCKS, -1, nn.LAYERS)
    seed = fingerprint(facts, int(net[nn.WIN, 0] * 2.0**40))  # Two sets of weights may meet here.
    for move in workspace.moves[: count : max(1, count_bits(stones))]:
        for is_here in range(1 + ((stones >> stone) & 1)):
            facts[0], part = 0, (part_of(seen, move, stone) & ~1) + is_here
            fate, notes[part] = describe_mine(seen, stone, move, is_here, profile, facts)
            key = fingerprint(facts, seed)
            kept = _PARTS + key % _MEMORY
            if notes[kept] != key:
                read_facts(net, work, facts, nn.BLOCKS, nn.LAYERS, 0)
                notes[kept], chances[kept] = key, nn.judge(net, work, 0, fate)
                store(rows, kept, load(work, nn.SPARE))
            store(rows, part, load(rows, kept))
            chances[part] = chances[kept]


@helper
def value_moves(
    net: Blocks, seen: Words, workspace: Workspace, _level: Level, _all: bool, _rng: Words
) -> int:
    work, (rows, chances, notes, after) = workspace.work, workspace.own[:4]
    count, seat = at.legal_moves(seen, workspace.moves), seen[at.TURN]
    for stone in range(STONES):
        _judge_stone(net, seen, workspace, stone, count)
    for index in range(count):
        move, total = workspace.moves[index], zeros()
        for stone in range(STONES):
            part = part_of(seen, move, stone)
            total, work[nn.CHANCES, stone] = add(total, load(rows, part)), chances[part]
        store(work, nn.SUM, total)
        odds, lead = nn.heads(net, work, _hand_fact(seen, move, notes))
        copy_cells(seen, after, at.DECK)
        at.put_down(after, move)
        guess, is_exact = _values(seen, sigmoid(odds), LEAD_UNIT * lead), at.is_over(after)
        values = outcome(after, seat) if is_exact else guess
        write_values(workspace.values[index], values, 100 * values[0], is_exact)
    workspace.valued[0] += count + 2 * STONES
    return count


@inline
def _hand_fact(seen: Words, move: int, notes: Words) -> int:
    """How often a card is awaited twice, how many cards are free, and how many sides are empty."""
    seat, awaited, twice, empty = seen[at.TURN], 0, 0, 0
    for stone in range(STONES):
        cards, is_open = notes[part_of(seen, move, stone)], (at.open_stones(seen) >> stone) & 1
        awaited, twice = awaited | cards, twice + count_bits(awaited & cards)
        empty += is_open & (stone != move & 15) & (seen[at.SIDES + 2 * stone + seat] == 0)
    free = count_bits(seen[at.HANDS + seat] & ~awaited & ~(1 << (move >> 4)))
    return int((min(3, twice) * 6 + min(5, free)) * 5 + min(4, empty))


@inline
def describe(seen: Words, workspace: Workspace, index: int, inputs: Inputs) -> None:
    move = workspace.moves[index]
    for stone in range(STONES):
        facts = inputs[nn.STRIDE * stone : nn.STRIDE * (stone + 1)]
        facts[0] = 0
        profile = describe_theirs(seen, stone, facts)
        facts[-1] = describe_mine(seen, stone, move, int(stone == move & 15), profile, facts)[0]
    inputs[-1] = _hand_fact(seen, move, workspace.own.notes)


@inline
def _values(seen: Words, chance: float, lead: float) -> Values:
    """From the round's chance and lead to the game's. Either outcome's margin leans as the lead."""
    ahead = seen[at.TOTALS + seen[at.TURN]] - seen[at.TOTALS + 1 - seen[at.TURN]]
    if seen[at.ROUNDS] > 1:
        middle, scale = ahead + lead - MARGIN * (2 * chance - 1), SCALES[seen[at.ROUNDS_LEFT]]
        won, lost = sigmoid((middle + MARGIN) / scale), sigmoid((middle - MARGIN) / scale)
        chance = chance * won + (1 - chance) * lost
    return chance + POINT * (ahead + lead), chance, ahead + lead


@helper
def outcome(state: Words, seat: int) -> Values:
    """Of a finished round."""
    lead, left = at.score_of(state, seat) - at.score_of(state, 1 - seat), state[at.ROUNDS_LEFT]
    chance = sigmoid(lead / SCALES[left]) if left else (lead > 0) + (lead == 0) / 2
    return chance + POINT * lead, chance, float(lead)
