"""What the kit needs of a value network, and the sparse one that serves by default.

The sparse network is a perceptron: facts → 256 → 64 → three heads. Two are log-odds, of the
utility and of the chance of winning, and one is the final lead.
"""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tablee.ai.compiled import layers
from tablee.ai.compiled.vectors import WIDTH, Blocks, aligned, load
from tablee.ai.compiled.weights import Arrays
from tablee.ai.compiler import helper
from tablee.ai.facts import Inputs
from tablee.core.errors import TableeError
from tablee.core.text import Text

Labels = NDArray[np.float32]

BLOCKS = 4
"""The first layer's width, in blocks."""

# The weights start with BLOCKS rows for each fact. The other rows are counted from the end.
SECOND_LAYER = -(BLOCKS * WIDTH + 4)
SECOND_BIAS, HEADS = -4, -3

_SECOND = BLOCKS
"""The row of `work` after the first layer's."""


class Unit(NamedTuple):
    """Where a hidden unit's weights are: a column of some rows in, and any NumPy index out."""

    inputs: slice
    column: int
    outputs: Any


def first_layer(blocks: int, second: int) -> list[Unit]:
    """The units that `layers.read_facts` writes, when the next layer's rows start at `second`."""
    return [
        Unit(slice(unit // WIDTH, second, blocks), unit % WIDTH, second + unit)
        for unit in range(blocks * WIDTH)
    ]


class Network(ABC):
    """The shape of a network. Its weights, `net`, are passed around apart from it.

    It is trained on the loss in its game's `loss.py`: see `training/losses.py`.
    """

    rows: int
    work_rows: int
    inputs: int
    labels: int
    lead_unit: float

    @abstractmethod
    def initial(self, rng: np.random.Generator) -> Blocks:
        """Weights to start training from."""

    @abstractmethod
    def hidden_layers(self) -> list[list[Unit]]: ...

    def renamed(self, saved: Arrays) -> Arrays:
        """The arrays of a file in which an earlier release gave them other names."""
        return saved

    def upgrade(self, saved: Blocks) -> Blocks:
        """Weights, or Adam's moments, that an earlier release saved in another shape."""
        return saved

    def restored(self, saved: Arrays, name: str) -> Blocks:
        """A copy of saved weights. Their shape is checked, as compiled code checks no index."""
        array = self.upgrade(self.renamed(saved).get(name, np.zeros(0)))
        if array.shape != (self.rows, WIDTH):
            problem = "The saved weights “{name}” are missing, or fit another network."
            raise TableeError(Text(problem, {"name": name}))
        return aligned(array)


@helper
def evaluate(net: Blocks, work: Blocks, facts: Inputs) -> tuple[float, float, float]:
    """The three heads. Each layer's sums are left in `work`."""
    end = len(net)
    layers.read_facts(net, work, facts, BLOCKS, -1, 0)
    layers.second_forward(net, end + SECOND_LAYER, work, BLOCKS, 0, load(net, end + SECOND_BIAS))
    return (
        layers.head_forward(net, end + HEADS, work, _SECOND),
        layers.head_forward(net, end + HEADS + 1, work, _SECOND),
        layers.head_forward(net, end + HEADS + 2, work, _SECOND),
    )


class SparseNetwork(Network):
    """For positions with up to `most_facts` out of `facts`. Leads count in `lead_unit` points."""

    work_rows, labels = _SECOND + 1, 3

    def __init__(self, facts: int, most_facts: int, lead_unit: float) -> None:
        if facts > np.iinfo(np.int16).max:
            raise TableeError(Text(f"A network reads 32,767 facts at most, not {facts:,}."))
        self.rows, self.inputs = BLOCKS * facts - SECOND_LAYER, 1 + most_facts
        self.lead_unit = lead_unit

    def initial(self, rng: np.random.Generator) -> Blocks:
        net = rng.normal(0, 0.1, (self.rows, WIDTH)).astype(np.float32)
        net[:SECOND_LAYER] *= 0.3
        return net

    def hidden_layers(self) -> list[list[Unit]]:
        first = first_layer(BLOCKS, SECOND_LAYER)
        into_second, heads = slice(SECOND_LAYER, HEADS), slice(HEADS, None)
        return [first, [Unit(into_second, unit, (heads, unit)) for unit in range(WIDTH)]]
