"""A table's state after some events, and what follows from it. `fold.py` applies the events."""

import re
import secrets
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, Self

from msgspec import Struct

from tablee.core.game import AnyGame, AnyState
from tablee.core.options import Value
from tablee.core.registry import game_class
from tablee.tables.model.events import AbortReason, Setup
from tablee.tables.model.incidents import Incidents
from tablee.tables.model.pace import DAY, Clocks
from tablee.tables.model.seats import Seat

TableStatus = Literal["waiting", "playing", "over", "aborted"]

PUBLIC_ROOM_LIFE = 3600.0
ROOM_LIFE = 7 * DAY
"""How long a waiting room lasts, and an untimed game in which someone has yet to move."""
RATED_TURN = 7 * DAY
"""The time for a turn in a rated game with no clock, which the loser could otherwise freeze."""


class Takeback(Struct, frozen=True):
    """`seat` asks to go back to `ply`, and the seats in `agreed` consent."""

    seat: int
    ply: int
    agreed: tuple[int, ...]


class Table(Struct, gc=False):
    """Treat it as immutable: `fold.apply` returns a new one for each event."""

    id: str
    setup: Setup
    game: AnyGame
    seats: tuple[Seat, ...]
    version: int = 0
    last_stored: str = ""
    """The start of the last stored event, to notice a log that has since been rewritten."""
    changed_at: float = 0.0
    dealt_at: float = 0.0
    dealt_in: int = 0
    """The table's version when the cards were dealt."""
    moved_at: float = 0.0
    turn_since: float = 0.0
    """When the player who is awaited began their turn."""
    turn_limit_since: float = 0.0
    """`RATED_TURN` counts from here at the earliest."""
    status: TableStatus = "waiting"
    state: AnyState | None = None
    movers: bytes = b""
    """The seat that made each move."""
    stand_ins: tuple[int, ...] = ()
    """The plies at which a bot moved for a person, or a simpler bot for the chosen one."""
    played_for: frozenset[int] = frozenset()
    """The seats in which a bot has moved while they were lent."""
    excused: frozenset[int] = frozenset()
    """The seats whose early departure keeps this game out of their player's results."""
    clocks: Clocks | None = None
    practice: bool = False
    takeback: Takeback | None = None
    takeback_of_clocks: bool = False
    """Whether the pending take-back also restores the clocks."""
    taken_back_in: int = 0
    """The version of the last take-back."""
    declined_at: int | None = None
    """The ply at which a take-back was last declined."""
    hinted_at: int | None = None
    last_departure: int = 0
    """The ply at which someone last left: no take-back goes further."""
    incidents: Incidents = ()
    rematch: str | None = None
    aborted: AbortReason | None = None
    steps: int = 0
    """The cost of loading this table: its events, and the moves that they replay."""

    # These follow from the rest. Each move reads them often, so they are worked out once.
    ply: int = 0
    turn: int | None = None
    awaited: str | None = None
    """The player who has a move to make."""
    bot_to_move: bool = False
    everyone_moved: bool = False
    deadline: float | None = None
    """When a player's time runs out or the table expires, if nobody acts."""

    @classmethod
    def blank(cls, table_id: str, setup: Setup, turn_limit_since: float = 0.0) -> Self:
        """The table before its first event, which is `Opened(setup)`."""
        return cls(
            table_id,
            setup,
            game_for(setup, len(setup.seats)),
            setup.seats,
            turn_limit_since=turn_limit_since,
            practice=setup.repeats_a_game,
        )

    @property
    def position(self) -> AnyState:
        """The state of a game that has started."""
        assert self.state is not None
        return self.state

    @property
    def players(self) -> set[str]:
        """Everyone who is seated or invited."""
        return {seat.player for seat in self.seats if seat.player}

    @property
    def hotseat(self) -> bool:
        """Whether one player has several seats, as in pass-and-play."""
        return len(self.players) < sum(seat.player is not None for seat in self.seats)

    @property
    def real_time(self) -> bool:
        """Whether the game is on, and its players are expected to stay at the table."""
        return self.status == "playing" and not (self.setup.pace and self.setup.pace.days)

    @property
    def has_stand_in(self) -> bool:
        """Whether a simpler bot has moved for any of the bots."""
        return any(seat.stand_in for seat in self.seats)

    @property
    def just_dealt(self) -> bool:
        return self.version == self.dealt_in

    @property
    def is_under_way(self) -> bool:
        """Whether leaving now is a loss: everyone has moved, or a contest needs a result."""
        return self.everyone_moved or self.setup.is_contest

    @property
    def may_be_called_off(self) -> bool:
        """Not once it is under way, nor if that would erase the rated loss of an earlier leaver."""
        charged = self.setup.rated and any(seat.left for seat in self.seats)
        return not (self.is_under_way or charged)

    @property
    def bots_only(self) -> bool:
        return all(seat.played_by_bot for seat in self.seats)

    @property
    def tally(self) -> tuple[int, ...]:
        """Each seat's wins in this run of rematches, this game included."""
        winners = (self.position.winners or ()) if self.status == "over" else ()
        return tuple(wins + (seat in winners) for seat, wins in enumerate(self.earlier_tally))

    @property
    def earlier_tally(self) -> tuple[int, ...]:
        # Wins follow the player or bot, since seats may have been dropped or changed hands.
        earlier = [*zip(map(_holder, self.setup.seats), self.setup.tally, strict=False)]
        tally = []
        for seat in self.seats:
            theirs = next((pair for pair in earlier if pair[0] == _holder(seat)), None)
            if theirs:
                earlier.remove(theirs)
            tally.append(theirs[1] if theirs else 0)
        return tuple(tally)

    @property
    def forfeits(self) -> set[int]:
        """In a tournament, the seats that left before their first move, or were removed."""
        if not self.setup.tournament:
            return set()
        return {
            gone.seat
            for gone in self.position.view(None).left
            if gone.seat not in self.movers[: gone.ply] or self.seats[gone.seat].cause == "removal"
        }

    @property
    def due(self) -> float | None:
        """When the server must next act by itself."""
        return self.moved_at if self.bot_to_move else self.deadline

    def seats_of(self, player: str | None) -> list[int]:
        return [
            number
            for number, seat in enumerate(self.seats)
            if player and seat.player == player and seat.kind == "human"
        ]

    def kept_for(self, player: str | None) -> list[int]:
        """The open seats that wait for this player or, given None, for anyone."""
        return [
            number
            for number, seat in enumerate(self.seats)
            if seat.kind == "open" and seat.player == player
        ]

    def seat_of(self, player: str | None) -> int | None:
        """The player's seat; of several, the one that is to move or that moved last."""
        own = self.seats_of(player)
        if len(own) < 2:
            return own[0] if own else None
        own = [seat for seat in own if not self.seats[seat].left] or own
        return self.turn if self.turn in own else max(own, key=self.movers.rfind)

    def awaits_first_rated_move(self, player: str | None) -> bool:
        """Whether this is a rated game in which the player has yet to move."""
        return (
            self.setup.rated
            and not self.everyone_moved
            and self.status == "playing"
            and any(n not in self.movers and not self.seats[n].left for n in self.seats_of(player))
        )

    def is_deal(self, shuffle: Sequence[str]) -> bool:
        """Whether a shuffle is of the whole deck, rather than of a pile."""
        return len(shuffle) == len(self.game.deck())


def new_table_id() -> str:
    """Eighty random bits, in characters that are hard to mistake for one another."""
    return "".join(secrets.choice("abcdefghijkmnpqrstuvwxyz23456789") for _ in range(16))


def is_table_id(text: str) -> bool:
    return re.fullmatch("[a-z0-9]{16}", text) is not None


def game_for(setup: Setup, players: int) -> AnyGame:
    """The game for this many seats, shared by all the tables that play it."""
    options = {name: value for name, value in setup.options.items() if name != "players"}
    return _shared_game(setup.game, players, setup.rules_version, **options)


@lru_cache(maxsize=256, typed=True)
def _shared_game(name: str, players: int, rules_version: int, /, **options: Value) -> AnyGame:
    return game_class(name).for_players(players, options, rules_version)


def _holder(seat: Seat) -> tuple[str | None, str | None]:
    return seat.player, seat.level
