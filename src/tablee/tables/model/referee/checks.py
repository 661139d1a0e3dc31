"""Checks that several of the referee's decisions share. Each raises a `Refusal`."""

from tablee.core.text import Text, _
from tablee.runtime.refusals import Kind, Refusal
from tablee.tables.model.seats import Seat
from tablee.tables.model.table import Table

MAX_STEPS = 50_000
"""Past this many `Table.steps`, repeatable actions are refused, so the log stays quick to load."""


def playing_seat(table: Table, player: str, seat: int | None = None) -> int:
    """The player's seat in a game that has been dealt. One who has several may name `seat`."""
    seat = own_seat(table, player, seat)
    if table.state is None:
        check_playing(table)
    return seat


def own_seat(table: Table, player: str, wanted: int | None = None) -> int:
    seat = table.seat_of(player)
    if seat is None:
        raise no_seat()
    if wanted is not None and wanted not in table.seats_of(player):
        raise Refusal(Kind.FORBIDDEN, "no-seat", _("That seat is not yours."))
    return seat if wanted is None else wanted


def active_seat(table: Table, player: str) -> int:
    """The seat of a player who is still in the game, and has not lent it to a bot."""
    seat = own_seat(table, player)
    check_playing(table)
    if table.seats[seat].played_by_bot:
        raise not_in_control(table.seats[seat])
    return seat


def not_over(table: Table) -> Refusal:
    if table.status == "aborted":
        return conflict("aborted", _("This game was called off."))
    return conflict("not-over", _("The game is not over yet."))


def check_playing(table: Table) -> None:
    if table.status == "waiting":
        raise conflict("not-started", _("The game has not started yet."))
    if table.status != "playing":
        raise conflict("game-over", _("The game is over."))


def check_waiting(table: Table) -> None:
    if table.status != "waiting":
        raise conflict("not-waiting", _("This table is no longer waiting for players."))


def check_log_has_room(table: Table) -> None:
    if table.steps >= MAX_STEPS:
        text = _("This table has had too many take-backs and changes of seat.")
        raise conflict("too-many-changes", text)


def check_seat_exists(table: Table, seat: int) -> None:
    if seat not in range(len(table.seats)):
        raise Refusal(Kind.NOT_FOUND, "no-such-seat", _("This table has no such seat."))


def not_awaited(table: Table, player: str) -> Refusal:
    seat = table.seats[table.position.turn]
    if seat.player == player:
        return not_in_control(seat)
    return conflict("not-your-turn", _("It is not your turn."))


def not_in_control(seat: Seat) -> Refusal:
    if seat.left:
        return conflict("left", _("You are no longer in this game."))
    return conflict("seat-lent", _("A bot is playing for you. Take your seat back first."))


def no_seat() -> Refusal:
    return Refusal(Kind.FORBIDDEN, "no-seat", _("You have no seat at this table."))


def conflict(code: str, text: Text) -> Refusal:
    return Refusal(Kind.CONFLICT, code, text)
