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


class Outputs(NamedTuple):
    logits: Tensor
    gaps: Tensor
    """By move, in log-odds and in `LEAD_UNIT`s. Only the differences between moves matter."""
    log_odds: Tensor
    lead: Tensor
    """In points."""

    @property
    def values(self) -> Tensor:
        return torch.stack([self.log_odds.sigmoid(), self.lead], 1)


def forward(weights: Tensor, features: PolicyFeatures, positions: Positions) -> Outputs:
    # A GPU is several times quicker on 16 bits. The heads keep 32, as their differences are small.
    table = weights[at.FACTS :].bfloat16() if weights.is_cuda else weights[at.FACTS :]
    parts = positions.parts.sums(table)
    by_part, log_odds, lead = read_parts(
        weights, features, (parts + parts[:, :1]).relu(), positions.parts.is_used, positions.ahead
    )
    # Picking each choice's part by a product has a much quicker gradient than indexing has.
    pointing = positions.pointers[..., None] == torch.arange(features.PARTS, device=table.device)
    choices = (pointing.to(table.dtype) @ by_part + positions.choices.sums(table)).relu()
    scores = choices.float() @ weights[at.LOGIT : at.ODDS].T
    return Outputs(*by_move(scores, positions.pairs, positions.counts), log_odds, lead)


def read_parts(
    weights: Tensor, features: PolicyFeatures, parts: Tensor, is_used: Tensor, ahead: Tensor
) -> tuple[Tensor, Tensor, Tensor]:
    """What each part's choices start from, the log-odds of the mover's winning, and the lead."""
    *layers, lines = weights[: at.FACTS].to(parts.dtype).split(UNITS)

    def layer(first: int, inputs: Tensor) -> Tensor:
        return inputs @ layers[first // UNITS][: inputs.shape[-1]]

    def line(number: int) -> Tensor:
        return lines[number - at.OWN_BIAS]

    own = (layer(at.OWN, parts) + line(at.OWN_BIAS)).relu() * is_used[..., None]
    whole = (layer(at.WHOLE, own.sum(1)) + line(at.WHOLE_BIAS)).relu()
    mixed = layer(at.MIX_OWN, own) + (layer(at.MIX_WHOLE, whole) + line(at.MIX_BIAS))[:, None]
    if features.IN_A_ROW:
        mixed = mixed + layer(at.MIX_NEIGHBOURS, _messages(own))
    mixed = mixed.relu() * is_used[..., None]

    value = layer(at.VALUE_PARTS, mixed.sum(1)) + layer(at.VALUE_WHOLE, whole) + line(at.VALUE_BIAS)
    odds, slope, gain = weights[at.ODDS : at.FACTS] @ value.relu().float().T
    lead = ahead / features.LEAD_UNIT + gain
    # The lead helps to tell the odds, but is not bent to fit them.
    return layer(at.POINTED, mixed), odds + (1 + slope) * lead.detach(), features.LEAD_UNIT * lead


def by_move(scores: Tensor, pairs: Tensor, counts: Tensor) -> tuple[Tensor, Tensor]:
    """From the choices' scores, the moves' logits and gaps."""
    chosen = pairs.flatten(1).long()[..., None].expand(-1, -1, scores.shape[2])
    sums = scores.gather(1, chosen).unflatten(1, (-1, 2)).sum(2)
    is_legal = torch.arange(sums.shape[1], device=sums.device) < counts[:, None]
    return sums[..., 0].where(is_legal, ILLEGAL), sums[..., 1:]


def _messages(own: Tensor) -> Tensor:
    reach, in_the_row = max(at.NEIGHBOURS), own[:, 1:, : at.MESSAGE]
    padded, count = functional.pad(in_the_row, (0, 0, reach, reach)), in_the_row.shape[1]
    around = [padded[:, reach + step : reach + step + count] for step in at.NEIGHBOURS]
    return functional.pad(torch.cat(around, 2), (0, 0, 1, 0))
