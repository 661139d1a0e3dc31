"""One seat against built-in bots, as a Gymnasium environment (extra `rl`)."""

from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from tablee.ai.bots.encodings import MAX_REDEALS, NEVER_YOUR_TURN
from tablee.ai.bots.levels import check_level
from tablee.ai.bots.loading import bot
from tablee.ai.research.environments import Actions, encoding_of, final_rewards, observe_own
from tablee.core.errors import IllegalMove, InvalidOption, TableeError
from tablee.core.game import AnyGame, AnyState
from tablee.core.registry import load
from tablee.core.text import Text
from tablee.extras import needs_extra

with needs_extra("rl"):
    from gymnasium import Env, spaces

__all__ = ["env"]

Observation = NDArray[np.float32]
OnIllegal = Literal["lose", "raise"]

_RENDER_MODES = ["ansi"]


def env(
    name: str,
    /,
    opponent: str = "medium",
    render_mode: str | None = None,
    on_illegal: OnIllegal = "lose",
    **options: object,
) -> Env[Observation, Any]:
    """Each episode is a game in a random seat, or in the one given by `reset`'s option `seat`."""
    if not isinstance(name, str):
        raise InvalidOption(Text("Give the game's name, such as “lost-cities”, then its options."))
    check_level(opponent)
    if render_mode not in (None, *_RENDER_MODES):
        raise InvalidOption(Text("The render_mode must be “ansi” or None."))
    if on_illegal not in ("lose", "raise"):
        raise InvalidOption(Text("on_illegal must be “lose” or “raise”."))
    return _Environment(load(name, **options), opponent, render_mode, on_illegal)


class _Environment(Env[Observation, Any]):
    def __init__(
        self, game: AnyGame, opponent: str, render_mode: str | None, on_illegal: OnIllegal
    ) -> None:
        self.game = game
        self.render_mode = render_mode
        self.metadata = {"render_modes": _RENDER_MODES, "render_fps": 1}
        self._opponent, self._on_illegal = opponent, on_illegal
        self._encoding, self._actions = encoding_of(game), Actions(game)
        self.action_space = spaces.Discrete(len(self._actions.moves))
        self.observation_space = spaces.Box(-1, 1, (self._encoding.observation_size,), np.float32)
        self._state: AnyState = game.new(0)
        self._seat = self._bots_seed = 0
        self._running = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        seat = (options or {}).get("seat")
        if seat not in (None, *range(self.game.players)):
            raise InvalidOption(Text(f"The seat must be from 0 to {self.game.players - 1}."))
        for _deal in range(MAX_REDEALS):
            cards, self._bots_seed, any_seat = self.np_random.integers(2**63, size=3).tolist()
            self._seat = any_seat % self.game.players if seat is None else int(seat)
            self._state = self.game.new(cards)
            self._let_bots_move()
            if self._state.winners is None:
                self._running = True
                return self._observe(), {"seat": self._seat}
        raise TableeError(NEVER_YOUR_TURN)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not self._running:
            raise TableeError(Text("No episode is running: call reset()."))
        info: dict[str, Any] = {"seat": self._seat}
        try:
            self._state.play(self._actions.move(action))
        except IllegalMove as refusal:
            # What is not even a whole number is a fault in the caller's code, and no move.
            if self._on_illegal == "raise" or not isinstance(np.asarray(action)[()], np.integer):
                raise
            info["illegal"] = str(refusal)
            places: list[int] | None = [seat == self._seat for seat in range(self.game.players)]
        else:
            self._let_bots_move()
            places = self._state.places()
        if places is None:
            return self._observe(), 0.0, False, False, info
        self._running, info["score"] = False, self._state.scores()[self._seat]
        return self._observe(), float(final_rewards(places)[self._seat]), True, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each legal action, under the name that sb3-contrib looks for."""
        return self._actions.mask(self._state.view(self._seat).legal).astype(np.bool_)

    def render(self) -> Any:
        return str(self._state) if self.render_mode else None

    def _let_bots_move(self) -> None:
        state, player = self._state, bot(self.game, self._opponent, self._bots_seed)
        while state.winners is None and state.turn != self._seat:
            state.play(player.choose(state.view(state.turn)))

    def _observe(self) -> Observation:
        return observe_own(self._encoding, self._state.view(self._seat))
