"""Who may do what at a table. Each decision gives an event, None if it is done already, or a no."""

from collections.abc import Callable

from msgspec.structs import replace

from tablee.core.errors import IllegalMove
from tablee.core.text import Text, _
from tablee.runtime.refusals import Kind, Refusal
from tablee.tables.live.call_offs import WouldCount
from tablee.tables.model import events
from tablee.tables.model.events import Event
from tablee.tables.model.seats import Cause, Seat
from tablee.tables.model.table import Table, game_for

IDLE_BEFORE_LENDING = 60.0
ABSENCE = 60.0
"""Seconds without contact, on their own turn, after which a player can be claimed against."""
MAX_STEPS = 50_000
"""Past this, a table refuses whatever could be done and undone for ever, and so stays loadable."""


def move(table: Table, player: str, ply: int, text: str, version: int | None) -> Event | None:
    if table.awaited == player and ply == table.ply and not _predates_takeback(table, version):
        return events.Moved(str(table.game.parse_move(text)))
    _own_seat(table, player)
    if 0 <= ply < table.ply and _made_this_move(table, player, ply, text):
        return None
    _check_playing(table)
    if _predates_takeback(table, version):
        raise _conflict("taken-back", _("A move was taken back in the meantime. Play again."))
    if ply != table.ply:
        raise _conflict("stale-ply", _("The table has changed since you chose this move."))
    raise _not_awaited(table, player)


def timeout(table: Table, now: float) -> Event | None:
    deadline = table.deadline
    if deadline is None or now < deadline:
        return None
    if table.status == "waiting":
        return events.Aborted("expired")
    return _departure(table, events.Left(table.position.turn, "time"))


def resign(
    table: Table, player: str, seat: int | None = None, cause: Cause | None = None
) -> Event | None:
    """`seat` says which, of a player who has several."""
    if table.status == "waiting" or _hosts_bots(table, player):
        return leave(table, player, cause)
    seat = _own_seat(table, player, seat)
    if table.seats[seat].left or table.status == "aborted":
        return None
    _check_playing(table)
    return _departure(table, events.Left(seat, "resign", cause))


def call_off(table: Table, player: str) -> Event | None:
    """Resign, unless that is sure to lose the game."""
    playing_seat(table, player)
    event = resign(table, player)
    if event and table.is_under_way:
        raise WouldCount
    return event


def claim(table: Table, player: str, last_contact: float, now: float) -> Event | None:
    """Have the player to move leave as if their time had run out. `last_contact` is theirs."""
    seat = _own_seat(table, player)
    _check_playing(table)
    if table.seats[seat].left:
        raise _out_of_hand(table.seats[seat])
    if not (table.setup.pace and table.setup.pace.bank):
        raise _conflict("no-claim", _("Only a game with a real-time clock can be claimed."))
    if (opens := claim_opens(table, player, last_contact)) is None or now < opens:
        text = _("You can claim once the player to move has been gone for a minute.")
        raise _conflict("not-absent", text)
    return _departure(table, events.Left(table.position.turn, "time", "claim", by=seat))


def claim_opens(table: Table, player: str, last_contact: float) -> float | None:
    """When this player could claim, if nothing more is heard from the one to move."""
    if table.awaited in (None, player) or not (table.setup.pace and table.setup.pace.bank):
        return None
    return round(max(last_contact, table.turn_since) + ABSENCE, 3)


def no_show(table: Table, last_contact: float, now: float) -> Event | None:
    """In a tournament, nobody has to claim against a player who never came."""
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


def join(table: Table, player: str) -> Event | None:
    kept = table.kept_for(player)
    if table.seats_of(player) and not kept:
        return None
    if table.status == "waiting" and (free := kept or table.kept_for(None)):
        _check_not_worn_out(table)
        nickname = table.seats[free[0]].nickname
        return events.Seated(free[0], Seat("human", player, nickname=nickname))
    if table.seats_of(player):
        return None
    raise _conflict("no-open-seat", _("There is no open seat at this table."))


def leave(table: Table, player: str, cause: Cause | None = None) -> Event | None:
    """Leave a waiting room, or decline an invitation to it. A host also stops a game of bots."""
    if player not in table.players and player != table.setup.host:
        raise _no_seat()
    if table.status == "aborted":
        return None
    if not _hosts_bots(table, player):
        _check_waiting(table)
    seat = next((n for n, seat in enumerate(table.seats) if seat.player == player), None)
    left = None if seat is None else events.Left(seat, "resign", cause)
    if seat is None or player == table.setup.host:
        return events.Aborted("cancelled", left)
    if table.seats[seat].kind == "open" and len(table.seats) == 2:
        return events.Aborted("declined", left)
    return events.Seated(seat, Seat("open"))


