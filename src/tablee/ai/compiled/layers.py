"""Network layers on blocks of 64 units.

`net` holds the weights, and `work` holds activations. A dense layer is 64 rows of `net`, one for
each input. It applies ReLU to its inputs by skipping those that are not above 0, which is most.
"""

import math
from typing import Any

import numpy as np

from tablee.ai.compiled.vectors import (
    WIDTH,
    Blocks,
    add,
    add_scaled,
    dot,
    load,
    lowest_bit,
    positives,
    relu,
    store,
    zeros,
)
from tablee.ai.compiler import inline
from tablee.ai.facts import Inputs


@inline
def sparse_forward(net: Blocks, layer: int, stride: int, facts: Inputs, total: Any) -> Any:
    """The block `total`, plus the row `layer + stride * fact` for each fact, as in NNUE."""
    for index in range(len(facts)):
        total = add(total, load(net, layer + stride * facts[index]))
    return total


@inline
def forward(net: Blocks, layer: int, work: Blocks, inputs: int, total: Any) -> Any:
    """The block `total`, plus the layer's answer to the row `inputs` of `work`."""
    active = positives(load(work, inputs))
    while active:
        unit = lowest_bit(active)
        active &= np.int64(np.uint64(active) - np.uint64(1))
        total = add_scaled(total, load(net, layer + unit), work[inputs, unit])
    return total


@inline
def read_facts(net: Blocks, work: Blocks, facts: Inputs, blocks: int, base: int, row: int) -> None:
    """A first layer of several blocks, from `row` of `work` on. `facts` starts with its length.

    The sums start from the rows at `base`, which may hold other facts, or from 0 if it is −1.
    """
    for block in range(blocks):
        total = load(work, base + block) if base >= 0 else zeros()
        store(work, row + block, sparse_forward(net, block, blocks, facts[1 : 1 + facts[0]], total))


@inline
def second_forward(
    net: Blocks, layer: int, work: Blocks, blocks: int, row: int, total: Any
) -> None:
    """A dense layer on a first layer that starts at `row`. Its sums go in the row after that."""
    for block in range(blocks):
        total = forward(net, layer + WIDTH * block, work, row + block, total)
    store(work, row + blocks, total)


@inline
def head_forward(net: Blocks, head: int, work: Blocks, inputs: int) -> float:
    """One output, whose weights are the row `head`."""
    return np.float64(dot(load(net, head), relu(load(work, inputs))))


@inline
def accumulate(array: Blocks, row: int, block: Any, factor: float) -> None:
    store(array, row, add_scaled(load(array, row), block, factor))


@inline
def sigmoid(x: float) -> float:
    return 1 / (1 + math.exp(min(-x, 50.0)))
