"""What the modules of a game's `ai` package must define. docs/adding-a-game.md describes each.

A module satisfies a protocol as an object would, so `rules: Kernel = kernel` makes mypy check it.
"""

from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from tablee.ai.facts import Inputs
from tablee.ai.rng import Words

Observations = NDArray[np.float32]


class Kernel(Protocol):
    """`kernel.py`: the rules, on a state that is one row of integers."""

    SIZE: int
    MAX_MOVES: int

    def deal(self, state: Words, /) -> None: ...
    def play(self, state: Words, move: int, /) -> None: ...
    def legal_moves(self, state: Words, out: Words, /) -> int: ...
    def players(self, state: Words, /) -> int: ...
    def turn(self, state: Words, /) -> int: ...
    def is_over(self, state: Words, /) -> bool: ...
    def score_of(self, state: Words, seat: int, /) -> int: ...
    def place_of(self, state: Words, seat: int, /) -> int: ...


class Codec(Protocol):
    """`codec.py`: the translation between the readable game and its kernel.

    Each game takes its own types of game and view, hence the `Any`.
    """

    def blank_state(self, game: Any, /) -> Words: ...
    def move_code(self, move: str, /) -> int: ...
    def check(self, game: Any, view: Any, /) -> None: ...
    def encode(self, game: Any, view: Any, /) -> Words: ...
    def hide(self, state: Words, seat: int, seen: Words, /) -> None: ...
    def determinize(self, seen: Words, state: Words, rng: Words, /) -> None: ...


class Features(Protocol):
    """`features.py`: the inputs of the default network."""

    FACTS: int
    MOST_FACTS: int
    LEAD_UNIT: float

    def describe(self, seen: Words, move: int, facts: Inputs, /) -> None: ...


class Observer(Protocol):
    """`observation.py`: a seat's view as numbers, for reinforcement learning."""

    def size(self, game: Any, /) -> int: ...
    def observe(self, state: Words, seat: int, out: Observations, /) -> None: ...


class Parts(Protocol):
    """`parts.py`: what a playout is split into, to find where two moves differ."""

    PARTS: int
    MEASURES: int
    """Of each part. The first is its figure, and the others help to name the cause."""
    TURNS: int
    """The mover's turns, this one included, after which the parts are measured. 0: all of them."""

    def measure(self, start: Words, end: Words, out: NDArray[np.float64], /) -> None: ...


class PolicyInputs(NamedTuple):
    """A position for the policy network. A list of facts starts with its length, 0 if unused."""

    parts: Inputs
    choices: Inputs
    pointers: Inputs
    """For each choice, the part that it concerns."""
    pairs: Inputs
    """For each legal move, its two choices."""


class PolicyFeatures(Protocol):
    """`policy_features.py`, in a game for two: the inputs of the policy network."""

    FACTS: int
    PARTS: int
    PART_FACTS: int
    CHOICES: int
    CHOICE_FACTS: int
    IN_A_ROW: bool
    """Whether the parts after the context stand side by side, so that neighbours matter."""
    LEAD_UNIT: float
    POINT: float
    """What a point of lead adds to a utility, as in the game's `outcome`."""
    COST: int
    """Of one pass, in the units of a level's effort."""
    TRUST: tuple[float, float, float, float]
    """In the search's first guess at the gap between two moves, in log-odds: the weights of the
    value network's gap, of this network's, of the difference in logits, and of the part of the
    first that is beyond `FAR_BEHIND`. Fit them to the gaps that `Brain.play_out_moves` finds.
    """

    def describe(self, seen: Words, moves: Words, inputs: PolicyInputs, /) -> None: ...
