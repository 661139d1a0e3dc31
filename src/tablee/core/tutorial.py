"""A scripted game that teaches the rules. The real engine plays it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tablee.core.options import Value
from tablee.core.text import Text


@dataclass(frozen=True)
class Step:
    """What the guide says, then the move that follows.

    The learner sits at seat 0 and makes that seat's moves; the others play themselves.
    A step with no move waits for a click, and one with no text keeps the last one in sight.
    `look` points out the parts of the board that have this name in `data-figure`.
    """

    say: Text | None = None
    move: str | None = None
    look: str | None = None


@dataclass(frozen=True)
class Tutorial:
    options: Mapping[str, Value]
    shuffles: Sequence[Sequence[str]]
    steps: Sequence[Step]
