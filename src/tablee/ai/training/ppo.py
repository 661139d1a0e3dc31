"""Training the policy network by self-play, with PPO (Schulman and others, 2017).

One round: make `STEPS` moves in each of many games, work out every move's λ-return along its own
seat's turns, then make one update of Adam for each step.

At first the network imitates the value network instead, in its moves and its values. That takes
far fewer games than finding the same level by trial and error.
"""

from typing import Protocol

import numpy as np
import torch
from torch import Tensor

from tablee.ai.compiled.afterstates import CHANCE, UTILITY
from tablee.ai.compiled.interfaces import PolicyInputs
from tablee.ai.compiled.kit import Kit
from tablee.ai.compiled.policy_network import policy_features
from tablee.ai.compiled.vectors import WIDTH, Blocks
from tablee.ai.compiled.weights import Arrays
from tablee.ai.rng import Words
from tablee.ai.training import objective
from tablee.ai.training.objective import Goal, Turn
from tablee.ai.training.policy_games import GameRows, PolicyGames, dealt
from tablee.ai.training.policy_model import Outputs, Positions, forward, initial_weights
from tablee.core.errors import TableeError
from tablee.core.game import AnyGame
from tablee.core.text import Text

GAMES, STEPS = 16_384, 64
MATCH_GAMES = 4000
STAGGER = 60
"""The first games begin up to this many moves in, so that each step has all stages of a game."""
IMITATION_UPDATES, IMITATION_RATE, WARM_UP = 768, 2e-3, 64
PEAK_RATE, WEIGHT_DECAY = 2e-4, 0.01
FIRST_TEMPERATURE, LAST_TEMPERATURE = 0.002, 0.0007
CARELESS_GAMES, SLIPS = 4, 0.2
"""In one game of four, a fifth of the moves are slips. So it also learns people's positions."""


class Syllabus(Protocol):
    """What a game's trainer says about this stage. `TwoStageTrainer` describes each."""

    kit: Kit
    seed: int
    point_worth: float

    def policy_game(self, rng: np.random.Generator) -> AnyGame: ...

    def move_costs(self, rows: GameRows, moves: Words) -> np.ndarray: ...


