"""What the policy network learns from a round of self-play: its moves, returns and loss."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from tablee.ai.training.policy_model import ILLEGAL, Outputs

TRACE, CLIP = 0.7, 0.2
USUAL_ADVANTAGE = 0.12
"""About the standard deviation of an advantage, by which the policy's loss is divided."""
VALUE_WEIGHT, GAP_WEIGHT, LEAD_WEIGHT = 2.0, 2.0, 0.5
USUAL_SLIP = 0.15
"""In log-odds. A slip that is this much worse than another is made 1/e as often."""


class Turn(NamedTuple):
    """One move in each of many games."""

    seats: Tensor
    actions: Tensor
    action_logs: Tensor
    values: Tensor
    """The chance and the lead, as the mover saw them."""
    slips: Tensor
    """Whether the move was a mistake made on purpose, to learn what such moves cost."""
    costs: Tensor
    ended: Tensor
    results: Tensor
    luck: Tensor
    """Of the card drawn. It averages 0, so taking it out of a return only lessens the noise."""


class Goal(NamedTuple):
    point_worth: float
    lead_unit: float
    temperature: float | Tensor
    """The weight of the policy's entropy. A move that is this much worse is played 1/e as often."""

    def utility(self, values: Tensor) -> Tensor:
        return values[..., 0] + self.point_worth * values[..., 1]


def sampled(outputs: Outputs, slips: Tensor, uniform: Tensor) -> tuple[Tensor, Tensor]:
    """An action in each game, by the Gumbel trick, and the log of its probability in the policy."""
    logs = outputs.logits.log_softmax(1)
    careless = (outputs.gaps[..., 0] / USUAL_SLIP).where(outputs.logits > ILLEGAL, ILLEGAL)
    actions = (careless.where(slips[:, None], logs) - (-uniform.clamp(1e-9).log()).log()).argmax(1)
    return actions, logs.gather(1, actions[:, None])[:, 0]


def returns(turns: list[Turn], seats: Tensor, values: Tensor) -> list[tuple[Tensor, Tensor]]:
    """For each move, the λ-return of the chance and of the lead, and whether it is known.

    `seats` and `values` are those of the position after the last turn.
    """
    found, both = [], torch.arange(2, device=seats.device)
    following, is_known = values[:, None].expand(-1, 2, -1), seats[:, None] == both
    for turn in reversed(turns):
        following = _by_seat(turn.results).where(turn.ended[:, None, None], following)
        is_own, is_known = turn.seats[:, None] == both, is_known | turn.ended[:, None]
        # A seat whose next turn is past the last one learns nothing from its last move. The
        # rival's estimate cannot stand in: it is blind to the cards that this seat has kept.
        counts = (is_known & is_own).any(1)
        own = (following * is_own[..., None]).sum(1) - turn.luck
        own = own.where(counts[:, None], turn.values)
        found.append((own, counts))
        # Neither seat's earlier moves are to answer for a slip.
        traced = turn.values.where(turn.slips[:, None], turn.values.lerp(own, TRACE))
        following = traced[:, None].where(is_own[..., None], following)
        is_known = is_own | (is_known & ~turn.slips[:, None])
    return found[::-1]


def ppo_loss(outputs: Outputs, turn: Turn, targets: Tensor, is_known: Tensor, goal: Goal) -> Tensor:
    """A slip teaches only the gaps, as it was not the policy's move."""
    logs, made = outputs.logits.log_softmax(1), turn.actions[:, None]
    advantage = goal.utility(targets - turn.values) - turn.costs
    ratio = (logs.gather(1, made)[:, 0] - turn.action_logs).where(~turn.slips, 0.0).exp()
    gain = torch.minimum(ratio * advantage, ratio.clamp(1 - CLIP, 1 + CLIP) * advantage)
    entropy = -(logs.exp() * logs).sum(1)
    own_loss = VALUE_WEIGHT * _miss(outputs.log_odds, outputs.lead, targets, goal)
    own_loss = own_loss - (gain + goal.temperature * entropy) / USUAL_ADVANTAGE

    # As in a duelling network, a move's value is the position's, plus its gap to the usual move.
    is_made = made == torch.arange(logs.shape[1], device=logs.device)
    gap = ((is_made.float() - logs.exp().detach())[..., None] * outputs.gaps).sum(1)
    log_odds = outputs.log_odds.detach() + gap[:, 0]
    gap_loss = _miss(log_odds, outputs.lead.detach() + goal.lead_unit * gap[:, 1], targets, goal)
    return (is_known * (~turn.slips * own_loss + GAP_WEIGHT * gap_loss)).mean()


def imitation_loss(outputs: Outputs, advice: Tensor, goal: Goal) -> Tensor:
    """`advice` has a teacher's chance and lead for each move."""
    liking = (goal.utility(advice) / goal.temperature).softmax(1)
    miss = _miss(outputs.log_odds, outputs.lead, (liking[..., None] * advice).sum(1), goal)
    return (VALUE_WEIGHT * miss - (liking * outputs.logits.log_softmax(1)).sum(1)).mean()


def _miss(log_odds: Tensor, lead: Tensor, targets: Tensor, goal: Goal) -> Tensor:
    chance = functional.binary_cross_entropy_with_logits(log_odds, targets[:, 0], reduction="none")
    return chance + LEAD_WEIGHT * ((lead - targets[:, 1]) / goal.lead_unit).square()


def _by_seat(values: Tensor) -> Tensor:
    """From one seat's chance and lead, its own and then its rival's."""
    return torch.stack([values, torch.stack([1 - values[:, 0], -values[:, 1]], 1)], 1)
