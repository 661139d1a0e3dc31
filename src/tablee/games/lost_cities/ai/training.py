"""What `tablee train lost-cities` runs. The value network’s targets have the luck taken out."""

import math
from collections.abc import Sequence

import numpy as np

from tablee.ai.compiled.afterstates import LEAD, Level, Workspace
from tablee.ai.compiled.network import Labels
from tablee.ai.compiled.vectors import Blocks
from tablee.ai.compiler import helper
from tablee.ai.facts import Inputs
from tablee.ai.rng import Words
from tablee.ai.training.policy_games import GameRows
from tablee.ai.training.selfplay import Matchup, Samples, td_errors, traced
from tablee.ai.training.two_stages import TwoStageTrainer
from tablee.core.game import AnyGame
from tablee.games.lost_cities.ai import layout as at
from tablee.games.lost_cities.ai import network as nn
from tablee.games.lost_cities.ai.afterstates import scored_by
from tablee.games.lost_cities.ai.features import colour_of
from tablee.games.lost_cities.ai.kernel import held_in, lead
from tablee.games.lost_cities.ai.levels import Style

HEURISTIC_SHARE = 0.1
"""The share of games against a heuristic partner, which show it weak players' positions."""

# What `_label` notes for `set_labels`. LUCK is how much better the card drawn was than the mean.
LEAD_NOW, SPREAD, MEAN_LUCK, LUCK = range(nn.NOTES, nn.LABELS)


@helper
def _label(
    net: Blocks, state: Words, workspace: Workspace, index: int, inputs: Inputs, labels: Labels
) -> None:
    move, work, deck = workspace.moves[index], workspace.work, state[at.DECK_SIZE]
    labels[LEAD_NOW] = lead(state, state[at.TURN]) + scored_by(state, move)
    labels[SPREAD], labels[nn.DRAWN] = workspace.own.spreads[index], -1
    labels[nn.BELIEF_COLOUR] = colour = deck % state[at.COLOURS]
    cards, held = colour_of(state, colour), held_in(state[at.HANDS + 1 - state[at.TURN]], colour)
    labels[nn.UNSEEN], labels[nn.THEY_HELD] = cards.unseen, held - cards.known
    if move >> 8 == 0:
        nn.set_context(net, work, inputs, 1, nn.SUM)
        for colour in range(state[at.COLOURS]):
            nn.embed(net, work, inputs[nn.STARTS[colour] :], nn.HIDDEN, nn.CARDS, nn.SPARE + colour)
        # The deck is in random order, so LUCK averages zero however badly the cards are judged.
        for card in state[at.DECK : at.DECK + deck]:
            labels[LUCK] = nn.POINTS * work[nn.SPARE + (card >> 4), nn.LUCK + (card & 15)]
            labels[nn.DRAWN], labels[MEAN_LUCK] = card, labels[MEAN_LUCK] + labels[LUCK] / deck
        labels[LUCK] -= labels[MEAN_LUCK]


class Trainer(TwoStageTrainer):
    games, value_games, match_games = 7_000_000, 3_750_000, 5000
    point_worth = 0.002
    peak_rate, cooling_games, trace = 0.0015, 30_000, 0.85
    exploring = Level(style=Style())
    precision, label = np.float32, staticmethod(_label)

    def any_game(self, rng: np.random.Generator) -> AnyGame:
        cards, size, back = rng.random(3).tolist()
        rules = "one-to-ten" if cards < 0.5 else "two-to-ten"
        return self.kind(rules=rules, expeditions=5 + (size < 0.15), take_back=back < 0.08)

    def policy_game(self, rng: np.random.Generator) -> AnyGame:
        cards, size, back, rounds = rng.random(4).tolist()
        return self.kind(
            rules="one-to-ten" if cards < 0.65 else "two-to-ten",
            expeditions=5 + (size < 0.1),
            take_back=back < 0.06,
            rounds=3 if rounds < 0.12 else 1,
        )

    def move_costs(self, rows: GameRows, moves: Words) -> np.ndarray:
        """Each draw from a pile in a row costs a little more, which keeps games moving."""
        return np.where(moves >> 8, 0.001 * (1 + rows.seen[:, at.STALL]), 0.0)

    def matchup(self, rng: np.random.Generator, played: int, progress: float) -> Matchup:
        left = 1 - progress
        # Without guidance at first, it learns to open nothing; without that noise, never to wager.
        wager_noise = 1 + 3 * left + 20 * math.exp(-played / 30_000)
        style = Style(guidance=max(0.0, 1 - played / 10_000), wager_noise=wager_noise)
        game, partner = self.any_game(rng), _any_partner(rng)
        seats = int(rng.integers(1, 3)) if rng.random() < HEURISTIC_SHARE else 0
        return Matchup(game, Level(0.3 + 0.7 * left, style=style), partner, seats)

    def set_labels(self, samples: Samples, matchups: Sequence[Matchup]) -> None:
        """Rows alternate between the seats, so each δ spans the other's move and both draws:

        δ′ₜ = δₜ − giftₜ₊₁ − (luckₜ − 0.7 luckₜ₋₁)        final leadₜ = Vₜ + δ′ₜ + λ δ′ₜ₊₁ + …
        """
        labels = samples.labels
        # The other player's exploring, in the next row, is not a gift to count on.
        gift = np.roll((samples.best - samples.values)[:, LEAD], -1) * (samples.following > 0)
        errors = td_errors(samples, LEAD) - gift
        # A control variate: the luck of the draws is about half of a target's noise. The other
        # player's card, drawn just before, comes into play now, and costs us 70% of its worth.
        luck = (labels[:, LUCK] - 0.7 * np.roll(labels[:, LUCK], 1)) * (samples.following > 0)
        final_lead = samples.values[:, LEAD] + traced(samples, errors - luck, self.trace)
        labels[:, nn.GAINED] = (final_lead - labels[:, LEAD_NOW]) / nn.POINTS
        # Only differences between cards matter. Below 1, the factor keeps their level in check.
        labels[:, nn.DRAWN_LUCK] = (0.9 * labels[:, MEAN_LUCK] + errors) / nn.POINTS
        # The variance to come is the sum of squared errors, so it is learnt by TD(0.6) too.
        spread = labels[:, SPREAD] / nn.POINTS
        surprise = (errors / nn.POINTS) ** 2 + spread[samples.following] ** 2 - spread**2
        room = 2 * spread + 0.625  # No sample pulls on the spread by more than 1.
        excess = traced(samples, surprise * (samples.following > 0), 0.6).clip(max=room)
        labels[:, nn.VARIANCE], labels[:, nn.VARIANCE_WEIGHT] = spread**2 + excess, 1 / room


def _any_partner(rng: np.random.Generator) -> Level:
    spite, noise, patience, caution, alertness = rng.random(5).tolist()
    style = Style(
        True, 1 + 8 * patience**2, caution**2, min(1.0, 2 * spite), min(1.0, 1.5 * alertness)
    )
    return Level(0.7 * noise**2, style=style)
