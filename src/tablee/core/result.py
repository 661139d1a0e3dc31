"""How a game came out: who finished where, and why it ended."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Any

from tablee.core.text import Text


@dataclass(frozen=True)
class Ending:
    reason: str
    """A stable code, such as `left`."""
    text: Text
    """One sentence that names no player, to follow “Ada wins.”"""


def rank(keys: Sequence[Any], left: Container[int] = ()) -> list[int]:
    """For each seat, how many are ahead of it: a higher key is better, and leavers tie for last.

    >>> rank([5, 9, 5, 2], left={1})
    [0, 3, 0, 2]
    """
    stayed = [key for seat, key in enumerate(keys) if seat not in left]
    return [
        len(stayed) if seat in left else len([other for other in stayed if other > key])
        for seat, key in enumerate(keys)
    ]


def winners_of(places: Sequence[int]) -> list[int]:
    return [seat for seat, place in enumerate(places) if place == 0]
