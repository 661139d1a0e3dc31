"""Training the policy network by self-play, with PPO (Schulman and others, 2017).

One round: make `STEPS` moves in each of many games, work out every move's λ-return along its own
seat's turns, then make one update of Adam for each step.

At first the network imitates the value network instead, in its moves and its values. That takes
far fewer games than finding the same level by trial and error.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from tablee.ai.compiled.afterstates import CHANCE, UTILITY
from tablee.ai.compiled.interfaces import PolicyInputs
from tablee.ai.compiled.kit import Kit
from tablee.ai.compiled.policy_network import policy_features
from tablee.ai.compiled.vectors import WIDTH, Blocks
from tablee.ai.compiled.weights import Arrays
from tablee.ai.rng import Words
from tablee.ai.training.policy_games import PolicyGames, dealt
from tablee.ai.training.policy_model import Positions, forward, initial_weights
from tablee.core.game import AnyGame

GAMES, STEPS = 16_384, 64
MATCH_GAMES = 4000
STAGGER = 60
"""The first games begin up to this many moves in, so that each step has all stages of a game."""
TRACE, CLIP = 0.7, 0.2
USUAL_ADVANTAGE = 0.12
"""About the standard deviation of an advantage, by which the policy's loss is divided."""
VALUE_WEIGHT, LEAD_WEIGHT = 2.0, 0.5
IMITATION_UPDATES, IMITATION_RATE, WARM_UP = 768, 2e-3, 64
PEAK_RATE, WEIGHT_DECAY = 2e-4, 0.01
FIRST_TEMPERATURE, LAST_TEMPERATURE = 0.002, 0.0007
"""The weight of the policy's entropy. A move that is this much worse is played 1/e as often."""


class _Step(NamedTuple):
    positions: Positions
    seats: Tensor
    actions: Tensor
    action_logs: Tensor
    values: Tensor
    """The chance and the lead, as the mover saw them."""
    advice: Tensor | None
    ended: Tensor
    results: Tensor


