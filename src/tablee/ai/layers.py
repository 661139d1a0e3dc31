"""Network layers on blocks, forwards and backwards, and the Adam optimiser.

A layer is 64 rows of `net`, one for each input. It applies ReLU to its inputs by skipping those
that are not above 0, which is most of them.
"""

import math
from typing import Any

import numpy as np

from tablee.ai.compiler import inline, kernel
from tablee.ai.vectors import (
    Blocks,
    add_scaled,
    dot,
    load,
    lowest_bit,
    positives,
    store,
    zeros,
)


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
def backward(
    net: Blocks, gradient: Blocks, layer: int, work: Blocks, inputs: int, error: int, blame: int
) -> None:
    """From the outputs' error, add to the layer's gradient and to the inputs' error, `blame`."""
    active = positives(load(work, inputs))
    errors = load(work, error)
    while active:
        unit = lowest_bit(active)
        active &= np.int64(np.uint64(active) - np.uint64(1))
        work[blame, unit] += dot(load(net, layer + unit), errors)
        accumulate(gradient, layer + unit, errors, work[inputs, unit])


@inline
def accumulate(array: Blocks, row: int, block: Any, factor: float) -> None:
    store(array, row, add_scaled(load(array, row), block, factor))


@inline
def clear(array: Blocks, row: int) -> None:
    store(array, row, zeros())


@inline
def sigmoid(x: float) -> float:
    return 1 / (1 + math.exp(min(-x, 50.0)))


@kernel
def adam(
    net: Blocks, gradient: Blocks, mean: Blocks, square: Blocks, rate: float, step: int
) -> None:
    """Make update number `step`, counted from 1, and clear the gradient."""
    size = np.float32(rate * math.sqrt(1 - 0.999**step) / (1 - 0.9**step))
    for row in range(len(net)):
        for unit in range(net.shape[1]):
            # The offset keeps the averages of unused weights from decaying into slow subnormals.
            slope = gradient[row, unit] + np.float32(1e-12)
            average = mean[row, unit] + np.float32(0.1) * (slope - mean[row, unit])
            power = square[row, unit] + np.float32(0.001) * (slope * slope - square[row, unit])
            net[row, unit] -= size * average / (np.sqrt(power) + np.float32(1e-3))
            mean[row, unit], square[row, unit], gradient[row, unit] = average, power, 0
