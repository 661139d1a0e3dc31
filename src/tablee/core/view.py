"""What one seat may know."""

from collections.abc import Iterable
from typing import Any, Literal, TypedDict

import msgspec

LeaveReason = Literal["resign", "time"]


class Departure(msgspec.Struct, frozen=True):
    seat: int
    ply: int
    reason: LeaveReason


def seats_of(departures: Iterable[Departure]) -> set[int]:
    return {departure.seat for departure in departures}


class View(msgspec.Struct, frozen=True):
    """The fields that every game's view has. A game adds its own, one by one: an allow-list."""

    seat: int | None
    turn: int
    legal: tuple[str, ...]
    """This seat's legal moves, as text. Empty when it is not this seat's turn."""
    moves: tuple[str, ...]
    """Every move so far."""
    scores: tuple[int, ...]
    winners: tuple[int, ...] | None
    left: tuple[Departure, ...]

    def to_dict(self) -> dict[str, Any]:
        """The view as plain JSON data."""
        data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        return data


class CommonFields(TypedDict):
    """The fields of `View`, as keywords for a subclass."""

    seat: int | None
    turn: int
    legal: tuple[str, ...]
    moves: tuple[str, ...]
    scores: tuple[int, ...]
    winners: tuple[int, ...] | None
    left: tuple[Departure, ...]
