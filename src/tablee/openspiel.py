"""Importing this registers the games with OpenSpiel, as `tablee_lost_cities` and so on.

It needs the extra `openspiel`. A shuffle is a run of chance nodes, one a card, top card first.
"""

import hashlib
from collections import Counter
from collections.abc import Callable
from typing import Any

import msgspec
import numpy as np

from tablee.ai.research.environments import Actions, encoding_of, final_rewards, observe_own
from tablee.core.game import AnyGame, AnyState
from tablee.core.registry import game_class, game_names, make_game
from tablee.extras import needs_extra

with needs_extra("openspiel"):
    import pyspiel

__all__ = ["from_state"]


def from_state(state: AnyState) -> pyspiel.State:
    """An OpenSpiel state at this position. Its `history()` starts there."""
    game = pyspiel.load_game(_short_name(type(state.game)), _parameters(state.game))
    return _State(game, state.copy())


def _short_name(kind: type[AnyGame]) -> str:
    return f"tablee_{kind.name.replace('-', '_')}"


def _parameters(game: AnyGame) -> dict[str, Any]:
    if game.rules_version == type(game).rules_version:
        return game.options
    return game.options | {"rules_version": game.rules_version}


class _Game(pyspiel.Game):  # type: ignore[misc]
    kind: type[AnyGame]
    game_type: pyspiel.GameType

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        self.rules = make_game(self.kind, params or {})
        self.actions = Actions(self.rules)
        self.card_names = sorted(set(self.rules.deck()))
        info = pyspiel.GameInfo(
            num_distinct_actions=len(self.actions.moves),
            max_chance_outcomes=len(self.card_names),
            num_players=self.rules.players,
            min_utility=-1 / (self.rules.players - 1),
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=self.rules.max_length(),
        )
        super().__init__(self.game_type, info, _parameters(self.rules))

    def new_initial_state(self) -> "_State":
        return _State(self)

    def max_chance_nodes_in_history(self) -> int:
        # No move shuffles the whole deck more than twice.
        return len(self.rules.deck()) * (1 + 2 * self.rules.max_length())

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "_Observer":
        if params:
            raise ValueError(f"There are no observation parameters; got {params}.")
        wanted = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if not wanted.public_info or wanted.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise ValueError("An observation is the public cards, with or without one's own.")
        return _Observer(self.rules, wanted)


class _Memory:
    """A digest of every view that each seat has had. It is worked out only when asked for."""

    def __init__(self, digests: dict[int | None, bytes], unread: tuple[AnyState, ...] = ()) -> None:
        self._digests = digests
        self._unread = unread

    def after(self, position: AnyState) -> "_Memory":
        return _Memory(self._digests, (*self._unread, position))

    def digest(self, seat: int | None) -> bytes:
        for position in self._unread:
            self._digests = {
                viewer: hashlib.blake2b(
                    digest + msgspec.json.encode(position.view(viewer)), digest_size=16
                ).digest()
                for viewer, digest in self._digests.items()
            }
        self._unread = ()
        return self._digests[seat]

    def as_known_to(self, seat: int) -> "_Memory":
        """The others' private memories are forgotten."""
        return _Memory(dict.fromkeys(self._digests, self.digest(None)) | {seat: self.digest(seat)})

    def __deepcopy__(self, _memo: object) -> "_Memory":
        return self


