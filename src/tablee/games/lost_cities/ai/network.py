"""A Deep Sets network over the colours.

    hidden(c) = ReLU(colour c + context)                    128 units, the same weights for each
    sum       = context + Σ EMBED · hidden(c)               64
    top       = ReLU(TOP_LAYER · ReLU(sum) + TOP_BIAS)      64, then two heads

A move changes two colours at most, so the rest of the sum serves for all moves.
"""

import numpy as np

from tablee.ai.compiled import layers, network
from tablee.ai.compiled.layers import head_forward
from tablee.ai.compiled.network import Unit
from tablee.ai.compiled.vectors import WIDTH, Blocks, add_scaled, load, store, zeros
from tablee.ai.compiled.weights import Arrays
from tablee.ai.compiler import helper
from tablee.ai.facts import Inputs
from tablee.games.lost_cities.ai.features import (
    AMOUNTS,
    COLOUR_FACTS,
    CONTEXT,
    CONTEXT_FACTS,
    FACTS,
)
from tablee.games.lost_cities.ai.layout import MAX_COLOURS

POINTS = 32
"""The network counts in units of this many points."""
BLOCKS = 2  # in a colour's hidden layer

# Rows of the weights. The sum's context has two for each fact: after a pile's card, or the deck's.
FACT, AMOUNT = 0, BLOCKS * COLOUR_FACTS
HIDDEN_CONTEXT = AMOUNT + BLOCKS * AMOUNTS
SUM_CONTEXT = HIDDEN_CONTEXT + BLOCKS * CONTEXT_FACTS
EMBED = SUM_CONTEXT + 2 * CONTEXT_FACTS
CARDS, TOP_LAYER, TOP_BIAS = (EMBED + WIDTH * n for n in (BLOCKS, 2 * BLOCKS, 2 * BLOCKS + 1))
# The heads: the lead still to be gained in the round, and its standard deviation. They also get
# the sum's first two units.
GAIN, SPREAD, ROWS = range(TOP_BIAS + 1, TOP_BIAS + 4)
# The layer CARDS has two outputs for each unseen rank of a colour: the log-odds that the card is
# in the other hand, and how lucky it would be to draw it.
BELIEF, LUCK = 0, 16

# Rows of `work`. BASE is the context's part of a hidden layer, and HIDDEN has one for each colour.
BASE, HIDDEN = 0, BLOCKS
SUM, TOP, PART, SPARE = (HIDDEN + BLOCKS * MAX_COLOURS + n for n in range(4))

# A sample's inputs are the context, these two, then each colour's.
COLOUR_COUNT, FROM_DECK = CONTEXT, CONTEXT + 1
STARTS = tuple(CONTEXT + 2 + (FACTS + AMOUNTS) * colour for colour in range(MAX_COLOURS + 1))
# Its labels. Beliefs are quickly learnt, so a sample has those of one colour, as two sets.
GAINED, VARIANCE, VARIANCE_WEIGHT = range(3)
DRAWN, DRAWN_LUCK, BELIEF_COLOUR, UNSEEN, THEY_HELD, NOTES = range(3, 9)
LABELS = NOTES + 4  # The trainer keeps four notes after them.


@helper
def set_context(net: Blocks, work: Blocks, context: Inputs, from_deck: int, target: int) -> None:
    """Write `BASE`, and in the row `target`, the context's part of the sum."""
    for block in range(BLOCKS + 1):
        layer = HIDDEN_CONTEXT + block if block < BLOCKS else SUM_CONTEXT + from_deck
        total = layers.sparse_forward(net, layer, 2, context[:CONTEXT], zeros())
        store(work, BASE + block if block < BLOCKS else target, total)


@helper
def embed(net: Blocks, work: Blocks, inputs: Inputs, hidden: int, layer: int, target: int) -> None:
    """Write a colour's hidden layer, and the outputs of `EMBED` or `CARDS`, to rows of `work`."""
    for block in range(BLOCKS):
        total = load(work, BASE + block)
        total = layers.sparse_forward(net, FACT + block, BLOCKS, inputs[:FACTS], total)
        for index in range(AMOUNTS):
            amount = np.float32(inputs[FACTS + index]) * np.float32(1 / POINTS)
            total = add_scaled(total, load(net, AMOUNT + BLOCKS * index + block), amount)
        store(work, hidden + block, total)
    total = zeros()
    for block in range(BLOCKS):
        total = layers.forward(net, layer + WIDTH * block, work, hidden + block, total)
    store(work, target, total)


@helper
def heads(net: Blocks, work: Blocks) -> tuple[float, float]:
    """From the row `SUM`: the gain and its spread, in units of `POINTS`."""
    store(work, TOP, layers.forward(net, TOP_LAYER, work, SUM, load(net, TOP_BIAS)))
    gain, spread = head_forward(net, GAIN, work, TOP), head_forward(net, SPREAD, work, TOP)
    return gain + work[SUM, 0], spread + work[SUM, 1]


class Network(network.Network):
    rows, work_rows, inputs, labels = ROWS, SPARE + 40, STARTS[-1], LABELS

    def initial(self, rng: np.random.Generator) -> Blocks:
        scale = np.zeros((ROWS, 1))
        scale[FACT:AMOUNT] = scale[EMBED:CARDS] = scale[GAIN] = 0.05
        scale[AMOUNT:HIDDEN_CONTEXT], scale[TOP_LAYER:TOP_BIAS] = 0.15, 0.12
        return (scale * rng.normal(size=(ROWS, WIDTH))).astype(np.float32)

    def hidden_layers(self) -> list[list[Unit]]:
        hidden = [
            Unit(slice(n // WIDTH, SUM_CONTEXT, BLOCKS), n % WIDTH, [EMBED + n, CARDS + n])
            for n in range(BLOCKS * WIDTH)
        ]
        summed = [Unit(slice(SUM_CONTEXT, CARDS), n, TOP_LAYER + n) for n in range(2, WIDTH)]
        top = [Unit(slice(TOP_LAYER, GAIN), n, (slice(GAIN, None), n)) for n in range(WIDTH)]
        return [hidden, summed, top]

    def renamed(self, saved: Arrays) -> Arrays:
        """Earlier releases saved two sets of weights. `careful` is that for a sound opponent."""
        return {
            "net" if name == "careful" else name.removeprefix("careful."): array
            for name, array in saved.items()
        }

    def upgrade(self, saved: Blocks) -> Blocks:
        """Those sets had a last row more: a third head, which chose between them."""
        return saved[:ROWS] if saved.shape == (ROWS + 1, WIDTH) else saved
