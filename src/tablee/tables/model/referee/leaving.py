"""Leaving a table: by choice, on time, through absence, or because it is closed."""

from collections.abc import Callable

from msgspec.structs import replace

from tablee.core.text import _
from tablee.runtime.refusals import Kind, Refusal
from tablee.tables.model import events
from tablee.tables.model.events import Event
from tablee.tables.model.referee import checks
from tablee.tables.model.seats import Cause, Seat
from tablee.tables.model.table import Table

ABSENCE = 60.0
"""Seconds without contact, on their own turn, after which a player can be claimed against."""


class WouldCount(Refusal):
    """Leaving now would count as a loss."""

    def __init__(self) -> None:
        text = _("It is too late to call this game off. Resigning would lose it.")
        super().__init__(Kind.CONFLICT, "would-count", text)


def leave(table: Table, player: str, cause: Cause | None = None) -> Event | None:
    """Leave a waiting room, or decline an invitation to it. A host also stops a game of bots."""
    if player not in table.players and player != table.setup.host:
        raise checks.no_seat()
    if table.status == "aborted":
        return None
    if not _hosts_bots(table, player):
        checks.check_waiting(table)
    seat = next((n for n, seat in enumerate(table.seats) if seat.player == player), None)
    left = None if seat is None else events.Left(seat, "resign", cause)
    if seat is None or player == table.setup.host:
        return events.Aborted("cancelled", left)
    if table.seats[seat].kind == "open" and len(table.seats) == 2:
        return events.Aborted("declined", left)
    return events.Seated(seat, Seat("open"))


def resign(
    table: Table, player: str, seat: int | None = None, cause: Cause | None = None
) -> Event | None:
    """A player with several seats says which `seat` resigns."""
    if table.status == "waiting" or _hosts_bots(table, player):
        return leave(table, player, cause)
    seat = checks.own_seat(table, player, seat)
    if table.seats[seat].left or table.status == "aborted":
        return None
    checks.check_playing(table)
    return _departure(table, events.Left(seat, "resign", cause))


def call_off(table: Table, player: str) -> Event | None:
    """Resign, but refuse if the game is under way, since that would be a loss."""
    checks.playing_seat(table, player)
    event = resign(table, player)
    if event and table.is_under_way:
        raise WouldCount
    return event


def timeout(table: Table, now: float) -> Event | None:
    deadline = table.deadline
    if deadline is None or now < deadline:
        return None
    if table.status == "waiting":
        return events.Aborted("expired")
    return _departure(table, events.Left(table.position.turn, "time"))


def claim(table: Table, player: str, last_contact: float, now: float) -> Event | None:
    """Have the player to move leave as if their time had run out. `last_contact` is theirs."""
    seat = checks.own_seat(table, player)
    checks.check_playing(table)
    if table.seats[seat].left:
        raise checks.not_in_control(table.seats[seat])
    if not (table.setup.pace and table.setup.pace.bank):
        raise checks.conflict("no-claim", _("Only a game with a real-time clock can be claimed."))
    if (opens := claim_opens(table, player, last_contact)) is None or now < opens:
        text = _("You can claim once the player to move has been gone for a minute.")
        raise checks.conflict("not-absent", text)
    return _departure(table, events.Left(table.position.turn, "time", "claim", by=seat))


def claim_opens(table: Table, player: str, last_contact: float) -> float | None:
    """When this player can claim, unless the one to move makes contact first."""
    if table.awaited in (None, player) or not (table.setup.pace and table.setup.pace.bank):
        return None
    return round(max(last_contact, table.turn_since) + ABSENCE, 3)


def no_show(table: Table, last_contact: float, now: float) -> Event | None:
    """In a tournament, a player who never came forfeits without anyone having to claim."""
    if (due := no_show_at(table, last_contact)) is None or now < due:
        return None
    return events.Left(table.position.turn, "time", "no-show")


def no_show_at(table: Table, last_contact: float) -> float | None:
    """When the player to move forfeits, if they have yet to make a move and nothing is heard."""
    if not (table.awaited and table.real_time) or table.position.turn in table.movers:
        return None
    return max(last_contact, table.turn_since) + ABSENCE


def unless_deserted(table: Table, event: Event, has_come: Callable[[str], bool]) -> Event:
    """Call a tournament's game off, if a no-show would give the win to another who never came.

    By correspondence, a player need not come before their own turn, so that win stands.
    """
    if not (table.setup.tournament and table.real_time):
        return event
    left_in = {number: seat.player for number, seat in enumerate(table.seats) if not seat.left}
    came = any(number in table.movers or has_come(id or "") for number, id in left_in.items())
    return event if came or len(left_in) > 2 else events.Aborted("expired")


def close(table: Table) -> Event | None:
    return events.Aborted("closed") if table.status in ("waiting", "playing") else None


def cut_short(table: Table) -> Event | None:
    """Call off a game whose deal has closed. It is no loss, since the site may have been down."""
    return events.Aborted("expired") if table.status == "playing" else None


def spared_loss(table: Table, event: Event) -> events.Left | None:
    """If this event spares a leaver a rated loss, the `Left` event that would charge it."""
    match event:
        case events.Aborted(reason="abandoned", left=left) if table.setup.rated:
            return left
        case events.Left(excused=True):
            return replace(event, excused=False)
    return None


def _departure(table: Table, left: events.Left) -> Event:
    """Leaving before everyone has moved is no loss, unless `live/call_offs.py` overrules that."""
    if table.may_be_called_off:
        return events.Aborted("abandoned", left)
    if not table.is_under_way:
        return replace(left, excused=True)
    if not table.setup.tournament:
        return left
    had_a_minute = table.setup.pace and table.setup.pace.allowance >= ABSENCE
    if left.reason == "time" and left.seat not in table.movers and had_a_minute:
        return events.Left(left.seat, "time", "no-show")
    return left


def _hosts_bots(table: Table, player: str) -> bool:
    return table.status == "playing" and player == table.setup.host and not table.players
