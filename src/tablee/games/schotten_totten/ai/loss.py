"""The network of `network.py` in PyTorch, and the loss that trains it."""

import torch
from torch import Tensor

from tablee.ai.compiled.afterstates import CHANCE, LEAD
from tablee.ai.training.losses import LEAD_WEIGHT, cross_entropy, cut, read_facts, squared_error
from tablee.games.schotten_totten.ai import network as nn
from tablee.games.schotten_totten.ai.features import MINE, OPEN
from tablee.games.schotten_totten.cards import STONES

_STONE_WEIGHT = 0.3


def forward(net: Tensor, inputs: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """The log-odds of winning the round, its final lead, and the log-odds of each stone."""
    starts = nn.SECOND, nn.EMBED, nn.HAND, nn.SHAPE, nn.STONE, nn.WIN
    first, second, embed, hand, shape, stone, heads = cut(net, *starts)
    lists, fates = inputs[:, :-1].reshape(-1, nn.STRIDE), _fates(inputs)
    hidden = (read_facts(first, nn.BLOCKS, lists).relu() @ second).relu().unflatten(0, (-1, STONES))
    stones = hidden @ stone[0]
    chances = torch.where(fates == OPEN, stones.sigmoid(), fates == MINE)
    figures = chances.sum(1) - STONES / 2, _breach(chances), _breach(1 - chances)
    total = hidden.sum(1) @ embed + torch.stack(figures, 1) @ shape + hand[inputs[:, -1]]
    odds, lead = heads @ total.relu().T
    return odds, lead, stones


def loss(net: Tensor, inputs: Tensor, labels: Tensor) -> Tensor:
    odds, lead, stones = forward(net, inputs)
    return (
        cross_entropy(odds, labels[:, CHANCE])
        + LEAD_WEIGHT * squared_error(lead, labels[:, LEAD])
        + cross_entropy(stones, labels[:, nn.OWNERS :], _STONE_WEIGHT * (_fates(inputs) == OPEN))
    )


def _fates(inputs: Tensor) -> Tensor:
    return inputs[:, nn.STRIDE - 1 :: nn.STRIDE]


def _breach(chances: Tensor) -> Tensor:
    """−log of the chance that no three neighbours fall."""
    return -torch.log1p(-nn.NEARLY * chances[:, :-2] * chances[:, 1:-1] * chances[:, 2:]).sum(1)