class PolicyLearner:
    def __init__(
        self,
        kit: Kit,
        seed: int,
        any_game: Callable[[np.random.Generator], AnyGame],
        point_worth: float,
    ) -> None:
        """`TwoStageTrainer` describes the last two."""
        features = policy_features(kit)
        assert features, "the game has no policy_features.py"
        self._kit, self._features, self._seed = kit, features, seed
        self._any_game, self._point_worth = any_game, point_worth
        self._device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        rng = np.random.default_rng(seed)
        self._weights = self._tensor(initial_weights(features, rng)).requires_grad_()
        self._adam = torch.optim.AdamW([self._weights], weight_decay=WEIGHT_DECAY, fused=True)
        self._games = self._new_games(GAMES, rng, STAGGER)
        self.updates = 0

    def learn(self, teacher: Blocks, progress: float) -> int:
        """One round. Returns how many games ended in it."""
        imitates = self.updates < IMITATION_UPDATES
        seed = int(np.random.default_rng([self._seed, self.updates]).integers(2**63))
        generator = torch.Generator(self._device).manual_seed(seed)
        with torch.no_grad():
            steps = [self._play(generator, teacher if imitates else None) for _ in range(STEPS)]
            returns = self._returns(steps)
        rate = IMITATION_RATE if imitates else PEAK_RATE * (1.02 - progress)
        temperature = FIRST_TEMPERATURE * (LAST_TEMPERATURE / FIRST_TEMPERATURE) ** progress
        for step, targets in zip(steps, returns, strict=True):
            self.updates += 1
            self._adam.param_groups[0]["lr"] = rate * min(1.0, self.updates / WARM_UP)
            self._adam.zero_grad()
            self._loss(step, targets, temperature).backward()
            torch.nn.utils.clip_grad_norm_(self._weights, 1.0)
            self._adam.step()
        return int(sum(step.ended.sum() for step in steps))

    def match(self, rival: Blocks) -> float:
        """The share of wins of the policy's favourite moves, against a value network's."""
        games = self._new_games(MATCH_GAMES, np.random.default_rng(0), 0)
        rows, own_seats = games.rows, np.arange(MATCH_GAMES) % 2
        shares = np.full(MATCH_GAMES, np.nan)
        while np.isnan(shares).any():
            with torch.no_grad():
                favourites = self._look(games)[1].argmax(1).cpu().numpy()
            games.step(
                np.where(
                    rows.seats == own_seats, favourites, games.advice(rival)[..., UTILITY].argmax(1)
                )
            )
            is_first = rows.ended & np.isnan(shares)
            shares[is_first] = np.abs(own_seats - rows.results[:, 0])[is_first]
        return float(shares.mean())

    def weights(self) -> Blocks:
        """The lines of facts that never came up are left as zeros, which take no room in a file."""
        is_trained = self._adam.state[self._weights]["exp_avg_sq"].any(1, keepdim=True)
        trained: Blocks = (self._weights * is_trained).numpy(force=True)
        return trained.reshape(-1, WIDTH)

    def snapshot(self) -> Arrays:
        tensors = {"net": self._weights, **self._adam.state[self._weights]}
        arrays = {f"policy.{name}": each.numpy(force=True) for name, each in tensors.items()}
        return arrays | {"policy.states": self._games.rows.states}

    def restore(self, saved: Arrays) -> None:
        self._weights.data = self._tensor(saved["policy.net"])
        moments = ("step", "exp_avg", "exp_avg_sq")
        self._adam.state[self._weights] = {n: self._tensor(saved[f"policy.{n}"]) for n in moments}
        self._games = self._games_from(saved["policy.states"])
        self.updates = int(saved["policy.step"])

    def _new_games(self, count: int, rng: np.random.Generator, most_moves: int) -> PolicyGames:
        blanks = [self._kit.codec.blank_state(self._any_game(rng)) for _game in range(count)]
        return self._games_from(dealt(self._kit, blanks, rng, most_moves))

    def _games_from(self, states: Words) -> PolicyGames:
        games = PolicyGames(self._kit, self._features, states)
        if self._device.type == "cuda":
            # A GPU reads page-locked memory several times faster.
            pinned = (torch.from_numpy(array).pin_memory().numpy() for array in games.inputs)
            games.inputs = PolicyInputs(*pinned)
        return games

    def _look(self, games: PolicyGames) -> tuple[Positions, Tensor, Tensor]:
        positions = Positions.of(games.inputs, games.rows.counts, games.rows.ahead, self._device)
        logits, log_odds, lead = forward(self._weights, self._features, positions)
        return positions, logits, torch.stack([log_odds.sigmoid(), lead], 1)

    def _play(self, generator: torch.Generator, teacher: Blocks | None) -> _Step:
        games, rows = self._games, self._games.rows
        positions, logits, values = self._look(games)
        logs = logits.log_softmax(1)
        actions = torch.multinomial(logs.exp(), 1, generator=generator)
        advice = None if teacher is None else self._tensor(games.advice(teacher))[..., CHANCE:]
        seats, chosen = self._tensor(rows.seats), actions[:, 0].cpu().numpy()
        games.step(chosen)
        ending = self._tensor(rows.ended), self._tensor(rows.results)
        return _Step(positions, seats, actions, logs.gather(1, actions), values, advice, *ending)

    def _returns(self, steps: list[_Step]) -> list[Tensor]:
        """For each move, the λ-return of the chance and of the lead: what followed, as judged."""
        games, returns = torch.arange(len(steps[0].seats), device=self._device), []
        following = torch.zeros(len(games), 2, 2, device=self._device)
        is_known = torch.zeros(len(games), 2, dtype=torch.bool, device=self._device)
        seats = self._tensor(self._games.rows.seats)
        following[games, seats], is_known[games, seats] = self._look(self._games)[2], True
        for step in reversed(steps):
            following = _by_seat(step.results).where(step.ended[:, None, None], following)
            is_known |= step.ended[:, None]
            # A seat whose next turn is past the last step learns nothing from its last move. The
            # rival's estimate cannot stand in: it is blind to the cards that this seat has kept.
            own = games, step.seats
            returns.append(following[own].where(is_known[own][:, None], step.values))
            following[own], is_known[own] = step.values.lerp(returns[-1], TRACE), True
        return returns[::-1]

    def _loss(self, step: _Step, targets: Tensor, temperature: float) -> Tensor:
        logits, log_odds, lead = forward(self._weights, self._features, step.positions)
        logs = logits.log_softmax(1)
        if step.advice is None:
            advantage = self._utility(targets - step.values)
            ratio = (logs.gather(1, step.actions) - step.action_logs)[:, 0].exp()
            gain = torch.minimum(ratio * advantage, ratio.clamp(1 - CLIP, 1 + CLIP) * advantage)
            entropy = -(logs.exp() * logs).sum(1)
            policy_loss = -(gain + temperature * entropy).mean() / USUAL_ADVANTAGE
        else:
            liking = (self._utility(step.advice) / FIRST_TEMPERATURE).softmax(1)
            policy_loss = -(liking * logs).sum(1).mean()
            targets = (liking[..., None] * step.advice).sum(1)
        miss = (lead - targets[:, 1]) / self._features.LEAD_UNIT
        chance_loss = functional.binary_cross_entropy_with_logits(log_odds, targets[:, 0])
        return policy_loss + VALUE_WEIGHT * (chance_loss + LEAD_WEIGHT * miss.square().mean())

    def _utility(self, values: Tensor) -> Tensor:
        return values[..., 0] + self._point_worth * values[..., 1]

    def _tensor(self, array: np.ndarray) -> Tensor:
        return torch.tensor(array, device=self._device)


def _by_seat(values: Tensor) -> Tensor:
    """From one seat's chance and lead, its own and then its rival's."""
    return torch.stack([values, torch.stack([1 - values[:, 0], -values[:, 1]], 1)], 1)