def seat_bot(table: Table, player: str, seat: int, level: str) -> Event | None:
    _check_host(table, player)
    _check_seat_exists(table, seat)
    if table.seats[seat] == (bot := Seat("bot", level=level)):
        return None
    _check_waiting(table)
    if table.setup.rated:
        raise _conflict("rated", _("Bots cannot play at a rated table."))
    if table.seats[seat].kind == "human":
        raise _conflict("seat-taken", _("Someone has taken this seat."))
    _check_not_worn_out(table)
    return events.Seated(seat, bot)


def remove_bot(table: Table, player: str, seat: int) -> Event | None:
    _check_host(table, player)
    _check_seat_exists(table, seat)
    _check_waiting(table)
    if table.seats[seat].kind == "human":
        raise _conflict("seat-taken", _("Someone has taken this seat."))
    return events.Seated(seat, Seat("open")) if table.seats[seat].kind == "bot" else None


def name_seat(table: Table, player: str, seat: int, nickname: str | None) -> Event | None:
    _own_seat(table, player, seat)
    if len(table.seats_of(player)) < 2:
        raise _conflict("not-shared", _("Only people who share a device can be named here."))
    if table.seats[seat].nickname == nickname:
        return None
    _check_not_worn_out(table)
    return events.Named(seat, nickname)


def start(table: Table, player: str) -> Event | None:
    _check_host(table, player)
    if table.status == "playing":
        return None
    _check_waiting(table)
    present = sum(seat.kind != "open" for seat in table.seats)
    if present not in table.game.player_counts:
        raise _conflict("too-few-players", _("More players are needed to start."))
    game_for(table.setup, present)
    return events.Started()


def lend(table: Table, player: str, seat: int, present: set[str], now: float) -> Event | None:
    lender = _active_seat(table, player)
    _check_seat_exists(table, seat)
    _check_help_allowed(table)
    if table.seats[seat].played_by_bot:
        return None
    if (owner := table.seats[seat].player) != player:
        if table.setup.pace and table.setup.pace.days:
            raise _conflict("correspondence", _("By correspondence, players may be away for days."))
        idle = table.turn == seat and now - table.moved_at >= IDLE_BEFORE_LENDING
        if owner in present and not idle:
            raise _conflict("player-present", _("This player is here. Give them a minute to move."))
    _check_not_worn_out(table)
    return events.Lent(seat, by=lender)


def reclaim(table: Table, player: str) -> Event | None:
    _own_seat(table, player)
    lent = [seat for seat in table.seats_of(player) if table.seats[seat].lent]
    return events.Reclaimed(lent[0]) if lent and table.status == "playing" else None


def hint(table: Table, player: str) -> Event | None:
    _active_seat(table, player)
    _check_help_allowed(table)
    if table.awaited != player:
        raise _not_awaited(table, player)
    return None if table.hinted_at == table.ply else events.Hinted(table.position.turn)


def take_back(table: Table, player: str, agree: bool) -> Event | None:
    """Ask for a take-back, or answer the request that stands."""
    seat = _active_seat(table, player)
    _check_help_allowed(table)
    if table.takeback:
        return None if agree and seat in table.takeback.agreed else events.Answered(seat, agree)
    if not agree:
        return None
    if table.declined_at == table.ply:
        raise _conflict("takeback-declined", _("This take-back has already been declined."))
    own = table.seats_of(player)
    if _someone_is_away(table, own):
        raise _conflict("player-away", _("A take-back needs the consent of a player who is away."))
    _check_not_worn_out(table)
    ply = _takeback_ply(table, own)
    if ply is None:
        raise _conflict("nothing-to-take-back", _("You have no move to take back."))
    return events.Proposed(table.movers[ply], ply, clocks=True)


def rematch(table: Table, offered: str | None, new_id: str) -> Event | None:
    """Offer a new table in place of `offered`, unless someone else just has."""
    if table.rematch != offered:
        return None
    if offered:
        _check_not_worn_out(table)
    return events.Rematched(new_id)


