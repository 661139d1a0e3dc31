"""A table's seats, and what it shows of the people in them."""

from typing import Literal

from msgspec import Struct

from tablee.core.view import LeaveReason

SeatKind = Literal["human", "bot", "open"]
Cause = Literal["claim", "ban", "deletion", "no-show", "removal"]
"""What made a player leave, when it was neither their own choice nor their clock."""
Gone = Literal["banned", "deleted"]
CARETAKER_LEVEL = "medium"
"""The level of the bot that plays a person's seat once it is lent, or they have left."""


class Seat(Struct, frozen=True, omit_defaults=True, gc=False):
    """`Seat("human", id)`, `Seat("bot", level="easy")`, `Seat("open")`, or `Seat("open", id)`.

    The last is an invitation: a seat that only this player can take.
    """

    kind: SeatKind
    player: str | None = None
    level: str | None = None
    lent: bool = False
    left: LeaveReason | None = None
    hints: int = 0
    cause: Cause | None = None
    nickname: str | None = None
    """At a shared device, the name of the person in this seat."""
    stand_in: bool = False
    """Whether a simpler bot has moved for this one. A win then does not count against its level."""

    @property
    def played_by_bot(self) -> bool:
        return self.kind == "bot" or self.lent or self.left is not None


class Person(Struct, frozen=True, gc=False):
    """What a table shows of a player. `kind` is `guest`, `account`, `program` or `deleted`."""

    name: str
    kind: str
    banned: bool = False
    hides_presence: bool = False
    blocks: frozenset[str] = frozenset()
    """The ids of those whom they block."""

    @property
    def gone(self) -> Gone | None:
        return "deleted" if self.kind == "deleted" else "banned" if self.banned else None
