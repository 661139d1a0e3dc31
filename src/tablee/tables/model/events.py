"""The events of a table's log. They are stored as JSON, which every later release must read."""

from typing import Any, Literal

import msgspec
from msgspec import Struct

from tablee.core.options import Value
from tablee.core.view import Departure, LeaveReason
from tablee.tables.model.pace import Pace
from tablee.tables.model.seats import Cause, Seat

Shuffles = tuple[tuple[str, ...], ...]
Origin = Literal["chosen", "rematch", "retry", "upload", "tournament", "daily", "sent", "position"]
"""Where a table comes from. `chosen` covers the new-table form, challenges and quick match.

`daily` is the deal of the day, and `sent` a deal that one player has sent to another. `position`
is a practice game from the analysis board.
"""
AbortReason = Literal["abandoned", "expired", "cancelled", "declined", "closed"]


class Setup(Struct, frozen=True, omit_defaults=True):
    """A table as it is opened."""

    origin: Origin
    game: str
    seats: tuple[Seat, ...]
    options: dict[str, Value] = {}
    host: str | None = None
    pace: Pace | None = None
    rated: bool = False
    public: bool = False
    tally: tuple[int, ...] = ()
    """In a rematch, each seat's wins in the earlier games."""
    rotation: int = 0
    """In a rematch, how many seats the players have moved up since the first game."""
    rules_version: int = 1
    position: str | None = None
    """Where the game starts, if not from a fresh deal."""
    deals: Shuffles = ()
    """The results of the first shuffles. Any later ones are random."""
    shared_deal: str | None = None
    """If other tables play the same `deals`, the id under which those are sealed."""
    moves: tuple[str, ...] = ()
    """The moves that are already made when the table opens."""
    left: tuple[Departure, ...] = ()
    """The departures during those moves."""
    tournament: str | None = None
    """The id of the tournament that paired these players."""
    day: int | None = None
    """For the deal of the day, its day."""
    sent_deal: str | None = None
    """For a deal that was sent, the id in its link."""

    @property
    def repeats_a_game(self) -> bool:
        """Such a table keeps that game's rules version, and is practice: its cards are known."""
        return self.origin in ("retry", "upload", "sent", "position")

    @property
    def is_from_the_deal(self) -> bool:
        return not (self.moves or self.position)

    @property
    def inherited_moves(self) -> int:
        """How many of the game's moves were made at another table, by other players."""
        return 0 if self.uploaded else len(self.moves)

    @property
    def uploaded(self) -> bool:
        return self.origin == "upload"

    @property
    def is_contest(self) -> bool:
        """Whether the result is ranked against other tables'. Nobody can then start again."""
        return self.origin in ("daily", "sent") or bool(self.tournament)

    @property
    def allows_stand_ins(self) -> bool:
        """Everyone must meet the same expert in the deal of the day, however long that takes."""
        return self.origin != "daily"

    @property
    def allows_help(self) -> bool:
        """Whether hints, take-backs and lending a seat to a bot are allowed."""
        return not (self.rated or self.is_contest)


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
    """A rated game goes on without counting for this player: see `live/call_offs.py`."""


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
    try:
        return _decoder.decode(data)
    except msgspec.ValidationError:
        # Upcasting: the setups that were stored up to schema 0005 do not name their origin.
        fields = msgspec.json.decode(data, type=dict[str, Any])
        if isinstance(setup := fields.get("setup"), dict):
            setup.setdefault("origin", _implied_origin(setup))
        return _decoder.decode(msgspec.json.encode(fields))


def _implied_origin(setup: dict[str, Any]) -> Origin:
    if setup.get("uploaded"):
        return "upload"
    if setup.get("tournament"):
        return "tournament"
    if setup.get("deals"):
        return "retry"
    return "rematch" if setup.get("tally") else "chosen"
