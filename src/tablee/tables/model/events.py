"""All that can happen at a table. Stored as JSON, these must stay readable in every release."""

from typing import Literal

import msgspec
from msgspec import Struct

from tablee.core.options import Value
from tablee.core.view import Departure, LeaveReason
from tablee.tables.model.pace import Pace
from tablee.tables.model.seats import Cause, Seat

Shuffles = tuple[tuple[str, ...], ...]
AbortReason = Literal["abandoned", "expired", "cancelled", "declined", "closed"]


class Setup(Struct, frozen=True, omit_defaults=True):
    """A table as it is opened."""

    game: str
    seats: tuple[Seat, ...]
    options: dict[str, Value] = {}
    host: str | None = None
    pace: Pace | None = None
    rated: bool = False
    public: bool = False
    tally: tuple[int, ...] = ()
    """Each seat's wins in the games of which this is a rematch."""
    rotation: int = 0
    """How many seats the players have moved up since the first of those games."""
    rules_version: int = 1
    deals: Shuffles = ()
    moves: tuple[str, ...] = ()
    left: tuple[Departure, ...] = ()
    """With `deals` and `moves`, a known game to start from."""
    uploaded: bool = False
    tournament: str | None = None
    """The id of the tournament that paired these players."""

    @property
    def allows_help(self) -> bool:
        """Hints, take-backs and lending."""
        return not (self.rated or self.tournament)


class Event(Struct, kw_only=True, omit_defaults=True, tag=str.lower, gc=False):
    at: float = 0.0
    """Seconds of uptime."""
    shuffles: Shuffles = ()
    """The result of each shuffle that the event caused."""


class Opened(Event):
    setup: Setup


class Seated(Event):
    """A seat of the waiting room is taken, given to a bot, or freed."""

    seat: int
    occupant: Seat


class Started(Event):
    """The host starts without the seats that are still open."""


class Moved(Event):
    move: str
    stand_in: bool = False
    """A bot's move that was made by a simpler one than its level."""


class Left(Event):
    seat: int
    reason: LeaveReason
    cause: Cause | None = None
    by: int | None = None
    """The seat that claimed."""
    excused: bool = False
    """A rated game goes on without counting for this player: see `call_offs.py`."""


class Lent(Event):
    seat: int
    by: int | None = None


class Named(Event):
    """Someone who shares a device gets a name, or loses it."""

    seat: int
    nickname: str | None


class Reclaimed(Event):
    seat: int


class Hinted(Event):
    seat: int


class Proposed(Event):
    """A seat asks to go back to `ply`. It happens once all the others have agreed."""

    seat: int
    ply: int
    clocks: bool = False
    """Whether the clocks go back too. Logs of schema 0001 have take-backs in which they did not."""


class Answered(Event):
    seat: int
    agree: bool


class Rematched(Event):
    table: str


class Aborted(Event):
    reason: AbortReason
    left: Left | None = None
    """The departure that came too early to lose a game by."""


AnyEvent = (
    Opened
    | Seated
    | Started
    | Moved
    | Left
    | Lent
    | Named
    | Reclaimed
    | Hinted
    | Proposed
    | Answered
    | Rematched
    | Aborted
)

_decoder: msgspec.json.Decoder[AnyEvent] = msgspec.json.Decoder(AnyEvent)


def write_event(event: Event) -> str:
    return msgspec.json.encode(event).decode()


def read_event(data: str) -> Event:
    return _decoder.decode(data)
