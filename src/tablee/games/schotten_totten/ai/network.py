"""One network for every stone, and a layer that adds the nine up, with the gradient.

    hidden(s) = ReLU(SECOND · ReLU(facts of s))       128 units, then 64
    chance(s) = sigmoid(STONE · hidden(s))            or 0 or 1, once its fate is known
    sum       = Σ EMBED · hidden(s) + SHAPE · shape(chances) + the hand's fact

Two heads read ReLU(sum): the log-odds of winning the round, and its final lead.
"""

import math

import numpy as np

from tablee.ai.compiled import layers, network
from tablee.ai.compiled.layers import (
    accumulate,
    clear,
    cross_entropy,
    head_backward,
    head_forward,
    sigmoid,
)
from tablee.ai.compiled.network import Labels, Unit
from tablee.ai.compiled.vectors import WIDTH, Blocks, add_scaled, dot, load, store, zeros
from tablee.ai.compiler import helper, inline
from tablee.ai.facts import Inputs
from tablee.games.schotten_totten.ai.features import FACTS, LEAD_UNIT, MINE, MOST_FACTS, OPEN
from tablee.games.schotten_totten.cards import STONES

BLOCKS, HAND_FACTS = 2, 4 * 6 * 5
SECOND = BLOCKS * FACTS
EMBED, HAND = SECOND + BLOCKS * WIDTH, SECOND + (BLOCKS + 1) * WIDTH
SHAPE = HAND + HAND_FACTS
STONE, WIN, LEAD, ROWS = range(SHAPE + 3, SHAPE + 7)

# Rows of `work`. Each stone has the first layer's and the second's; CHANCES has a unit a stone.
LAYERS = BLOCKS + 1
CHANCES, SUM, _SUM_ERRORS, SPARE, _ERRORS = range(LAYERS * STONES, LAYERS * STONES + 5)
# A sample has a list of facts and a fate for each stone, then the hand's fact. Its labels are the
# kit's three, then each stone's chance.
STRIDE, OWNERS = MOST_FACTS + 2, 3
_LEAD_WEIGHT, _STONE_WEIGHT, _NEARLY = 0.5, 0.3, 0.98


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
        stones, mine = stones + right, mine * (1 - _NEARLY * left * middle * right)
        theirs *= 1 - _NEARLY * (1 - left) * (1 - middle) * (1 - right)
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


@helper
def _add_gradient(
    net: Blocks, gradient: Blocks, work: Blocks, inputs: Inputs, labels: Labels
) -> float:
    clear(work, SUM)
    for stone in range(STONES):
        facts = inputs[STRIDE * stone : STRIDE * (stone + 1)]
        layers.read_facts(net, work, facts, BLOCKS, -1, LAYERS * stone)
        work[CHANCES, stone] = judge(net, work, LAYERS * stone, facts[-1])
        accumulate(work, SUM, load(work, SPARE), 1.0)
    (odds, lead), shape = heads(net, work, inputs[-1]), _shape(work[CHANCES])
    clear(work, _SUM_ERRORS)
    head_backward(net, gradient, WIN, work, SUM, sigmoid(odds) - labels[1], _SUM_ERRORS)
    head_backward(net, gradient, LEAD, work, SUM, _LEAD_WEIGHT * (lead - labels[2]), _SUM_ERRORS)
    loss = cross_entropy(odds, labels[1]) + _LEAD_WEIGHT * (lead - labels[2]) ** 2 / 2
    errors = load(work, _SUM_ERRORS)
    accumulate(gradient, HAND + inputs[-1], errors, 1.0)
    for index in range(3):
        accumulate(gradient, SHAPE + index, errors, shape[index])
        work[SPARE, index] = dot(load(net, SHAPE + index), errors)
    for stone in range(STONES):
        facts, row = inputs[STRIDE * stone : STRIDE * (stone + 1)], LAYERS * stone
        second = row + BLOCKS
        clear(work, _ERRORS)
        layers.backward(net, gradient, EMBED, work, second, errors, _ERRORS)
        if facts[-1] == OPEN:
            chance, owner = work[CHANCES, stone], labels[OWNERS + stone]
            error = _slope(work[CHANCES], stone, work[SPARE]) * chance * (1 - chance)
            error += _STONE_WEIGHT * (chance - owner)
            head_backward(net, gradient, STONE, work, second, error, _ERRORS)
            loss += _STONE_WEIGHT * cross_entropy(head_forward(net, STONE, work, second), owner)
        layers.second_backward(net, gradient, SECOND, work, BLOCKS, row, facts, _ERRORS)
    return float(loss)


@inline
def _slope(chances: Labels, stone: int, shape_errors: Labels) -> float:
    """∂loss/∂(a stone's chance), through the shape."""
    slope = float(shape_errors[0])
    for first in range(max(0, stone - 2), min(stone, STONES - 3) + 1):
        mine = theirs = _NEARLY
        for other in range(first, first + 3):
            if other != stone:
                mine, theirs = mine * chances[other], theirs * (1 - chances[other])
        slope += shape_errors[1] * mine / (1 - mine * chances[stone])
        slope -= shape_errors[2] * theirs / (1 - theirs * (1 - chances[stone]))
    return slope


class Network(network.Network):
    rows, work_rows, inputs, labels = ROWS, _ERRORS + 2, STRIDE * STONES + 1, OWNERS + STONES
    add_gradient, lead_unit = staticmethod(_add_gradient), LEAD_UNIT

    def initial(self, rng: np.random.Generator) -> Blocks:
        scale = np.full((ROWS, 1), 0.1)
        scale[:SECOND], scale[EMBED:SHAPE], scale[SHAPE:STONE] = 0.04, 0.02, 0.4
        return rng.normal(0, scale, (ROWS, WIDTH)).astype(np.float32)

    def hidden_layers(self) -> list[list[Unit]]:
        second = [Unit(slice(SECOND, EMBED), n, EMBED + n) for n in range(WIDTH)]
        return [network.first_layer(BLOCKS, SECOND), second]
