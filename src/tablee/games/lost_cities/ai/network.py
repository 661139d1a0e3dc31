"""The network that values the position after a move, for the player who made it.

Each colour goes through the same two layers (inputs → 128 → 64). The colours are added up with
the context, then go through one more layer of 64. A move changes two colours at most, so the sum
of the others serves for all moves.

There are two sets of weights. What beats a reckless player is poor play against a careful one,
and a single set learns neither well.
"""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tablee.ai.compiler import helper, inline
from tablee.ai.layers import forward
from tablee.ai.rng import Words
from tablee.ai.training import WEIGHTS, load_arrays
from tablee.ai.vectors import WIDTH, Blocks, add, add_scaled, blocks, dot, load, relu, store, zeros
from tablee.games.lost_cities.ai.features import (
    AMOUNTS,
    CONTEXT,
    CONTEXT_ROWS,
    FACT_ROWS,
    FACTS,
    INPUTS,
    Inputs,
)
from tablee.games.lost_cities.ai.kernel import MAX_COLOURS, MAX_MOVES

POINTS = 32
"""The network counts in units of this many points."""
LEAST_SPREAD = 1.0
HALVES = 2
"""Blocks in a colour's hidden layer."""

# Rows of the weights.
FACT = 0
AMOUNT = FACT + HALVES * FACT_ROWS
COLOUR_CONTEXT = AMOUNT + HALVES * AMOUNTS
SUM_CONTEXT = COLOUR_CONTEXT + HALVES * CONTEXT_ROWS  # twice: after a pile's card, or the deck's
EMBED = SUM_CONTEXT + 2 * CONTEXT_ROWS
CARDS = EMBED + HALVES * WIDTH
HEAD = CARDS + HALVES * WIDTH
HEAD_BIAS = HEAD + WIDTH
# The outputs: the lead still to be gained in the round, its standard deviation, and the log-odds
# that the other player is reckless.
GAIN, SPREAD, RECKLESS = range(HEAD_BIAS + 1, HEAD_BIAS + 4)
NET_ROWS = RECKLESS + 1

# What the layer CARDS says of each unseen rank of a colour: the log-odds that the card is in the
# other hand, and how lucky it would be to draw it.
BELIEF, LUCK = 0, 16

# Rows of the working space.
BASE = 0  # the context's part of a colour's hidden layer
HIDDEN = BASE + HALVES  # by colour
SUM = HIDDEN + HALVES * MAX_COLOURS
TOP = SUM + 1
SPARE = TOP + 1
WORK_ROWS = SPARE + 40


class Desk(NamedTuple):
    """The weights, and room for one thread to think in."""

    net: Blocks
    work: Blocks
    inputs: Inputs
    moves: Words
    leads: NDArray[np.float64]
    """For each of `moves`, the lead to expect at the end of the round."""
    spreads: NDArray[np.float64]
    """The standard deviation of each of `leads`."""


class Desks(NamedTuple):
    """A desk for each set of weights, named for the opponent that it was trained to meet."""

    reckless: Desk
    careful: Desk


def new_desk(net: Blocks) -> Desk:
    inputs = np.zeros(INPUTS, np.int16)
    moves = np.zeros(MAX_MOVES, np.int64)
    return Desk(net, blocks(WORK_ROWS), inputs, moves, np.zeros(MAX_MOVES), np.zeros(MAX_MOVES))


def copy_net(weights: Blocks) -> Blocks:
    """A copy that is aligned for the kernels, as a plain `copy()` need not be."""
    net = blocks(NET_ROWS)
    net[:] = weights
    return net


@cache
def _shipped_nets() -> list[Blocks]:
    arrays = load_arrays(Path(__file__).with_name(WEIGHTS))
    return [copy_net(arrays[opponent]) for opponent in Desks._fields]


def shipped_desks() -> Desks:
    return Desks(*map(new_desk, _shipped_nets()))


@helper
def set_context(net: Blocks, work: Blocks, context: Inputs) -> None:
    for half in range(HALVES):
        hidden = zeros()
        for index in range(CONTEXT):
            hidden = add(hidden, load(net, COLOUR_CONTEXT + HALVES * context[index] + half))
        store(work, BASE + half, hidden)


@inline
def context_sum(net: Blocks, context: Inputs, from_deck: int) -> Any:
    result = zeros()
    for index in range(CONTEXT):
        result = add(result, load(net, SUM_CONTEXT + 2 * context[index] + from_deck))
    return result


@helper
def embed(net: Blocks, work: Blocks, inputs: Inputs, hidden: int, target: int) -> None:
    """Write a colour's hidden layer, and its part of the sum, to these rows of `work`."""
    for half in range(HALVES):
        block = load(work, BASE + half)
        for index in range(FACTS):
            block = add(block, load(net, FACT + HALVES * inputs[index] + half))
        for index in range(AMOUNTS):
            amount = np.float32(inputs[FACTS + index]) * np.float32(1 / POINTS)
            block = add_scaled(block, load(net, AMOUNT + HALVES * index + half), amount)
        store(work, hidden + half, block)
    store(work, target, through(net, EMBED, work, hidden))


@inline
def through(net: Blocks, layer: int, work: Blocks, hidden: int) -> Any:
    """A layer's answer to a colour's whole hidden layer."""
    result = zeros()
    for half in range(HALVES):
        result = forward(net, layer + WIDTH * half, work, hidden + half, result)
    return result


@helper
def conclude(net: Blocks, work: Blocks) -> tuple[float, float]:
    """From the row `SUM`: the lead still to be gained, and its spread, in points."""
    store(work, TOP, relu(forward(net, HEAD, work, SUM, load(net, HEAD_BIAS))))
    # The sum's first numbers go straight out, as most of a position's worth is plain addition.
    gain = POINTS * (output(net, work, GAIN) + work[SUM, 0])
    return gain, max(LEAST_SPREAD, raw_spread(net, work))


@inline
def raw_spread(net: Blocks, work: Blocks) -> float:
    return POINTS * (output(net, work, SPREAD) + work[SUM, 1])  # type: ignore[no-any-return]


@helper
def read_cards(net: Blocks, work: Blocks, hidden: int, target: int) -> None:
    """Write what a colour's hidden layer says of its unseen cards to a row of `work`."""
    store(work, target, through(net, CARDS, work, hidden))


@inline
def output(net: Blocks, work: Blocks, row: int) -> float:
    return dot(load(net, row), load(work, TOP))  # type: ignore[no-any-return]
