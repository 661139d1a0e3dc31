"""Fresh weights: for a new network, and for units that have fallen silent during training."""

from typing import Any, NamedTuple

import numpy as np

from tablee.ai.vectors import WIDTH, Blocks
from tablee.games.lost_cities.ai import network as rows

SILENT = 1e-3
"""A unit is silent when its outputs' squared gradient is below this share of its layer's."""


class Unit(NamedTuple):
    """Where a unit's weights are: a column of some rows for its inputs, and any index for more."""

    inputs: slice
    column: int
    outputs: Any


def fresh_net(rng: np.random.Generator) -> Blocks:
    net = np.zeros((rows.NET_ROWS, WIDTH), np.float32)
    for start, end, deviation in (
        (rows.FACT, rows.AMOUNT, 0.05),
        (rows.AMOUNT, rows.COLOUR_CONTEXT, 0.15),
        (rows.EMBED, rows.CARDS, 0.05),
        (rows.HEAD, rows.HEAD_BIAS, 0.12),
        (rows.GAIN, rows.SPREAD, 0.05),
    ):
        net[start:end] = rng.normal(0, deviation, (end - start, WIDTH))
    return net


def revive(net: Blocks, square: Blocks, rng: np.random.Generator) -> None:
    """Give each silent unit new inputs and no outputs, so that the network's answers stay put.

    A unit that never fires gets no gradient, and a long run would lose a third of them that way.
    `square` is Adam's average of squared gradients.
    """
    fresh = fresh_net(rng)
    for layer in _layers():
        powers = np.array([square[unit.outputs].mean() for unit in layer])
        usual = np.median(powers)
        for index in np.flatnonzero(powers < SILENT * usual):
            inputs, column, outputs = layer[index]
            net[inputs, column], net[outputs] = fresh[inputs, column], 0
            # With no memory of gradients, Adam's first steps would be so large as to kill it.
            square[inputs, column], square[outputs] = square[inputs].mean(axis=1), usual


def _layers() -> list[list[Unit]]:
    hidden = [
        Unit(
            slice(unit // WIDTH, rows.SUM_CONTEXT, rows.HALVES),
            unit % WIDTH,
            [rows.EMBED + unit, rows.CARDS + unit],
        )
        for unit in range(rows.HALVES * WIDTH)
    ]
    # The sum's first two numbers also go straight out, so they are never idle.
    into_sum, into_top = slice(rows.SUM_CONTEXT, rows.CARDS), slice(rows.HEAD, rows.GAIN)
    summed = [Unit(into_sum, unit, rows.HEAD + unit) for unit in range(2, WIDTH)]
    top = [Unit(into_top, unit, (slice(rows.GAIN, None), unit)) for unit in range(WIDTH)]
    return [hidden, summed, top]
