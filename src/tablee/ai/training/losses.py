"""The sparse network in PyTorch, and what the losses of other networks are made from.

A game with a network of its own has a `loss.py`, whose `loss(net, inputs, labels)` is the total
over a batch of samples. `net` is the same array of rows that the compiled network reads.
"""

from itertools import pairwise

from tablee.ai.compiled.afterstates import LEAD
from tablee.ai.compiled.network import BLOCKS, HEADS, SECOND_BIAS, SECOND_LAYER
from tablee.ai.compiled.vectors import WIDTH
from tablee.extras import needs_extra

with needs_extra("train"):
    import torch
    from torch import Tensor
    from torch.nn import functional

LEAD_WEIGHT = 0.5
"""Beside the cross-entropy of a chance."""


def cut(net: Tensor, *starts: int) -> list[Tensor]:
    """The layers, cut before each of these rows. A slice each would cost a whole gradient each."""
    edges = 0, *(start % len(net) for start in starts), len(net)
    return list(torch.split(net, [end - start for start, end in pairwise(edges)]))


def sum_rows(layer: Tensor, blocks: int, facts: Tensor) -> Tensor:
    """For each row of facts, the sum of their weights. A fact has `blocks` rows of the layer."""
    return functional.embedding_bag(facts, layer.view(-1, blocks * WIDTH), mode="sum")


def read_facts(layer: Tensor, blocks: int, lists: Tensor) -> Tensor:
    """The same, for lists of facts that each start with their length."""
    lengths, cells = lists[:, 0], lists[:, 1:]
    facts, starts = cells[torch.arange(cells.shape[1]) < lists[:, :1]], lengths.cumsum(0) - lengths
    return functional.embedding_bag(facts, layer.view(-1, blocks * WIDTH), starts, mode="sum")


def cross_entropy(odds: Tensor, chances: Tensor, weights: Tensor | None = None) -> Tensor:
    """`odds` are log-odds."""
    return functional.binary_cross_entropy_with_logits(odds, chances, weights, reduction="sum")


def squared_error(found: Tensor, wanted: Tensor) -> Tensor:
    """Halved, so that its gradient is the error itself."""
    return functional.mse_loss(found, wanted, reduction="sum") / 2


def forward(net: Tensor, inputs: Tensor) -> Tensor:
    """The sparse network's three heads, a column each."""
    first, second, bias, heads = cut(net, SECOND_LAYER, SECOND_BIAS, HEADS)
    return (read_facts(first, BLOCKS, inputs).relu() @ second + bias).relu() @ heads.T


def loss(net: Tensor, inputs: Tensor, labels: Tensor) -> Tensor:
    heads = forward(net, inputs)
    entropy = cross_entropy(heads[:, :LEAD], labels[:, :LEAD])
    return entropy + LEAD_WEIGHT * squared_error(heads[:, LEAD], labels[:, LEAD])
