"""Training a game's network by self-play. `Trainer` is what `tablee train` needs of a game."""

from typing import Protocol

from tablee.ai.compiled.weights import Arrays


class Trainer(Protocol):
    """A game's `trainer(seed)` method returns one. It trains for all of the game's options."""

    games: int
    """The length of the run that made the shipped weights."""

    def advance(self, played: int, progress: float) -> int:
        """Play a few games and learn from them; return how many. `progress` runs from 0 to 1."""

    def match(self) -> float:
        """The share of wins against fixed opponents, on the same deals every time."""

    def weights(self) -> Arrays:
        """What the bots need to play."""

    def snapshot(self) -> Arrays:
        """All that `restore` needs to carry on, the optimiser's memory included."""

    def restore(self, snapshot: Arrays) -> None: ...
