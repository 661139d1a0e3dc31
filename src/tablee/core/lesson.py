"""A short lesson on something that a game's players often get wrong."""

from collections.abc import Sequence
from dataclasses import dataclass

from tablee.core.text import Text


@dataclass(frozen=True)
class Lesson:
    """Its example and its exercises are in the game's `lessons.json`, under its name."""

    name: str
    title: Text
    kinds: Sequence[str]
    """The `mistake_kinds` that lead here. The example and the exercises are of the first."""
    idea: Text
    figure: Text
    """What was measured with the expert: see `benchmarks/lessons.py`."""
    rule: Text
    """What to take away."""
