"""How each event changes a table. A table is the fold of its events: this is event sourcing.

Nothing here refuses an event: the referee has accepted it already.
"""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from tablee.core.state import replay_moves
from tablee.core.view import Departure
from tablee.tables.model import events
from tablee.tables.model.events import Event, Shuffles
from tablee.tables.model.incidents import Incident, departure, with_incident
from tablee.tables.model.pace import Clocks
from tablee.tables.model.table import (
    PUBLIC_ROOM_LIFE,
    RATED_TURN,
    ROOM_LIFE,
    Table,
    Takeback,
    game_for,
)

STEPS_A_DEAL = 20
"""A deal costs about as much as this many moves."""
SHORT_WORK = 150
"""This many events or moves take a few milliseconds, so they may run on the event loop."""


def apply(table: Table, event: Event, now: float) -> Table:
    """The table after a new event. The event is given its time and the shuffles that it caused."""
    draft = _draft(table, [event])
    event.at = now
    event.shuffles = _apply(draft, event)
    return draft


def apply_stored(table: Table, stored: Sequence[Event]) -> Table:
    """The table after events from the log."""
    draft = _draft(table, stored)
    for event in stored:
        if _apply(draft, event) != event.shuffles:
            raise ValueError(f"event {draft.version} lacks a shuffle")
    return draft


def _draft(table: Table, coming: Iterable[Event]) -> Table:
    """A copy to change. The game's state is copied too only if an event will change it."""
    draft = replace(table)
    for event in coming:
        if table.state and isinstance(event, events.Moved | events.Left):
            draft.state = table.state.copy()
            break
    return draft


def _apply(table: Table, event: Event) -> Shuffles:
    """Change a draft in place, and return the shuffles that the event caused."""
    shuffled = len(table.state.shuffles) if table.state else 0
    turn, awaited, ply, dealt = table.turn, table.awaited, table.ply, table.state is not None
    table.version += 1
    table.steps += 1
    table.changed_at = event.at
    _dispatch(table, event)
    if table.status == "waiting" and all(seat.kind != "open" for seat in table.seats):
        _deal(table, event)
    if table.status == "playing" and (table.setup.uploaded or table.position.winners is not None):
        table.status, table.takeback = "over", None
    _find_turn(table)
    shuffles = table.state.shuffles[shuffled:] if table.state else ()
    # Whoever ends a round may start the next, which is another turn.
    passed = table.turn != turn or any(map(table.is_deal, shuffles))
    if passed or table.awaited != awaited or table.ply < ply:
        table.turn_since = event.at
    if table.clocks:
        moved = isinstance(event, events.Moved)
        running = None if table.bot_to_move else table.turn
        table.clocks = table.clocks.switched(running, event.at, turn_ended=passed and moved)
        if (moved or not dealt) and not table.setup.rated:
            table.clocks = table.clocks.remembered()
    table.deadline = _find_deadline(table)
    return shuffles


def _find_turn(table: Table) -> None:
    if not table.everyone_moved or len(table.movers) < table.ply:
        table.everyone_moved = all(map(table.movers.__contains__, range(len(table.seats))))
    table.ply = len(table.movers)
    table.turn = table.position.turn if table.status == "playing" else None
    seat = None if table.turn is None else table.seats[table.turn]
    table.bot_to_move = seat is not None and seat.played_by_bot
    table.awaited = seat.player if seat and not table.bot_to_move else None


def _find_deadline(table: Table) -> float | None:
    if table.status == "waiting":
        correspondence = table.setup.pace and table.setup.pace.days
        brief = table.setup.public and not correspondence
        return table.changed_at + (PUBLIC_ROOM_LIFE if brief else ROOM_LIFE)
    if table.status != "playing":
        return None
    if table.clocks:
        return table.clocks.deadline
    if table.setup.rated:
        since = max(table.turn_since, table.turn_limit_since)
        return None if table.bot_to_move else since + RATED_TURN
    return None if table.everyone_moved else table.moved_at + ROOM_LIFE


