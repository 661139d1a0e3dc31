"""The network of `network.py` in PyTorch, and the loss that trains it."""

import torch
from torch import Tensor

from tablee.ai.training.losses import cross_entropy, cut, squared_error, sum_rows
from tablee.games.lost_cities.ai import network as nn
from tablee.games.lost_cities.ai.cardsets import RANKS
from tablee.games.lost_cities.ai.features import CONTEXT, FACTS
from tablee.games.lost_cities.ai.layout import MAX_COLOURS

# Beside the gain's.
_LUCK_WEIGHT, _BELIEF_WEIGHT = 0.3, 0.03


def forward(net: Tensor, inputs: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """The gain, its spread, and the outputs of the layer `CARDS` for each colour."""
    starts = nn.AMOUNT, nn.HIDDEN_CONTEXT, nn.SUM_CONTEXT, nn.EMBED, nn.CARDS, nn.TOP_LAYER
    *lower, top, bias, heads = cut(net, *starts, nn.TOP_BIAS, nn.GAIN)
    fact, amount, hidden_context, sum_context, embed, cards = lower
    context = inputs[:, :CONTEXT]
    colours = inputs[:, nn.STARTS[0] :].reshape(len(inputs) * MAX_COLOURS, -1)
    facts, amounts = colours[:, :FACTS], colours[:, FACTS:] / nn.POINTS
    own = torch.addmm(sum_rows(fact, nn.BLOCKS, facts), amounts, amount.view(amounts.shape[1], -1))
    base = sum_rows(hidden_context, nn.BLOCKS, context)
    hidden = (own.unflatten(0, (-1, MAX_COLOURS)) + base[:, None]).relu()
    in_play = torch.arange(MAX_COLOURS) < inputs[:, nn.COLOUR_COUNT, None]
    total = sum_rows(sum_context, 1, 2 * context + inputs[:, nn.FROM_DECK, None])
    total = total + (hidden * in_play[:, :, None]).sum(1) @ embed
    gain, spread = ((total.relu() @ top + bias).relu() @ heads.T + total[:, :2]).T
    return gain, spread, hidden @ cards[:, : nn.LUCK + RANKS]


def loss(net: Tensor, inputs: Tensor, labels: Tensor) -> Tensor:
    (gain, spread, cards), samples = forward(net, inputs), torch.arange(len(inputs))
    # It is variances that add up, so the spread s is fitted by its square: the loss is least,
    # at |s|³/3 − variance × s, when s² is the mean variance.
    misfit = spread.abs() ** 3 / 3 - labels[:, nn.VARIANCE] * spread
    beliefs = cards[samples, labels[:, nn.BELIEF_COLOUR].long(), nn.BELIEF : nn.BELIEF + RANKS]
    unseen, held = _copies(labels[:, nn.UNSEEN]), _copies(labels[:, nn.THEY_HELD])
    drew = labels[:, nn.DRAWN] >= 0
    drawn = labels[drew, nn.DRAWN].long()
    luck = cards[samples[drew], drawn >> 4, nn.LUCK + (drawn & 15)]
    return (
        squared_error(gain, labels[:, nn.GAINED])
        + labels[:, nn.VARIANCE_WEIGHT] @ misfit
        + _BELIEF_WEIGHT * cross_entropy(beliefs, held / unseen.clamp(min=1), unseen)
        + _LUCK_WEIGHT * squared_error(luck, labels[drew, nn.DRAWN_LUCK])
    )


def _copies(sets: Tensor) -> Tensor:
    """How many cards of each rank each of these sets has."""
    bits = sets.long()[:, None]
    return torch.cat([bits & 3, (bits >> torch.arange(2, RANKS + 1)) & 1], 1).float()
