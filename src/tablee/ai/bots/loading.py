"""The built-in bots, and other people's."""

import hashlib
import importlib
import math
import secrets
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from numbers import Real
from pathlib import Path
from typing import Any, Protocol

import msgspec

from tablee.ai.bots import command_bot
from tablee.ai.bots.brain import EXPERT_SEED, Brain, check_view
from tablee.ai.bots.generic import GenericBrain
from tablee.ai.bots.levels import LEVELS, check_level
from tablee.core.errors import TableeError, UnknownBot
from tablee.core.game import AnyGame
from tablee.core.text import Text, _, excerpt
from tablee.core.view import View


class Bot(Protocol):
    def choose(self, view: Any) -> Any:
        """A legal move, or its text."""


@dataclass(frozen=True)
class BuiltInBot:
    """Has no memory: a move depends only on the level, the seed, the budget and the view."""

    game: AnyGame
    level: str
    seed: int
    budget: float
    _brain: Brain[Any] = field(repr=False, compare=False)

    def choose(self, view: View) -> Any:
        check_turn(self.game, view)
        seed = seed_for(self.seed, view)
        if self.level == "random" or len(view.legal) == 1:
            return self.game.parse_move(view.legal[seed % len(view.legal)])
        # A level that the brain lacks alternates between the nearest ones that it has.
        onwards = LEVELS[LEVELS.index(self.level) :: 1 if seed >> 32 & 1 else -1]
        level = next(each for each in onwards if each in ("random", *self._brain.own_levels))
        if level == "random":  # A beginner's mix must not include senseless moves.
            return self.game.parse_move(self._brain.stand_in(view, seed))
        seed = EXPERT_SEED if level == "expert" else seed
        return self.game.parse_move(self._brain.choose(view, level, seed, self.budget))


def bot(game: AnyGame, level: str, seed: int | None = None, budget: float = 1.0) -> BuiltInBot:
    """A bot of this level. `budget` scales the expert's search; with no seed, one is drawn."""
    check_level(level)
    check_budget(budget)
    seed = secrets.randbits(63) if seed is None else seed
    return BuiltInBot(game, level, seed, budget, brain_of(game))


def check_turn(game: AnyGame, view: View) -> None:
    check_view(game, view)
    if not view.legal:
        raise TableeError(_("There is no move to choose: it is not this seat's turn."))


def check_budget(budget: float) -> None:
    if not (isinstance(budget, Real) and 0 < budget < math.inf):
        raise TableeError(Text("A bot's budget must be a number above 0."))


def brain_of(game: AnyGame) -> Brain[Any]:
    """The game's own brain, or else the one that can play any game."""
    own: Brain[Any] | None = game.brain()
    return GenericBrain(game) if own is None else own


def seed_for(seed: int, view: View) -> int:
    """A seed for one decision, the same in every process."""
    digest = hashlib.blake2b(f"{seed}:".encode() + msgspec.json.encode(view), digest_size=8)
    return int.from_bytes(digest.digest()) >> 1


def check_bot(name: str) -> None:
    """Refuse a name that `load_bot` would, without starting anything."""
    if name.startswith(command_bot.PREFIX):
        command_bot.arguments_of(name)
    elif ":" in name:
        find_factory(name)
    else:
        try:
            check_level(name)
        except UnknownBot as error:
            advice = "{error} A bot of your own is module:factory or cmd:COMMAND."
            raise UnknownBot(Text(advice, {"error": error})) from None


def load_bot(
    name: str,
    game: AnyGame,
    seed: int,
    budget: float = 1.0,
    move_seconds: float = command_bot.MOVE_SECONDS,
) -> Bot:
    """The bot that a level, `cmd:COMMAND` or `module:factory` names."""
    if name.startswith(command_bot.PREFIX):
        return command_bot.CommandBot(name, game, seed, move_seconds)
    if ":" not in name:
        return bot(game, name, seed, budget)
    return find_factory(name)(game, seed)


def find_factory(name: str) -> Callable[[AnyGame, int], Bot]:
    module_name, _colon, attribute = name.partition(":")
    # As with `python -m`, a module in the current folder needs no installing.
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    try:
        module = importlib.import_module(module_name.removesuffix(".py"))
        factory: Callable[[AnyGame, int], Bot] = getattr(module, attribute)
    except Exception as error:
        cause = excerpt(f"{type(error).__name__}: {error}", 200)
        raise UnknownBot(
            Text("Cannot load the bot {name} ({cause}).", {"name": excerpt(name), "cause": cause})
        ) from error
    return factory