def _dispatch(table: Table, event: Event) -> None:
    match event:
        case events.Moved():
            _move(table, event)
        case events.Seated(seat=seat, occupant=occupant):
            table.seats = (*table.seats[:seat], occupant, *table.seats[seat + 1 :])
        case events.Started():
            table.seats = tuple(seat for seat in table.seats if seat.kind != "open")
            table.game = game_for(table.setup, len(table.seats))
        case events.Left(seat=seat, reason=reason):
            table.position.leave(seat, reason)
            _change_seat(table, seat, left=reason, cause=event.cause, lent=False)
            _note(table, departure(event, table.ply))
            if event.excused:
                table.excused |= {seat}
            table.last_departure = table.ply
            table.takeback, table.moved_at = None, event.at
        case events.Lent(seat=seat, by=by):
            _lend_or_reclaim(table, Incident("lend", table.ply, seat, by))
        case events.Reclaimed(seat=seat):
            _lend_or_reclaim(table, Incident("reclaim", table.ply, seat))
        case events.Named(seat=seat, nickname=nickname):
            _change_seat(table, seat, nickname=nickname)
        case events.Hinted(seat=seat):
            _change_seat(table, seat, hints=table.seats[seat].hints + 1)
            table.hinted_at = table.ply
        case events.Proposed(seat=seat, ply=ply):
            table.takeback_of_clocks = event.clocks
            _consent(table, Takeback(seat, ply, ()), seat)
        case events.Answered(seat=seat, agree=True) if table.takeback:
            _consent(table, table.takeback, seat)
        case events.Answered(seat=seat) if table.takeback:
            if table.seats[seat].player != table.seats[table.takeback.seat].player:
                table.declined_at = table.ply
            table.takeback = None
        case events.Rematched(table=table_id):
            table.rematch = table_id
        case events.Aborted(reason=reason, left=left):
            table.status, table.aborted, table.takeback = "aborted", reason, None
            if left:
                _note(table, departure(left, table.ply))


def _note(table: Table, incident: Incident) -> None:
    table.incidents = with_incident(table.incidents, incident)


def _lend_or_reclaim(table: Table, loan: Incident) -> None:
    _change_seat(table, loan.seat, lent=loan.kind == "lend")
    _note(table, loan)
    table.takeback, table.moved_at = None, table.changed_at


def _change_seat(table: Table, number: int, **changes: object) -> None:
    changed = replace(table.seats[number], **changes)
    table.seats = (*table.seats[:number], changed, *table.seats[number + 1 :])


def _deal(table: Table, event: Event) -> None:
    table.status = "playing"
    table.dealt_at = table.moved_at = event.at
    table.dealt_in = table.version
    _rebuild(table, event.shuffles, table.setup.moves, table.setup.left)
    for gone in table.setup.left:
        _change_seat(table, gone.seat, left=gone.reason)
        _note(table, Incident(gone.reason, gone.ply, gone.seat))
    if pace := table.setup.pace:
        table.clocks = Clocks(pace, (pace.allowance,) * len(table.seats), event.at)


def _move(table: Table, event: events.Moved) -> None:
    if event.shuffles:
        # A stored move that shuffled: the state must know the result beforehand.
        later = table.setup.deals[len(table.position.shuffles) + len(event.shuffles) :]
        table.state = table.position.with_shuffles(event.shuffles + later)
    mover = table.position.turn
    if not table.bot_to_move:
        table.takeback = None
    elif event.stand_in or table.seats[mover].kind == "human":
        _note_stand_in(table, mover)
    table.position.play(event.move)
    table.movers += bytes([mover])
    table.moved_at = event.at


def _note_stand_in(table: Table, number: int) -> None:
    table.stand_ins += (len(table.movers),)
    if table.seats[number].lent:
        table.played_for |= {number}
    if table.seats[number].kind == "bot" and not table.seats[number].stand_in:
        # Players are told once, however many bots the table has.
        if not table.has_stand_in:
            _note(table, Incident("stand-in", len(table.movers), number))
        _change_seat(table, number, stand_in=True)


def _consent(table: Table, request: Takeback, seat: int) -> None:
    agreed = tuple(sorted({*request.agreed, *table.seats_of(table.seats[seat].player)}))
    table.takeback = replace(request, agreed=agreed)
    if all(other.played_by_bot or number in agreed for number, other in enumerate(table.seats)):
        _take_back(table, request.ply)
        _note(table, Incident("takeback", request.ply, request.seat))


def _take_back(table: Table, ply: int) -> None:
    past, shuffles = table.position.view(None), table.position.shuffles
    _rebuild(table, shuffles, past.moves[:ply], past.left)
    table.stand_ins = tuple(each for each in table.stand_ins if each < ply)
    # If the moves that are undone showed anyone a new card, the game becomes practice.
    redone = table.position.copy()
    for move in past.moves[ply:]:
        before = redone.view(None)
        redone.play(move)
        table.practice |= table.game.reveals(before, redone.view(None))
    if table.position.shuffles != shuffles:
        # Shuffles that were undone are forgotten, since the cards to shuffle may now differ.
        _rebuild(table, table.position.shuffles, past.moves[:ply], past.left)
    if table.clocks:
        table.clocks = table.clocks.taken_back(len(past.moves) - ply, table.takeback_of_clocks)
    table.takeback = table.declined_at = table.hinted_at = None
    table.taken_back_in, table.moved_at = table.version, table.changed_at


def _rebuild(
    table: Table, shuffles: Shuffles, moves: Sequence[str], left: Sequence[Departure]
) -> None:
    shuffles += table.setup.deals[len(shuffles) :]
    state = table.game.new(shuffles=shuffles, position=table.setup.position)
    turns = bytes(position.turn for position in replay_moves(state, moves, left))
    table.state, table.movers = state, turns[:-1]
    table.steps += STEPS_A_DEAL + len(moves)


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
