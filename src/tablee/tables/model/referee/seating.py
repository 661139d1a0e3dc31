"""Filling and naming a table's seats, starting its game, and offering a rematch."""

from tablee.core.text import _
from tablee.runtime.refusals import Kind, Refusal
from tablee.tables.model import events
from tablee.tables.model.events import Event
from tablee.tables.model.referee import checks
from tablee.tables.model.seats import Seat
from tablee.tables.model.table import Table, game_for


def join(table: Table, player: str) -> Event | None:
    kept = table.kept_for(player)
    if table.seats_of(player) and not kept:
        return None
    if table.status == "waiting" and (free := kept or table.kept_for(None)):
        checks.check_log_has_room(table)
        nickname = table.seats[free[0]].nickname
        return events.Seated(free[0], Seat("human", player, nickname=nickname))
    if table.seats_of(player):
        return None
    raise checks.conflict("no-open-seat", _("There is no open seat at this table."))


def seat_bot(table: Table, player: str, seat: int, level: str) -> Event | None:
    _check_host(table, player)
    checks.check_seat_exists(table, seat)
    if table.seats[seat] == (bot := Seat("bot", level=level)):
        return None
    checks.check_waiting(table)
    if table.setup.rated:
        raise checks.conflict("rated", _("Bots cannot play at a rated table."))
    if table.seats[seat].kind == "human":
        raise checks.conflict("seat-taken", _("Someone has taken this seat."))
    checks.check_log_has_room(table)
    return events.Seated(seat, bot)


def remove_bot(table: Table, player: str, seat: int) -> Event | None:
    _check_host(table, player)
    checks.check_seat_exists(table, seat)
    checks.check_waiting(table)
    if table.seats[seat].kind == "human":
        raise checks.conflict("seat-taken", _("Someone has taken this seat."))
    return events.Seated(seat, Seat("open")) if table.seats[seat].kind == "bot" else None


def name_seat(table: Table, player: str, seat: int, nickname: str | None) -> Event | None:
    checks.own_seat(table, player, seat)
    if len(table.seats_of(player)) < 2:
        raise checks.conflict("not-shared", _("Only people who share a device can be named here."))
    if table.seats[seat].nickname == nickname:
        return None
    checks.check_log_has_room(table)
    return events.Named(seat, nickname)


def start(table: Table, player: str) -> Event | None:
    _check_host(table, player)
    if table.status == "playing":
        return None
    checks.check_waiting(table)
    present = sum(seat.kind != "open" for seat in table.seats)
    if present not in table.game.player_counts:
        raise checks.conflict("too-few-players", _("More players are needed to start."))
    game_for(table.setup, present)
    return events.Started()


def rematch(table: Table, offered: str | None, new_id: str) -> Event | None:
    """Offer a new table in place of `offered`, unless someone else just has."""
    if table.rematch != offered:
        return None
    if offered:
        checks.check_log_has_room(table)
    return events.Rematched(new_id)


def _check_host(table: Table, player: str) -> None:
    if player != table.setup.host:
        raise Refusal(Kind.FORBIDDEN, "not-host", _("Only the host can do this."))
