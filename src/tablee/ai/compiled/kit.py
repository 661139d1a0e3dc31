"""A game's compiled parts, from which playouts, batches and bots are built once for all games.

A state is a row of `int64` whose first cell is the generator that deals its cards. A move is an
integer of 0 or more. `interfaces.py` lists what each module of the game's package supplies.
"""

import importlib
import inspect
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import cast

import numpy as np

from tablee.ai import compiler
from tablee.ai.bots.brain import check_view
from tablee.ai.compiled.interfaces import Codec, Features, Kernel, Observer, Parts
from tablee.ai.compiler import F
from tablee.ai.rng import Words
from tablee.core.errors import foreign_view
from tablee.core.game import AnyGame
from tablee.core.view import View


class Kit:
    def __init__(self, package: str) -> None:
        self._package = package
        self._wrappers: dict[object, object] = {}
        self.rules = cast(Kernel, self._module("kernel"))
        self.codec = cast(Codec, self._module("codec"))
        self.folder = Path(inspect.getfile(self._module("kernel"))).parent

    @property
    def features(self) -> Features:
        return cast(Features, self._module("features"))

    @property
    def observer(self) -> Observer:
        return cast(Observer, self._module("observation"))

    @property
    def parts(self) -> Parts | None:
        return cast(Parts | None, self.optional("parts"))

    def optional(self, name: str) -> ModuleType | None:
        return self._module(name) if find_spec(f"{self._package}.{name}") else None

    def _module(self, name: str) -> ModuleType:
        return importlib.import_module(f"{self._package}.{name}")

    def kernel(self, *more: str) -> Callable[[F], F]:
        """Compile a closure over the game's kernel and codec. `more` names its other modules."""
        modules = map(self.optional, ("kernel", "codec", *more))
        names = [module.__name__ for module in modules if module]
        return lambda function: compiler.kernel(self._own(function), names)

    def helper(self, function: F) -> F:
        return compiler.helper(self._own(function))

    def inline(self, function: F) -> F:
        return compiler.inline(self._own(function))

    def encode(self, game: AnyGame, view: View) -> Words:
        """The information set of a view, which is validated here: compiled code checks no index."""
        check_view(game, view)
        in_play = view.legal or view.winners is None
        if in_play and view.left and len(view.left) >= game.players - 1:
            raise foreign_view(game, "it goes on with no rival left")
        try:
            self.codec.check(game, view)
            seen = self.codec.encode(game, view)
            listed = sorted(map(self.codec.move_code, view.legal))
        except (LookupError, OverflowError) as error:
            raise foreign_view(game, "it has a card, a move or a number that cannot be") from error
        if listed and (view.seat != view.turn or listed != self.legal_moves(seen)):
            raise foreign_view(game, "its legal moves are not those of this game")
        return seen

    def legal_moves(self, state: Words) -> list[int]:
        moves = np.empty(self.rules.MAX_MOVES, np.int64)
        return sorted(moves[: self.from_python(self.rules.legal_moves)(state, moves)].tolist())

    def from_python(self, function: F, *more: str) -> F:
        """A kernel that only calls this helper, whose own code needs a compiled caller."""
        if function not in self._wrappers:

            def wrapper(*arguments: object) -> object:
                return function(*arguments)

            wrapper.__name__ = f"call_{function.__name__}"
            self._wrappers[function] = self.kernel(*more)(wrapper)
        return cast(F, self._wrappers[function])

    def _own(self, function: F) -> F:
        """Numba tells functions apart by name, so each game's copy needs a name of its own."""
        function.__qualname__ = f"{self._package}.{function.__name__}"
        return function


kit_of = cache(Kit)
