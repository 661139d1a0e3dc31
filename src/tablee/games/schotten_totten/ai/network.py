"""One network for every stone, and a layer that adds the nine up.

    hidden(s) = ReLU(SECOND · ReLU(facts of s))       128 units, then 64
    chance(s) = sigmoid(STONE · hidden(s))            or 0 or 1, once its fate is known
    sum       = Σ EMBED · hidden(s) + SHAPE · shape(chances) + the hand's fact

Two heads read ReLU(sum): the log-odds of winning the round, and its final lead.
"""

import math

import numpy as np

from tablee.ai.compiled import layers, network
from tablee.ai.compiled.layers import head_forward, sigmoid
from tablee.ai.compiled.network import Labels, Unit
from tablee.ai.compiled.vectors import WIDTH, Blocks, add_scaled, load, store, zeros
from tablee.ai.compiler import helper, inline
from tablee.games.schotten_totten.ai.features import FACTS, LEAD_UNIT, MINE, MOST_FACTS, OPEN
from tablee.games.schotten_totten.cards import STONES

BLOCKS, HAND_FACTS = 2, 4 * 6 * 5
SECOND = BLOCKS * FACTS
EMBED, HAND = SECOND + BLOCKS * WIDTH, SECOND + (BLOCKS + 1) * WIDTH
SHAPE = HAND + HAND_FACTS
STONE, WIN, LEAD, ROWS = range(SHAPE + 3, SHAPE + 7)

# Rows of `work`. Each stone has the first layer's and the second's; CHANCES has a unit a stone.
LAYERS = BLOCKS + 1
CHANCES, SUM, SPARE = range(LAYERS * STONES, LAYERS * STONES + 3)
# A sample has a list of facts and a fate for each stone, then the hand's fact. Its labels are the
# kit's three, then each stone's chance.
STRIDE, OWNERS = MOST_FACTS + 2, 3
NEARLY = 0.98
"""Below 1, so that three sure stones in a row have a finite shape."""


@helper
def judge(net: Blocks, work: Blocks, row: int, fate: int) -> float:
    """From a stone's first layer, write its part of the sum in `SPARE`, and give its chance."""
    layers.second_forward(net, SECOND, work, BLOCKS, row, zeros())
    store(work, SPARE, layers.forward(net, EMBED, work, row + BLOCKS, zeros()))
    return sigmoid(head_forward(net, STONE, work, row + BLOCKS)) if fate == OPEN else fate == MINE


@inline
def _shape(chances: Labels) -> tuple[float, float, float]:
    """The stones to expect, and for each side −log of the chance that no three neighbours fall."""
    stones, mine, theirs = chances[0] + chances[1] - 4.5, 1.0, 1.0
    for first in range(STONES - 2):
        left, middle, right = chances[first], chances[first + 1], chances[first + 2]
        stones, mine = stones + right, mine * (1 - NEARLY * left * middle * right)
        theirs *= 1 - NEARLY * (1 - left) * (1 - middle) * (1 - right)
    return stones, -math.log(mine), -math.log(theirs)


@inline
def heads(net: Blocks, work: Blocks, hand_fact: int) -> tuple[float, float]:
    """From the stones' parts, added up in `SUM`, and their `CHANCES`."""
    total = add_scaled(load(work, SUM), load(net, HAND + hand_fact), 1.0)
    shape = _shape(work[CHANCES])
    for index in range(3):
        total = add_scaled(total, load(net, SHAPE + index), shape[index])
    store(work, SUM, total)
    return head_forward(net, WIN, work, SUM), head_forward(net, LEAD, work, SUM)


class Network(network.Network):
    rows, work_rows, inputs, labels = ROWS, SPARE + 1, STRIDE * STONES + 1, OWNERS + STONES
    lead_unit = LEAD_UNIT

    def initial(self, rng: np.random.Generator) -> Blocks:
        scale = np.full((ROWS, 1), 0.1)
        scale[:SECOND], scale[EMBED:SHAPE], scale[SHAPE:STONE] = 0.04, 0.02, 0.4
        return rng.normal(0, scale, (ROWS, WIDTH)).astype(np.float32)

    def hidden_layers(self) -> list[list[Unit]]:
        # Each of these feeds a whole row of EMBED, and one cell of STONE.
        second = [
            Unit(slice(SECOND, EMBED), n, ([EMBED + n] * WIDTH + [STONE], [*range(WIDTH), n]))
            for n in range(WIDTH)
        ]
        return [network.first_layer(BLOCKS, SECOND), second]
