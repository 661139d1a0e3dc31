"""The games as PettingZoo AEC environments (extra `rl`)."""

import random
from typing import Any, ClassVar

import numpy as np

from tablee.ai.research.environments import Actions, encoding_of, final_rewards, observe_own
from tablee.core.errors import InvalidOption
from tablee.core.game import AnyGame
from tablee.core.registry import load
from tablee.core.text import Text
from tablee.extras import needs_extra

with needs_extra("rl"):
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

__all__ = ["env"]


def env(name: str, /, render_mode: str | None = None, **options: object) -> AECEnv:
    """An environment whose agents are `player_0`, `player_1`…, in seat order."""
    return OrderEnforcingWrapper(_Environment(load(name, **options), render_mode))


class _Environment(AECEnv):  # type: ignore[misc]
    RENDER_MODES: ClassVar[list[str]] = ["ansi", "human"]

    def __init__(self, game: AnyGame, render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, *self.RENDER_MODES):
            raise InvalidOption(Text("The render_mode must be “ansi”, “human” or None."))
        self.game = game
        self.render_mode = render_mode
        self.metadata = {
            "name": f"{game.name.replace('-', '_')}_v{game.rules_version}",
            "render_modes": self.RENDER_MODES,
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        self._encoding = encoding_of(game)
        self._actions = Actions(game)
        self._deals: random.Random | None = None
        count, size = len(self._actions.moves), self._encoding.observation_size
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(count) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-1, 1, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._deals = random.Random(int(seed))
        self._state = self.game.new(self._deals.getrandbits(63) if self._deals else None)
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[self._state.turn]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> dict[str, Any]:
        view = self._state.view(self.possible_agents.index(agent))
        mask = self._actions.mask(view.legal)
        return {"observation": observe_own(self._encoding, view), "action_mask": mask}

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self._state.play(self._actions.move(action))
        if places := self._state.places():
            scores = self._state.scores()
            self.rewards = dict(zip(self.agents, final_rewards(places).tolist(), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self.infos = {agent: {"score": scores[seat]} for seat, agent in enumerate(self.agents)}
            self._accumulate_rewards()
        self.agent_selection = self.possible_agents[self._state.turn]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self._state)
            return None
        return str(self._state)

    def close(self) -> None:
        """Nothing is held open."""
