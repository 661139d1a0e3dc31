"""A network's hand-written gradient against central finite differences of its loss."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from tablee.ai.compiled.vectors import WIDTH, Blocks, aligned, blocks
from tablee.ai.training.optimiser import add_gradients_of
from tablee.ai.training.trainer import SelfPlayTrainer

SAMPLES = 60
STEP = 1e-4
TOLERANCE = 0.1
"""As a share of the gradient's length: a step crosses the kinks of a few ReLUs."""


def check_gradient(trainer: SelfPlayTrainer) -> None:
    """On samples of self-play, for each few rows of the weights. Raises `AssertionError`."""
    rng, network = np.random.default_rng(0), trainer.network
    # A layer that starts at zero would hide any fault in the layers below it.
    net = aligned(network.initial(rng) + rng.normal(0, 0.01, (network.rows, WIDTH)))
    samples, order = trainer.sample(net, 0, 0.0)
    add_gradients, work = add_gradients_of(trainer.kit), blocks(network.work_rows)
    claimed, ignored = blocks(network.rows), blocks(network.rows)

    def loss(gradient: Blocks = ignored) -> float:
        return add_gradients(net, gradient, work, samples.inputs, samples.labels, order[:SAMPLES])

    loss(claimed)
    assert claimed.any(), "the gradient is zero"
    # Heads and biases come last, and are a row each.
    edges = sorted({*range(0, network.rows - 8, WIDTH), *range(network.rows - 8, network.rows + 1)})
    for start, end in pairwise(edges):
        part = claimed[start:end]
        # Signs that agree with the gradient show a wrong size, and random ones a missing term.
        for signs in np.sign(part), rng.choice([-1.0, 1.0], part.shape).astype(np.float32):
            found, said = _slope(loss, net[start:end], signs), float((part * signs).sum())
            slack = TOLERANCE * float(np.linalg.norm(part)) + 0.02 * abs(said) + 0.02
            assert abs(found - said) <= slack, (
                f"the gradient of rows {start} to {end - 1} gives a slope of {said:.4g}, "
                f"and finite differences {found:.4g}"
            )


def _slope(loss: Callable[[], float], weights: Blocks, direction: Blocks) -> float:
    original = weights.copy()
    weights[:] = original + STEP * direction
    above = loss()
    weights[:] = original - STEP * direction
    below = loss()
    weights[:] = original
    return (above - below) / (2 * STEP)
