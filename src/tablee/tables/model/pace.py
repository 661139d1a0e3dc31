"""How much time the players have, and how much each has left."""

from typing import Annotated, Self

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

DAY = 86_400.0

Banks = tuple[float, ...]
Past = tuple[Banks, "Past"] | None
"""A linked list, newest first, so that a move adds to it without copying it."""


class Pace(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A `bank` of seconds with an `increment` for each turn, or else `days` for each turn."""

    bank: Annotated[int, Meta(ge=1, le=10_800)] | None = None
    increment: Annotated[int, Meta(ge=0, le=600)] | None = None
    days: Annotated[int, Meta(ge=1, le=30)] | None = None

    def __post_init__(self) -> None:
        if (self.bank is None) == (self.days is None) or (self.days and self.increment):
            raise ValueError("a pace has a bank and an increment, or else days")
        # Normalised, because quick match pairs the players whose paces compare equal.
        increment = (self.increment or 0) if self.bank else None
        msgspec.structs.force_setattr(self, "increment", increment)

    @property
    def allowance(self) -> float:
        """The seconds that a player starts with."""
        return self.days * DAY if self.days else float(self.bank or 0)


class Clocks(Struct, frozen=True):
    """Each seat's seconds as they stood at `since`. Only the `running` seat's go down."""

    pace: Pace
    banks: Banks
    since: float
    running: int | None = None
    past: Past = None
    """The banks as each position arose, for take-backs."""

    @property
    def deadline(self) -> float | None:
        return None if self.running is None else self.since + self.banks[self.running]

    def remaining(self, now: float) -> Banks:
        deadline = self.deadline or 0.0
        return tuple(
            max(0.0, min(bank, deadline - now)) if seat == self.running else bank
            for seat, bank in enumerate(self.banks)
        )

    def switched(self, running: int | None, now: float, turn_ended: bool) -> Self:
        """Stop the running clock, add its increment if its turn has ended, and start another."""
        banks, stopped = list(self.remaining(now)), self.running
        if stopped is not None and (turn_ended or stopped != running) and banks[stopped] > 0:
            if self.pace.days:
                banks[stopped] = self.pace.allowance
            elif turn_ended:
                banks[stopped] += self.pace.increment or 0
        return type(self)(self.pace, tuple(banks), now, running, self.past)

    def remembered(self) -> Self:
        """Keep the banks of a new position, for a take-back to restore."""
        return replace(self, past=(self.banks, self.past))

    def taken_back(self, moves: int, restore: bool) -> Self:
        """Drop the last positions. With `restore`, go back to the banks of the one before them."""
        past = self.past
        for _move in range(moves):
            past = past and past[1]
        if restore and past:
            return replace(self, banks=past[0], running=None, past=past)
        return replace(self, past=past)
