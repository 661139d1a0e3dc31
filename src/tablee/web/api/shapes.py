"""The JSON that the table routes take and give."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec import Meta, Struct

from tablee.ai.bots.levels import LEVELS
from tablee.ai.review.commentary import ShownMark
from tablee.core.options import Value
from tablee.core.records import RecordFields
from tablee.core.view import LeaveReason
from tablee.tables.model.events import AbortReason, Origin
from tablee.tables.model.incidents import Incident
from tablee.tables.model.pace import Pace
from tablee.tables.model.seats import Cause, Gone, SeatKind
from tablee.tables.model.table import TableStatus, Takeback

if TYPE_CHECKING:
    LevelChoice = str
    SeatRequest = str
else:
    LevelChoice = Literal[LEVELS]
    SeatRequest = Literal["me", "open", *(f"bot:{level}" for level in LEVELS)]
Count = Annotated[int, Meta(ge=0)]


class NewTable(Struct):
    game: str
    seats: Annotated[list[SeatRequest], Meta(min_length=1, max_length=20)]
    options: dict[str, Value] | None = None
    pace: Pace | None = None
    rated: bool = False
    public: bool = False


MoveText = Annotated[str, Meta(max_length=200)]


class MoveRequest(Struct, gc=False):
    ply: int
    move: MoveText
    version: int | None = None


class BotChoice(Struct):
    level: LevelChoice = "medium"


class Nickname(Struct):
    """An empty `name` takes the nickname away."""

    name: Annotated[str, Meta(max_length=1000)]


class TakebackAnswer(Struct):
    """True asks for a take-back or agrees to one; false declines or withdraws it."""

    agree: bool = True


class Retry(Struct):
    ply: Count = 0
    seat: Count = 0
    level: LevelChoice = "medium"


class ShownSeat(Struct, gc=False):
    """An open seat that has a `player` is kept for that player."""

    kind: SeatKind
    player: str | None
    name: str | None
    account: bool
    program: bool
    level: str | None
    connected: bool
    lent: bool
    left: LeaveReason | None
    hints: int
    cause: Cause | None
    gone: Gone | None
    number: int
    nickname: str | None
    stand_in: bool


class ShownEnding(Struct, gc=False):
    """Why the game ended: a stable code, and a sentence in the caller's language."""

    reason: str
    text: str


class Absence(Struct, gc=False):
    """The seats that have lost contact, and the milliseconds until the caller can claim."""

    away: list[int]
    claim_in: int | None


class ShownClock(Struct, gc=False):
    """Each seat's milliseconds when this was sent, and the seat whose time is going down."""

    remaining: list[int]
    running: int | None


class ShownTable(Struct, gc=False):
    """A table as one caller may see it.

    While its deal is `sealed`, only its own players get a `view`, the scores and the result.
    """

    id: str
    url: str
    game: str
    options: dict[str, Value]
    status: TableStatus
    seat: int | None
    turn: int | None
    ply: int
    version: int
    view: Annotated[Any, Meta(extra_json_schema={"type": ["object", "null"]})]
    legal: tuple[str, ...]
    scores: tuple[int, ...] | None
    winners: tuple[int, ...] | None
    seats: list[ShownSeat]
    host: str | None
    rated: bool
    public: bool
    practice: bool
    uploaded: bool
    hotseat: bool
    pace: Pace | None
    clock: ShownClock | None
    takeback: Takeback | None
    can_take_back: bool
    rematch: str | None
    tally: tuple[int, ...]
    aborted: AbortReason | None
    local_only: bool
    rules_version: int
    places: list[int] | None
    ending: ShownEnding | None
    incidents: tuple[Incident, ...]
    everyone_moved: bool
    origin: Origin
    movers: tuple[int, ...] = ()
    tournament: str | None = None
    sealed: bool = False
    time_left: int | None = None
    absence: Absence | None = None


class Resignation(Struct):
    """Whether resigning now would count as a loss."""

    counts: bool


class TableList(Struct):
    tables: list[ShownTable]


class ShownHint(Struct):
    ply: int
    move: str
    description: str
    chance: float | None
    reason: str
    marks: list[ShownMark]


class Previews(Struct):
    """What each legal move would do, and the cards that the caller has not seen."""

    ply: int
    version: int
    moves: Any
    tracker: Any


class Record(RecordFields, kw_only=True):
    """A whole game. `names` has each seat's name, or null, and plays no part in it."""

    format: int
    names: list[str | None] | None = None
