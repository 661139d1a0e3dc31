"""Lost Cities, Schotten Totten and Time Splicers: rules, bots and a fast simulator."""

import importlib
from types import ModuleType

from tablee.ai.bots.loading import Bot, bot
from tablee.ai.research.observing import observe
from tablee.ai.research.simulation import Simulation, rollouts, simulate
from tablee.ai.review.analysis import review
from tablee.ai.review.evaluation import evaluate
from tablee.core.errors import (
    IllegalMove,
    InvalidOption,
    InvalidPosition,
    InvalidRecord,
    InvalidShuffle,
    TableeError,
    UnknownBot,
    UnknownGame,
)
from tablee.core.game import Game
from tablee.core.positions import parse_position
from tablee.core.records import replay
from tablee.core.registry import game_names, load
from tablee.core.state import State
from tablee.core.view import View

__all__ = [
    "Bot",
    "Game",
    "IllegalMove",
    "InvalidOption",
    "InvalidPosition",
    "InvalidRecord",
    "InvalidShuffle",
    "Simulation",
    "State",
    "TableeError",
    "UnknownBot",
    "UnknownGame",
    "View",
    "bot",
    "evaluate",
    "game_names",
    "load",
    "observe",
    "parse_position",
    "replay",
    "review",
    "rollouts",
    "simulate",
]


def __getattr__(name: str) -> ModuleType:
    """Load the modules that need NumPy or an extra only when they are used."""
    if name in ("batch", "gymnasium", "openspiel", "pettingzoo", "testing"):
        return importlib.import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