class _State(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: _Game, position: AnyState | None = None) -> None:
        super().__init__(game)
        self.position = position
        """The engine's state; None until the first deal. It is replaced, never changed."""
        self.memory = _Memory(dict.fromkeys([None, *range(game.rules.players)], b""))
        self._move: str | None = None
        self._orders: list[list[str]] = []
        self._unshuffled: Counter[str] = Counter()
        if position is None:
            self._advance()

    def current_player(self) -> int:
        if self._unshuffled or self.position is None:
            return int(pyspiel.PlayerId.CHANCE)
        return int(pyspiel.PlayerId.TERMINAL) if self.is_terminal() else self.position.turn

    def is_terminal(self) -> bool:
        return self.position is not None and self.position.winners is not None

    def returns(self) -> list[float]:
        if self.position is None or not (places := self.position.places()):
            return [0.0] * self.num_players()
        return [float(reward) for reward in final_rewards(places)]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        total = self._unshuffled.total()
        return [
            (action, self._unshuffled[card] / total)
            for action, card in enumerate(self.get_game().card_names)
            if card in self._unshuffled
        ]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "_State":
        """A state that `player` cannot tell from this one. Its `history()` starts afresh."""
        game: _Game = self.get_game()
        if self.position is None:
            return _State(game)
        sampled = game.rules.sample_state(self.position.view(player), int(sampler() * 2**53))
        twin = _State(game, sampled)
        twin.memory = self.memory.as_known_to(player)
        if self._unshuffled:
            twin._move = self._move
            twin._advance()
        return twin

    def _legal_actions(self, _player: int) -> list[int]:
        assert self.position is not None
        actions: Actions = self.get_game().actions
        return actions.numbers(self.position.legal_moves())

    def _action_to_string(self, player: int, action: int) -> str:
        game: _Game = self.get_game()
        if player == pyspiel.PlayerId.CHANCE:
            return f"shuffle {game.card_names[action]}"
        return game.actions.move(action)

    def _apply_action(self, action: int) -> None:
        game: _Game = self.get_game()
        if self._unshuffled:
            card = game.card_names[action]
            if card not in self._unshuffled:
                raise ValueError(f"{card} is not among the cards left to shuffle.")
            self._orders[-1].append(card)
            self._unshuffled -= Counter([card])
        else:
            self._move = game.actions.move(action)
        if not self._unshuffled:
            self._advance()

    def _advance(self) -> None:
        """Try the deal or the move. If it needs a shuffle not yet drawn, turn to chance."""
        if self.position is None:
            trial = self.get_game().rules.new(0, self._orders)
            known = len(self._orders)
        else:
            trial = self.position.with_shuffles(self._orders)
            trial.play(self._move)
            known = len(self.position.shuffles) + len(self._orders)
        if len(trial.shuffles) > known:
            self._unshuffled = Counter(sorted(trial.shuffles[known]))
            self._orders.append([])
        else:
            self.position, self._orders = trial, []
            self.memory = self.memory.after(trial)

    def __str__(self) -> str:
        shuffling = "".join(f"\nshuffling: {' '.join(order)}" for order in self._orders)
        return f"{self.position or 'not dealt yet'}{shuffling}"


class _Observer:
    def __init__(self, rules: AnyGame, wanted: Any) -> None:
        self._encoding = encoding_of(rules)
        self._private = wanted.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        self._perfect_recall = wanted.perfect_recall
        has_tensor = self._private and not self._perfect_recall
        self.tensor = np.zeros(self._encoding.observation_size, np.float32) if has_tensor else None
        self.dict = {"observation": self.tensor} if has_tensor else {}

    def set_from(self, state: _State, player: int) -> None:
        if self.tensor is not None:
            dealt = state.position
            self.tensor[:] = observe_own(self._encoding, dealt.view(player)) if dealt else 0

    def string_from(self, state: _State, player: int) -> str:
        seat = player if self._private else None
        if state.position is None:
            return f"seat {seat}: not dealt yet"
        view = msgspec.json.encode(state.position.view(seat)).decode()
        return f"{view} memory {state.memory.digest(seat).hex()}" if self._perfect_recall else view


def _register(kind: type[AnyGame]) -> None:
    defaults = {option.name: option.default for option in kind.declared_options}
    if kind.older_rules_versions:
        defaults["rules_version"] = kind.rules_version
    game_type = pyspiel.GameType(
        short_name=_short_name(kind),
        long_name=f"Tablée {kind.title}",
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
        information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
        utility=pyspiel.GameType.Utility.ZERO_SUM,
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        max_num_players=max(kind.player_counts),
        min_num_players=min(kind.player_counts),
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=defaults,
    )
    # A class a game, kept under its own name in this module so that pickle can find it.
    name = f"_{kind.__name__}"
    attributes = {"kind": kind, "game_type": game_type, "__module__": __name__}
    globals()[name] = type(name, (_Game,), attributes)
    pyspiel.register_game(game_type, globals()[name])


for _name in game_names():
    if hasattr(game_class(_name), "encoding"):
        _register(game_class(_name))