def _takeback_ply(table: Table, own: list[int]) -> int | None:
    """Where a take-back leads: before the last move in mid-turn, or else before the last turn."""
    ply = -1
    for seat in own:
        if not table.seats[seat].played_by_bot:
            ply = max(ply, table.movers.rfind(seat))
    if ply < len(table.setup.moves):
        return None
    seat = table.movers[ply]
    if table.turn != seat or ply < table.ply - 1:
        while ply > len(table.setup.moves) and table.movers[ply - 1] == seat:
            ply -= 1
    return ply if ply >= table.last_departure else None


def can_take_back(table: Table, own: list[int]) -> bool:
    return (
        table.status == "playing"
        and table.setup.allows_help
        and not (table.takeback or table.declined_at == table.ply)
        and table.steps < MAX_STEPS
        and _takeback_ply(table, own) is not None
        and not _someone_is_away(table, own)
    )


def check_over(table: Table) -> None:
    if table.status == "aborted":
        raise _conflict("aborted", _("This game was called off."))
    if table.status != "over":
        raise _conflict("not-over", _("The game is not over yet."))


def playing_seat(table: Table, player: str, seat: int | None = None) -> int:
    """The player's seat in a game that has been dealt. `seat` says which, of several."""
    seat = _own_seat(table, player, seat)
    if table.state is None:
        _check_playing(table)
    return seat


def _departure(table: Table, left: events.Left) -> Event:
    """Leaving early loses nothing, though in a rated game `CallOffs` has the last word."""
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


def _someone_is_away(table: Table, own: list[int]) -> bool:
    """A bot that keeps someone's seat cannot agree, in their name, to show their cards."""
    return any(seat.lent and number not in own for number, seat in enumerate(table.seats))


def _made_this_move(table: Table, player: str, ply: int, text: str) -> bool:
    if table.seats[table.movers[ply]].player != player:
        return False
    made: str = table.position.view(None).moves[ply]
    try:
        return str(table.game.parse_move(text)) == made
    except IllegalMove:
        return False


def _own_seat(table: Table, player: str, wanted: int | None = None) -> int:
    seat = table.seat_of(player)
    if seat is None:
        raise _no_seat()
    if wanted is not None and wanted not in table.seats_of(player):
        raise Refusal(Kind.FORBIDDEN, "no-seat", _("That seat is not yours."))
    return seat if wanted is None else wanted


def _active_seat(table: Table, player: str) -> int:
    seat = _own_seat(table, player)
    _check_playing(table)
    if table.seats[seat].played_by_bot:
        raise _out_of_hand(table.seats[seat])
    return seat


def _predates_takeback(table: Table, version: int | None) -> bool:
    return version is not None and max(version, 0) < table.taken_back_in


def _not_awaited(table: Table, player: str) -> Refusal:
    seat = table.seats[table.position.turn]
    if seat.player == player:
        return _out_of_hand(seat)
    return _conflict("not-your-turn", _("It is not your turn."))


def _out_of_hand(seat: Seat) -> Refusal:
    if seat.left:
        return _conflict("left", _("You are no longer in this game."))
    return _conflict("seat-lent", _("A bot is playing for you. Take your seat back first."))


def _check_playing(table: Table) -> None:
    if table.status == "waiting":
        raise _conflict("not-started", _("The game has not started yet."))
    if table.status != "playing":
        raise _conflict("game-over", _("The game is over."))


def _check_waiting(table: Table) -> None:
    if table.status != "waiting":
        raise _conflict("not-waiting", _("This table is no longer waiting for players."))


def _check_help_allowed(table: Table) -> None:
    if table.setup.tournament:
        raise _conflict("tournament", _("This is not allowed in a tournament."))
    if table.setup.rated:
        raise _conflict("rated", _("This is not allowed at a rated table."))


def _check_not_worn_out(table: Table) -> None:
    if table.steps >= MAX_STEPS:
        text = _("This table has had too many take-backs and changes of seat.")
        raise _conflict("too-many-changes", text)


def _check_host(table: Table, player: str) -> None:
    if player != table.setup.host:
        raise Refusal(Kind.FORBIDDEN, "not-host", _("Only the host can do this."))


def _check_seat_exists(table: Table, seat: int) -> None:
    if seat not in range(len(table.seats)):
        raise Refusal(Kind.NOT_FOUND, "no-such-seat", _("This table has no such seat."))


def _no_seat() -> Refusal:
    return Refusal(Kind.FORBIDDEN, "no-seat", _("You have no seat at this table."))


def _conflict(code: str, text: Text) -> Refusal:
    return Refusal(Kind.CONFLICT, code, text)
