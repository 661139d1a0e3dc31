"""One set of weights in training: AdamW, and the recycling of dormant units (ReDo)."""

import math
from collections.abc import Callable
from functools import cache

import numpy as np

from tablee.ai.compiled.kit import Kit
from tablee.ai.compiled.network import Labels
from tablee.ai.compiled.policy import MODULES, policy_of
from tablee.ai.compiled.vectors import WIDTH, Blocks, aligned, blocks
from tablee.ai.compiled.weights import Arrays
from tablee.ai.compiler import kernel
from tablee.ai.facts import Inputs
from tablee.ai.rng import Words

BATCH = 512
WARM_UP = 50
"""Updates before the rate is full."""
WEIGHT_DECAY = 0.015
DORMANT = 1e-3
"""A unit is dormant when its outputs' squared gradient is below this share of its layer's."""


class Learner:
    def __init__(self, kit: Kit, seed: int) -> None:
        self._kit, self._network = kit, policy_of(kit).network
        self.net = aligned(self._network.initial(np.random.default_rng(seed)))
        self._mean, self._square = blocks(len(self.net)), blocks(len(self.net))
        self._updates = 0

    def learn(self, inputs: Inputs, labels: Labels, order: Words, full_rate: float) -> None:
        """One pass over these rows of the samples."""
        gradient, work = blocks(len(self.net)), blocks(self._network.work_rows)
        for rows in np.array_split(order, max(1, len(order) // BATCH)):
            add_gradients_of(self._kit)(self.net, gradient, work, inputs, labels, rows)
            self._updates += 1
            rate = full_rate * min(1.0, self._updates / WARM_UP)
            adam(self.net, gradient, self._mean, self._square, rate, self._updates)
        self.net *= 1 - WEIGHT_DECAY * full_rate * len(order) / BATCH

    def recycle_dormant_units(self, rng: np.random.Generator) -> None:
        """Give each one new inputs and no outputs, so that the network's answers stay put.

        A unit that never fires gets no gradient, and a long run would lose a third of them so.
        """
        net, square, fresh = self.net, self._square, self._network.initial(rng)
        for layer in self._network.hidden_layers():
            powers = np.array([square[unit.outputs].mean() for unit in layer])
            usual = np.median(powers[powers > 0])
            for index in np.flatnonzero(powers < DORMANT * usual):
                inputs, column, outputs = layer[index]
                net[inputs, column], net[outputs] = fresh[inputs, column], 0
                # With zero second moments, Adam's first steps would be huge, and kill it again.
                square[inputs, column], square[outputs] = square[inputs].mean(axis=1), usual

    def snapshot(self) -> Arrays:
        updates = np.array(self._updates)
        return {"net": self.net, "mean": self._mean, "square": self._square, "updates": updates}

    def restore(self, snapshot: Arrays) -> None:
        saved = self._network.renamed(snapshot)
        self.net, self._mean, self._square = (
            self._network.restored(saved, name) for name in ("net", "mean", "square")
        )
        self._updates = int(saved["updates"])
        if len(saved["net"]) < len(self.net):
            # The units that an upgrade added are all zeros, and would never get a gradient.
            self.recycle_dormant_units(np.random.default_rng(0))


@cache
def add_gradients_of(kit: Kit) -> Callable[..., float]:
    add_gradient = policy_of(kit).network.add_gradient

    @kit.kernel(*MODULES)
    def add_gradients(
        net: Blocks, gradient: Blocks, work: Blocks, inputs: Inputs, labels: Labels, rows: Words
    ) -> float:
        """Add the gradient of these samples' total loss, and return that loss."""
        loss = 0.0
        for row in rows:
            loss += add_gradient(net, gradient, work, inputs[row], labels[row])
        return loss

    return add_gradients


@kernel
def adam(
    net: Blocks, gradient: Blocks, mean: Blocks, square: Blocks, rate: float, step: int
) -> None:
    """Make update number `step`, counted from 1, and clear the gradient. β₁ = 0.9, β₂ = 0.999."""
    size = np.float32(rate * math.sqrt(1 - 0.999**step) / (1 - 0.9**step))
    for row in range(len(net)):
        for unit in range(WIDTH):
            # The offset keeps the averages of unused weights from decaying into slow subnormals.
            slope = gradient[row, unit] + np.float32(1e-12)
            average = mean[row, unit] + np.float32(0.1) * (slope - mean[row, unit])
            power = square[row, unit] + np.float32(0.001) * (slope * slope - square[row, unit])
            net[row, unit] -= size * average / (np.sqrt(power) + np.float32(1e-3))
            mean[row, unit], square[row, unit], gradient[row, unit] = average, power, 0
