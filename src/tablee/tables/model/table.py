"""A table is its events, folded one after the other. Nothing here waits, stores or refuses."""

import re
import secrets
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from tablee.core.game import AnyGame, AnyState
from tablee.core.options import Value
from tablee.core.registry import game_class
from tablee.core.state import replay_moves
from tablee.core.view import Departure
from tablee.tables.model import events
from tablee.tables.model.events import AbortReason, Event, Setup, Shuffles
from tablee.tables.model.incidents import Incident, Incidents, departure, with_incident
from tablee.tables.model.pace import DAY, Clocks
from tablee.tables.model.seats import Seat

TableStatus = Literal["waiting", "playing", "over", "aborted"]

PUBLIC_ROOM_LIFE = 3600.0
ROOM_LIFE = 7 * DAY
"""How long a waiting room lasts, and an untimed game in which someone has yet to move."""
RATED_TURN = 7 * DAY
"""The time for a turn in a rated game with no clock, which the loser could otherwise freeze."""
STEPS_A_DEAL = 20
SHORT_WORK = 150
"""So many events or moves take a few milliseconds to apply."""


class Takeback(Struct, frozen=True):
    """`seat` asks to go back to `ply`, and the seats in `agreed` consent."""

    seat: int
    ply: int
    agreed: tuple[int, ...]


