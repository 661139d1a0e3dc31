"""The value network: a position's facts → 128 → 64 → two log-odds.

The chance is that of winning. The drive is what bots play for: the same, but discounted for each
round that the win is away, so that waiting costs something and nobody keeps up a stand-off.
"""

from functools import cache
from pathlib import Path

import numpy as np

from tablee.ai.compiler import helper
from tablee.ai.layers import forward
from tablee.ai.rng import Words
from tablee.ai.training import WEIGHTS, load_arrays
from tablee.ai.vectors import Blocks, add, blocks, dot, load, relu, store, zeros
from tablee.games.time_splicers.ai.features import FACTS

DRIVE, CHANCE = range(2)

HALVES = 2
"""The first layer is this many blocks wide, and has that many rows for each fact."""
SECOND_LAYER = HALVES * FACTS
SECOND_BIAS = SECOND_LAYER + HALVES * 64
HEADS = SECOND_BIAS + 1
ROWS = HEADS + 2

SECOND = HALVES
"""In the work blocks, the second layer's sums follow those of the first."""


@helper
def evaluate(net: Blocks, work: Blocks, facts: Words, count: int) -> tuple[float, float]:
    """The drive and the chance. Each layer's sums are left in `work`."""
    second = load(net, SECOND_BIAS)
    for half in range(HALVES):
        first = zeros()
        for index in range(count):
            first = add(first, load(net, HALVES * facts[index] + half))
        store(work, half, first)
    for half in range(HALVES):
        second = forward(net, SECOND_LAYER + 64 * half, work, half, second)
    store(work, SECOND, second)
    drive = dot(relu(second), load(net, HEADS + DRIVE))
    chance = dot(relu(second), load(net, HEADS + CHANCE))
    return np.float64(drive), np.float64(chance)


@cache
def shipped_network() -> Blocks:
    net = blocks(ROWS)
    net[:] = load_arrays(Path(__file__).with_name(WEIGHTS))["net"]
    return net
