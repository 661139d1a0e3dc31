"""What a game says of two moves: the parts in which their playouts may differ, and the facts."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec

from tablee.core.text import Text, _

STATED_ERRORS = 3
"""A figure is given with so many standard errors, which it exceeds once in several hundred."""


class Part(NamedTuple):
    """A place where the game is won or lost, such as one player's expedition."""

    key: str
    """The board's element for it has this in `data-part`."""
    worth: float
    """What one more of its figure adds to the mover's lead."""


class Difference(msgspec.Struct, frozen=True):
    """The mean measures of one part, after the better move and after the worse."""

    part: int
    better: tuple[float, ...]
    worse: tuple[float, ...]
    error: float
    """The standard error of the change in the first measure, which is the part's figure."""

    @property
    def change(self) -> float:
        """What the worse move does to the figure."""
        return self.worse[0] - self.better[0]

    def size(self, digits: int) -> Text:
        """The change without its sign, to so many digits after the point, or one more if small."""
        digits = self._digits(digits)
        return _decimal(round(abs(self.change) * 10**digits), digits)

    def size_and_error(self, digits: int) -> Text:
        error = _decimal(self.margin(self._digits(digits)), self._digits(digits))
        return Text("{size}\u00a0±\u00a0{error}", {"size": self.size(digits), "error": error})

    def signed(self, digits: int) -> Text:
        return Text("+{size}" if self.change > 0 else "−{size}", {"size": self.size(digits)})

    def margin(self, digits: int) -> int:
        """The error to state, in units of the last digit. It also covers the figure's rounding."""
        return math.ceil(STATED_ERRORS * self.error * math.pow(10, digits) + 0.5)

    def _digits(self, usual: int) -> int:
        return usual + (abs(self.change) * math.pow(10, usual) < 2.5)


def _decimal(units: int, digits: int) -> Text:
    if not digits:
        return Text(str(units))
    whole, fraction = divmod(units, 10**digits)
    return _("{whole}.{fraction}", whole=whole, fraction=f"{fraction:0{digits}}")


class Cause(NamedTuple):
    kind: str
    """A key of the game's `mistake_kinds`."""
    fact: Text
    """What is on the table, and names the cards that it speaks of."""
    advice: Text
    """What to do next time."""
    tells_better: bool = False
    """Whether the fact gives the better move away."""


class Comparison(ABC):
    """Needs no playout itself, so that the site can word a stored review without the compiler."""

    parts: Sequence[Part]
    """In the order of the game's `ai/parts.py`."""
    least_loss: float
    """Of lead. A part that loses less is not worth naming, however surely it does."""

    @abstractmethod
    def effect(self, found: Difference) -> Text:
        """What the worse move does to a part, as a clause: “your Europe ends 8 points lower”."""

    @abstractmethod
    def mark(self, found: Difference) -> Text:
        """The same in a few characters, for the board."""

    @abstractmethod
    def causes(self, found: Difference) -> Iterator[Cause]:
        """The facts that bear on this very part, the most direct first."""

    @abstractmethod
    def indirect_cause(self) -> Cause | None:
        """How the two moves differ, for a part that neither of them touches."""

    def decisive_cause(self) -> Cause | None:
        """One that settles the game by the rules alone, and so needs no playouts."""
        return None
