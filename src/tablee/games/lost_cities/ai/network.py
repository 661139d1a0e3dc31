"""A Deep Sets network over the colours, with its gradient.

    hidden(c) = ReLU(colour c + context)                    128 units, the same weights for each
    sum       = context + Σ EMBED · hidden(c)               64
    top       = ReLU(TOP_LAYER · ReLU(sum) + TOP_BIAS)      64, then two heads

A move changes two colours at most, so the rest of the sum serves for all moves.
"""

import numpy as np

from tablee.ai.compiled import layers, network
from tablee.ai.compiled.layers import accumulate, clear, cross_entropy, head_forward, sigmoid
from tablee.ai.compiled.network import Labels, Unit
from tablee.ai.compiled.vectors import WIDTH, Blocks, add_scaled, load, store, zeros
from tablee.ai.compiled.weights import Arrays
from tablee.ai.compiler import helper, inline
from tablee.ai.facts import Inputs
from tablee.games.lost_cities.ai.cardsets import RANKS, copies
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
_TOP_ERRORS, _SUM_ERRORS, _CARD_ERRORS, _HIDDEN_ERRORS, _BASE_ERRORS = range(SPARE, SPARE + 5)

# A sample's inputs are the context, these two, then each colour's.
COLOUR_COUNT, FROM_DECK = CONTEXT, CONTEXT + 1
STARTS = tuple(CONTEXT + 2 + (FACTS + AMOUNTS) * colour for colour in range(MAX_COLOURS + 1))
# Its labels. Beliefs are quickly learnt, so a sample has those of one colour, as two sets.
GAINED, VARIANCE, VARIANCE_WEIGHT = range(3)
DRAWN, DRAWN_LUCK, BELIEF_COLOUR, UNSEEN, THEY_HELD, NOTES = range(3, 9)
LABELS = NOTES + 4  # The trainer keeps four notes after them.
# The weights of these in the loss, beside the gain's.
_LUCK_WEIGHT, _BELIEF_WEIGHT = 0.3, 0.03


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


@helper
def _add_gradient(
    net: Blocks, gradient: Blocks, work: Blocks, inputs: Inputs, labels: Labels
) -> float:
    set_context(net, work, inputs, int(inputs[FROM_DECK]), SUM)
    for colour in range(inputs[COLOUR_COUNT]):
        embed(net, work, inputs[STARTS[colour] :], HIDDEN + BLOCKS * colour, EMBED, PART)
        accumulate(work, SUM, load(work, PART), 1.0)
    for row in range(_TOP_ERRORS, _BASE_ERRORS + BLOCKS):
        clear(work, row)
    loss = _heads_backward(net, gradient, work, labels)
    errors, context = load(work, _SUM_ERRORS), inputs[:CONTEXT]
    layers.sparse_backward(gradient, SUM_CONTEXT + inputs[FROM_DECK], 2, context, errors)
    for colour in range(inputs[COLOUR_COUNT]):
        loss += _colour_backward(net, gradient, work, inputs[STARTS[colour] :], labels, colour)
    for block in range(BLOCKS):
        errors = load(work, _BASE_ERRORS + block)
        layers.sparse_backward(gradient, HIDDEN_CONTEXT + block, BLOCKS, context, errors)
    return loss


@inline
def _heads_backward(net: Blocks, gradient: Blocks, work: Blocks, labels: Labels) -> float:
    gain, spread = heads(net, work)
    # It is variances that add up, so the spread s is fitted by its square: the loss is least,
    # at |s|³/3 − variance × s, when s² is the mean variance.
    miss, weight = gain - labels[GAINED], labels[VARIANCE_WEIGHT]
    too_wide = weight * (abs(spread) * spread - labels[VARIANCE])
    errors = miss, too_wide
    for head in range(len(errors)):
        layers.head_backward(net, gradient, GAIN + head, work, TOP, errors[head], _TOP_ERRORS)
    accumulate(gradient, TOP_BIAS, load(work, _TOP_ERRORS), 1.0)
    work[_SUM_ERRORS, 0], work[_SUM_ERRORS, 1] = miss, too_wide
    layers.backward(net, gradient, TOP_LAYER, work, SUM, load(work, _TOP_ERRORS), _SUM_ERRORS)
    loss = miss**2 / 2 + weight * (abs(spread) ** 3 / 3 - labels[VARIANCE] * spread)
    return float(loss)


@inline
def _colour_backward(
    net: Blocks, gradient: Blocks, work: Blocks, inputs: Inputs, labels: Labels, colour: int
) -> float:
    hidden, loss = HIDDEN + BLOCKS * colour, 0.0
    has_cards = colour == labels[BELIEF_COLOUR] or colour == int(labels[DRAWN]) >> 4
    if has_cards:
        embed(net, work, inputs, hidden, CARDS, PART)
        loss = _card_errors(work[PART], labels, colour, work[_CARD_ERRORS])
    for block in range(BLOCKS):
        clear(work, _HIDDEN_ERRORS)
        for layer, row in (EMBED, _SUM_ERRORS), (CARDS, _CARD_ERRORS):
            if layer == EMBED or has_cards:
                first, errors = layer + WIDTH * block, load(work, row)
                layers.backward(net, gradient, first, work, hidden + block, errors, _HIDDEN_ERRORS)
        errors = load(work, _HIDDEN_ERRORS)
        accumulate(work, _BASE_ERRORS + block, errors, 1.0)
        layers.sparse_backward(gradient, FACT + block, BLOCKS, inputs[:FACTS], errors)
        for index in range(AMOUNTS):
            amount = inputs[FACTS + index] / POINTS
            accumulate(gradient, AMOUNT + BLOCKS * index + block, errors, amount)
    return loss


@inline
def _card_errors(outputs: Labels, labels: Labels, colour: int, errors: Labels) -> float:
    loss = 0.0
    for rank in range(RANKS):
        count = copies(int(labels[UNSEEN]), rank) * (colour == labels[BELIEF_COLOUR])
        odds, share = outputs[BELIEF + rank], copies(int(labels[THEY_HELD]), rank) / max(count, 1)
        was_drawn = labels[DRAWN] == ((colour << 4) | rank)
        miss = (outputs[LUCK + rank] - labels[DRAWN_LUCK]) * was_drawn
        errors[BELIEF + rank] = _BELIEF_WEIGHT * count * (sigmoid(odds) - share)
        errors[LUCK + rank] = _LUCK_WEIGHT * miss
        loss += _BELIEF_WEIGHT * count * cross_entropy(odds, share) + _LUCK_WEIGHT * miss**2 / 2
    return loss


class Network(network.Network):
    rows, work_rows, inputs, labels = ROWS, SPARE + 40, STARTS[-1], LABELS
    add_gradient = staticmethod(_add_gradient)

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