class Table(Struct, gc=False):
    """Once others can see a table it never changes: `after` and `replayed` give a new one."""

    id: str
    setup: Setup
    game: AnyGame
    seats: tuple[Seat, ...]
    version: int = 0
    last_stored: str = ""
    """How the log's event of this version starts, which tells this history from any other."""
    changed_at: float = 0.0
    dealt_at: float = 0.0
    dealt_in: int = 0
    """The version of the deal."""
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
    """The plies that a bot played for a person, or a simpler bot for a bot."""
    played_for: frozenset[int] = frozenset()
    """The seats in which a bot has moved while they were lent."""
    excused: frozenset[int] = frozenset()
    """The seats whose early departure keeps this game out of their player's results."""
    clocks: Clocks | None = None
    practice: bool = False
    takeback: Takeback | None = None
    takeback_of_clocks: bool = False
    """Whether that request is for the clocks too."""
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
    """The work of reading this table from its log: events, and the moves that they replay."""

    # These follow from the rest. Each move reads them often, so they are worked out once.
    ply: int = 0
    turn: int | None = None
    awaited: str | None = None
    """The player who has a move to make."""
    bot_to_move: bool = False
    everyone_moved: bool = False
    deadline: float | None = None
    """When a flag falls or the table expires, if nobody acts."""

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
        """Whether leaving is sure to lose: everyone has moved, or a tournament needs a result."""
        return self.everyone_moved or bool(self.setup.tournament)

    @property
    def may_be_called_off(self) -> bool:
        """Not once it is under way, nor once someone has a rated loss that this would undo."""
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
        # Wins go with whoever made them, though seats may have closed up or changed hands.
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

    def after(self, event: Event, now: float) -> Self:
        """The table after a new event, on which the time and any shuffle are then written."""
        table = self._draft([event])
        event.at = now
        event.shuffles = table._apply(event)
        return table

    def replayed(self, stored: Sequence[Event]) -> Self:
        """The table after events from the log."""
        table = self._draft(stored)
        for event in stored:
            if table._apply(event) != event.shuffles:
                raise ValueError(f"event {table.version} lacks a shuffle")
        return table

    def _draft(self, coming: Iterable[Event]) -> Self:
        table = replace(self)
        for event in coming:
            if self.state and isinstance(event, events.Moved | events.Left):
                table.state = self.state.copy()
                break
        return table

    def _apply(self, event: Event) -> Shuffles:
        """Change this draft, and return the shuffles that it took."""
        shuffled = len(self.state.shuffles) if self.state else 0
        turn, awaited, ply, dealt = self.turn, self.awaited, self.ply, self.state is not None
        self.version += 1
        self.steps += 1
        self.changed_at = event.at
        self._dispatch(event)
        if self.status == "waiting" and all(seat.kind != "open" for seat in self.seats):
            self._deal(event)
        if self.status == "playing" and (self.setup.uploaded or self.position.winners is not None):
            self.status, self.takeback = "over", None
        self._find_turn()
        shuffles = self.state.shuffles[shuffled:] if self.state else ()
        # Whoever ends a round may start the next, which is another turn.
        passed = self.turn != turn or any(map(self.is_deal, shuffles))
        if passed or self.awaited != awaited or self.ply < ply:
            self.turn_since = event.at
        if self.clocks:
            moved = isinstance(event, events.Moved)
            running = None if self.bot_to_move else self.turn
            self.clocks = self.clocks.switched(running, event.at, turn_ended=passed and moved)
            if (moved or not dealt) and not self.setup.rated:
                self.clocks = self.clocks.noted()
        self.deadline = self._find_deadline()
        return shuffles

    def _find_turn(self) -> None:
        if not self.everyone_moved or len(self.movers) < self.ply:
            self.everyone_moved = all(map(self.movers.__contains__, range(len(self.seats))))
        self.ply = len(self.movers)
        self.turn = self.position.turn if self.status == "playing" else None
        seat = None if self.turn is None else self.seats[self.turn]
        self.bot_to_move = seat is not None and seat.played_by_bot
        self.awaited = seat.player if seat and not self.bot_to_move else None

    def _find_deadline(self) -> float | None:
        if self.status == "waiting":
            correspondence = self.setup.pace and self.setup.pace.days
            brief = self.setup.public and not correspondence
            return self.changed_at + (PUBLIC_ROOM_LIFE if brief else ROOM_LIFE)
        if self.status != "playing":
            return None
        if self.clocks:
            return self.clocks.deadline
        if self.setup.rated:
            since = max(self.turn_since, self.turn_limit_since)
            return None if self.bot_to_move else since + RATED_TURN
        return None if self.everyone_moved else self.moved_at + ROOM_LIFE

    def _dispatch(self, event: Event) -> None:
        match event:
            case events.Moved():
                self._move(event)
            case events.Seated(seat=seat, occupant=occupant):
                self.seats = (*self.seats[:seat], occupant, *self.seats[seat + 1 :])
            case events.Started():
                self.seats = tuple(seat for seat in self.seats if seat.kind != "open")
                self.game = game_for(self.setup, len(self.seats))
            case events.Left(seat=seat, reason=reason):
                self.position.leave(seat, reason)
                self._change_seat(seat, left=reason, cause=event.cause, lent=False)
                self._note(departure(event, self.ply))
                if event.excused:
                    self.excused |= {seat}
                self.last_departure = self.ply
                self.takeback, self.moved_at = None, event.at
            case events.Lent(seat=seat, by=by):
                self._change_hands(Incident("lend", self.ply, seat, by))
            case events.Reclaimed(seat=seat):
                self._change_hands(Incident("reclaim", self.ply, seat))
            case events.Named(seat=seat, nickname=nickname):
                self._change_seat(seat, nickname=nickname)
            case events.Hinted(seat=seat):
                self._change_seat(seat, hints=self.seats[seat].hints + 1)
                self.hinted_at = self.ply
            case events.Proposed(seat=seat, ply=ply):
                self.takeback_of_clocks = event.clocks
                self._consent(Takeback(seat, ply, ()), seat)
            case events.Answered(seat=seat, agree=True) if self.takeback:
                self._consent(self.takeback, seat)
            case events.Answered(seat=seat) if self.takeback:
                if self.seats[seat].player != self.seats[self.takeback.seat].player:
                    self.declined_at = self.ply
                self.takeback = None
            case events.Rematched(table=table_id):
                self.rematch = table_id
            case events.Aborted(reason=reason, left=left):
                self.status, self.aborted, self.takeback = "aborted", reason, None
                if left:
                    self._note(departure(left, self.ply))

    def _note(self, incident: Incident) -> None:
        self.incidents = with_incident(self.incidents, incident)

    def _change_hands(self, loan: Incident) -> None:
        self._change_seat(loan.seat, lent=loan.kind == "lend")
        self._note(loan)
        self.takeback, self.moved_at = None, self.changed_at

    def _change_seat(self, number: int, **changes: object) -> None:
        changed = replace(self.seats[number], **changes)
        self.seats = (*self.seats[:number], changed, *self.seats[number + 1 :])

    def _deal(self, event: Event) -> None:
        self.status = "playing"
        self.dealt_at = self.moved_at = event.at
        self.dealt_in = self.version
        self._rebuild(event.shuffles, self.setup.moves, self.setup.left)
        for gone in self.setup.left:
            self._change_seat(gone.seat, left=gone.reason)
            self._note(Incident(gone.reason, gone.ply, gone.seat))
        if pace := self.setup.pace:
            self.clocks = Clocks(pace, (pace.allowance,) * len(self.seats), event.at)

    def _move(self, event: events.Moved) -> None:
        if event.shuffles:
            # A stored move that shuffled: the state must know the result beforehand.
            later = self.setup.deals[len(self.position.shuffles) + len(event.shuffles) :]
            self.state = self.position.with_shuffles(event.shuffles + later)
        mover = self.position.turn
        if not self.bot_to_move:
            self.takeback = None
        elif event.stand_in or self.seats[mover].kind == "human":
            self._note_stand_in(mover)
        self.position.play(event.move)
        self.movers += bytes([mover])
        self.moved_at = event.at

    def _note_stand_in(self, number: int) -> None:
        self.stand_ins += (len(self.movers),)
        if self.seats[number].lent:
            self.played_for |= {number}
        if self.seats[number].kind == "bot" and not self.seats[number].stand_in:
            # It is told once, however many bots the table has.
            if not self.has_stand_in:
                self._note(Incident("stand-in", len(self.movers), number))
            self._change_seat(number, stand_in=True)

    def _consent(self, request: Takeback, seat: int) -> None:
        agreed = tuple(sorted({*request.agreed, *self.seats_of(self.seats[seat].player)}))
        self.takeback = replace(request, agreed=agreed)
        if all(other.played_by_bot or number in agreed for number, other in enumerate(self.seats)):
            self._take_back(request.ply)
            self._note(Incident("takeback", request.ply, request.seat))

    def _take_back(self, ply: int) -> None:
        past, shuffles = self.position.view(None), self.position.shuffles
        self._rebuild(shuffles, past.moves[:ply], past.left)
        self.stand_ins = tuple(each for each in self.stand_ins if each < ply)
        redone = self.position.copy()
        for move in past.moves[ply:]:
            before = redone.view(None)
            redone.play(move)
            self.practice |= self.game.reveals(before, redone.view(None))
        if self.position.shuffles != shuffles:
            # Shuffles that were undone are forgotten, since the cards to shuffle may now differ.
            self._rebuild(self.position.shuffles, past.moves[:ply], past.left)
        if self.clocks:
            self.clocks = self.clocks.taken_back(len(past.moves) - ply, self.takeback_of_clocks)
        self.takeback = self.declined_at = self.hinted_at = None
        self.taken_back_in, self.moved_at = self.version, self.changed_at

    def _rebuild(self, shuffles: Shuffles, moves: Sequence[str], left: Sequence[Departure]) -> None:
        state = self.game.new(shuffles=shuffles + self.setup.deals[len(shuffles) :])
        turns = bytes(position.turn for position in replay_moves(state, moves, left))
        self.state, self.movers = state, turns[:-1]
        self.steps += STEPS_A_DEAL + len(moves)


def is_long_work(table: Table | None, coming: Iterable[Event]) -> bool:
    """Whether applying these events may replay too many moves for the event loop."""
    moves = steps = 0
    for event in coming:
        steps += 1
        if isinstance(event, events.Opened):
            moves += len(event.setup.moves)
        elif isinstance(event, events.Proposed | events.Answered):
            moves += 2 * (steps + (table.ply if table else 0))
    return steps + moves > SHORT_WORK


def new_table_id() -> str:
    """Eighty random bits, in signs that are hard to mistake for one another."""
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