class PolicyLearner:
    def __init__(self, trainer: Syllabus, teacher: Blocks) -> None:
        """`teacher` has the value network's weights."""
        features = policy_features(trainer.kit)
        assert features, "the game has no policy_features.py"
        self._trainer, self._kit, self._features = trainer, trainer.kit, features
        self._teacher = teacher
        self._device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        rng = np.random.default_rng(trainer.seed)
        self._weights = self._tensor(initial_weights(features, rng)).requires_grad_()
        self._adam = torch.optim.AdamW([self._weights], weight_decay=WEIGHT_DECAY, fused=True)
        self._games = self._new_games(GAMES, rng, STAGGER)
        self.updates = 0

    def learn(self, progress: float) -> int:
        """One round. Returns how many games ended in it."""
        imitates = self.updates < IMITATION_UPDATES
        seed = int(np.random.default_rng([self._trainer.seed, self.updates]).integers(2**63))
        generator = torch.Generator(self._device).manual_seed(seed)
        positions, turns, advice = [], [], []
        with torch.no_grad():
            for _step in range(STEPS):
                if imitates:
                    advice.append(self._tensor(self._games.advice(self._teacher))[..., CHANCE:])
                position, outputs = self._look(self._games)
                positions.append(position)
                turns.append(self._play(outputs, 0.0 if imitates else SLIPS, generator))
            last = self._tensor(self._games.rows.seats), self._look(self._games)[1].values
            returns = objective.returns(turns, *last)
        rate = IMITATION_RATE if imitates else PEAK_RATE * (1.02 - progress)
        temperature = FIRST_TEMPERATURE * (LAST_TEMPERATURE / FIRST_TEMPERATURE) ** progress
        goal = Goal(self._trainer.point_worth, self._features.LEAD_UNIT, temperature)
        for step in range(STEPS):
            outputs = forward(self._weights, self._features, positions[step])
            if imitates:
                self._update(objective.imitation_loss(outputs, advice[step], goal), rate)
            else:
                self._update(objective.ppo_loss(outputs, turns[step], *returns[step], goal), rate)
        return int(sum(turn.ended.sum() for turn in turns))

    def match(self, rival: Blocks) -> float:
        """The share of wins of the policy's favourite moves, against a value network's."""
        games = self._new_games(MATCH_GAMES, np.random.default_rng(0), 0)
        rows, own_seats = games.rows, np.arange(MATCH_GAMES) % 2
        shares, unused_chances = np.full(MATCH_GAMES, np.nan), np.zeros(MATCH_GAMES, np.float32)
        while np.isnan(shares).any():
            with torch.no_grad():
                favourites = self._look(games)[1].logits.argmax(1).cpu().numpy()
            replies = games.advice(rival)[..., UTILITY].argmax(1)
            games.step(np.where(rows.seats == own_seats, favourites, replies), unused_chances)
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
        """Shapes are checked, as compiled code checks no index."""
        shapes = saved["policy.net"].shape, saved["policy.states"].shape[1:]
        if shapes != (self._weights.shape, (self._kit.rules.SIZE,)):
            raise TableeError(Text("The saved weights “policy” fit another network."))
        self._weights.data = self._tensor(saved["policy.net"])
        moments = ("step", "exp_avg", "exp_avg_sq")
        self._adam.state[self._weights] = {n: self._tensor(saved[f"policy.{n}"]) for n in moments}
        self._games = self._games_from(saved["policy.states"])
        self.updates = int(saved["policy.step"])

    def _new_games(self, count: int, rng: np.random.Generator, most_moves: int) -> PolicyGames:
        games = [self._trainer.policy_game(rng) for _game in range(count)]
        blanks = [*map(self._kit.codec.blank_state, games)]
        return self._games_from(dealt(self._kit, blanks, rng, most_moves))

    def _games_from(self, states: Words) -> PolicyGames:
        games = PolicyGames(self._kit, self._features, states, self._teacher)
        if self._device.type == "cuda":
            # A GPU reads page-locked memory several times faster.
            pinned = (torch.from_numpy(array).pin_memory().numpy() for array in games.inputs)
            games.inputs = PolicyInputs(*pinned)
        return games

    def _look(self, games: PolicyGames) -> tuple[Positions, Outputs]:
        positions = Positions.of(games.inputs, games.rows.counts, games.rows.ahead, self._device)
        return positions, forward(self._weights, self._features, positions)

    def _play(self, outputs: Outputs, slip_rate: float, generator: torch.Generator) -> Turn:
        rows, (count, most) = self._games.rows, outputs.logits.shape
        uniform = torch.rand(count, 1 + most, generator=generator, device=self._device)
        is_careless = torch.arange(count, device=self._device) % CARELESS_GAMES == 0
        slips = is_careless & (uniform[:, 0] < slip_rate)
        actions, logs = objective.sampled(outputs, slips, uniform[:, 1:])
        seats, chosen = self._tensor(rows.seats), actions.cpu().numpy()
        costs = self._trainer.move_costs(rows, rows.moves[np.arange(count), chosen])
        self._games.step(chosen, outputs.log_odds.sigmoid().cpu().numpy())
        ending = map(self._tensor, (costs.astype(np.float32), rows.ended, rows.results, rows.luck))
        return Turn(seats, actions, logs, outputs.values, slips, *ending)

    def _update(self, loss: Tensor, rate: float) -> None:
        self.updates += 1
        self._adam.param_groups[0]["lr"] = rate * min(1.0, self.updates / WARM_UP)
        self._adam.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self._weights, 1.0)
        self._adam.step()

    def _tensor(self, array: np.ndarray) -> Tensor:
        return torch.tensor(array, device=self._device)
