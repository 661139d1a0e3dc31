"""The policy network in PyTorch, for training. `compiled/policy_network.py` describes it."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from tablee.ai.compiled import policy_network as at
from tablee.ai.compiled.interfaces import PolicyFeatures, PolicyInputs
from tablee.ai.compiled.policy_network import UNITS
from tablee.ai.compiled.vectors import Blocks

ILLEGAL = -1e4
"""The logit of a place past the last legal move."""


class Bags(NamedTuple):
    """Lists of facts laid end to end, as `embedding_bag` takes them."""

    facts: Tensor
    starts: Tensor
    is_used: Tensor

    @classmethod
    def of(cls, lists: Tensor) -> "Bags":
        counts = lists[..., 0]
        is_fact = torch.arange(lists.shape[-1] - 1, device=lists.device) < counts[..., None]
        starts = counts.flatten().cumsum(0, dtype=torch.int32) - counts.flatten()
        return cls(lists[..., 1:][is_fact].int(), starts, counts > 0)

    def sums(self, table: Tensor) -> Tensor:
        sums = functional.embedding_bag(self.facts, table, self.starts, mode="sum")
        return sums.unflatten(0, self.is_used.shape)


class Positions(NamedTuple):
    """A batch of the network's inputs, on the device that trains."""

    parts: Bags
    choices: Bags
    pointers: Tensor
    pairs: Tensor
    counts: Tensor
    """Of the legal moves."""
    ahead: Tensor
    """The mover's lead as it stands, in points."""

    @classmethod
    def of(
        cls, inputs: PolicyInputs, counts: np.ndarray, ahead: np.ndarray, device: torch.device
    ) -> "Positions":
        parts, choices, *others = (
            torch.from_numpy(array).to(device, copy=True) for array in (*inputs, counts, ahead)
        )
        return cls(Bags.of(parts), Bags.of(choices), *others)


def initial_weights(features: PolicyFeatures, rng: np.random.Generator) -> Blocks:
    """By lines. The heads start near 0, so that the first policy is close to uniform."""
    scale = np.full((at.FACTS + features.FACTS, 1), 0.12)
    for layer in at.WHOLE, at.VALUE_PARTS:
        scale[layer : layer + UNITS] /= features.PARTS
    scale[at.MIX_WHOLE : at.POINTED] /= 2
    scale[at.OWN_BIAS : at.FACTS] = 0.01
    return np.asarray(scale * rng.normal(size=(len(scale), UNITS)), np.float32)


def forward(
    weights: Tensor, features: PolicyFeatures, positions: Positions
) -> tuple[Tensor, Tensor, Tensor]:
    """Each move's logit, the log-odds of the mover's winning, and the final lead in points."""
    # A GPU is several times quicker on 16 bits. The heads keep 32, as their differences are small.
    net = weights.bfloat16() if weights.is_cuda else weights
    *layers, lines, table = net.split(
        [UNITS] * (at.OWN_BIAS // UNITS) + [at.FACTS - at.OWN_BIAS, features.FACTS]
    )

    def layer(first: int, inputs: Tensor) -> Tensor:
        return inputs @ layers[first // UNITS][: inputs.shape[-1]]

    def line(number: int) -> Tensor:
        return lines[number - at.OWN_BIAS]

    parts, is_used = positions.parts.sums(table), positions.parts.is_used[..., None]
    own = (layer(at.OWN, (parts + parts[:, :1]).relu()) + line(at.OWN_BIAS)).relu() * is_used
    whole = (layer(at.WHOLE, own.sum(1)) + line(at.WHOLE_BIAS)).relu()
    mixed = layer(at.MIX_OWN, own) + (layer(at.MIX_WHOLE, whole) + line(at.MIX_BIAS))[:, None]
    if features.IN_A_ROW:
        mixed = mixed + layer(at.MIX_NEIGHBOURS, _messages(own))
    mixed = mixed.relu() * is_used

    # Picking each choice's part by a product has a much quicker gradient than indexing has.
    pointing = positions.pointers[..., None] == torch.arange(features.PARTS, device=net.device)
    pointed = pointing.to(net.dtype) @ layer(at.POINTED, mixed)
    scores = ((pointed + positions.choices.sums(table)).relu() @ line(at.SCORE)).float()
    logits = scores.gather(1, positions.pairs.flatten(1).long()).unflatten(1, (-1, 2)).sum(2)
    is_legal = torch.arange(logits.shape[1], device=net.device) < positions.counts[:, None]

    value = layer(at.VALUE_PARTS, mixed.sum(1)) + layer(at.VALUE_WHOLE, whole) + line(at.VALUE_BIAS)
    odds, slope, gain = weights[at.ODDS : at.FACTS] @ value.relu().float().T
    lead = positions.ahead / features.LEAD_UNIT + gain
    # The lead helps to tell the odds, but is not bent to fit them.
    log_odds = odds + (1 + slope) * lead.detach()
    return logits.where(is_legal, ILLEGAL), log_odds, features.LEAD_UNIT * lead


def _messages(own: Tensor) -> Tensor:
    reach, in_the_row = max(at.NEIGHBOURS), own[:, 1:, : at.MESSAGE]
    padded, count = functional.pad(in_the_row, (0, 0, reach, reach)), in_the_row.shape[1]
    around = [padded[:, reach + step : reach + step + count] for step in at.NEIGHBOURS]
    return functional.pad(torch.cat(around, 2), (0, 0, 1, 0))
