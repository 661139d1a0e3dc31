"""Why one move is better than another."""

from typing import NamedTuple

from tablee.core.text import Text

OTHER = "other"
"""The kind of a mistake that no fact explains."""


class Reason(NamedTuple):
    kind: str
    """What the worse move gets wrong: a key of the game's `mistake_kinds`."""
    text: Text
    """A fact that the view shows, and that speaks for the better move."""
