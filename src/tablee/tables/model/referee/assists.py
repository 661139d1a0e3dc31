"""The help that casual games allow: hints, take-backs, and lending a seat to a bot."""

from tablee.core.text import _
from tablee.tables.model import events
from tablee.tables.model.events import Event
from tablee.tables.model.referee import checks
from tablee.tables.model.table import Table

IDLE_BEFORE_LENDING = 60.0


def lend(table: Table, player: str, seat: int, present: set[str], now: float) -> Event | None:
    lender = checks.active_seat(table, player)
    checks.check_seat_exists(table, seat)
    _check_help_allowed(table)
    if table.seats[seat].played_by_bot:
        return None
    if (owner := table.seats[seat].player) != player:
        if table.setup.pace and table.setup.pace.days:
            raise checks.conflict(
                "correspondence", _("By correspondence, players may be away for days.")
            )
        idle = table.turn == seat and now - table.moved_at >= IDLE_BEFORE_LENDING
        if owner in present and not idle:
            raise checks.conflict(
                "player-present", _("This player is here. Give them a minute to move.")
            )
    checks.check_log_has_room(table)
    return events.Lent(seat, by=lender)


def reclaim(table: Table, player: str) -> Event | None:
    checks.own_seat(table, player)
    lent = [seat for seat in table.seats_of(player) if table.seats[seat].lent]
    return events.Reclaimed(lent[0]) if lent and table.status == "playing" else None


def hint(table: Table, player: str) -> Event | None:
    checks.active_seat(table, player)
    _check_help_allowed(table)
    if table.awaited != player:
        raise checks.not_awaited(table, player)
    return None if table.hinted_at == table.ply else events.Hinted(table.position.turn)


def take_back(table: Table, player: str, agree: bool) -> Event | None:
    """Ask for a take-back, or answer the request that stands."""
    seat = checks.active_seat(table, player)
    _check_help_allowed(table)
    if table.takeback:
        return None if agree and seat in table.takeback.agreed else events.Answered(seat, agree)
    if not agree:
        return None
    if table.declined_at == table.ply:
        raise checks.conflict("takeback-declined", _("This take-back has already been declined."))
    own = table.seats_of(player)
    if _someone_is_away(table, own):
        raise checks.conflict(
            "player-away", _("A take-back needs the consent of a player who is away.")
        )
    checks.check_log_has_room(table)
    ply = _takeback_ply(table, own)
    if ply is None:
        raise checks.conflict("nothing-to-take-back", _("You have no move to take back."))
    return events.Proposed(table.movers[ply], ply, clocks=True)


def can_take_back(table: Table, own: list[int]) -> bool:
    return (
        table.status == "playing"
        and table.setup.allows_help
        and not (table.takeback or table.declined_at == table.ply)
        and table.steps < checks.MAX_STEPS
        and _takeback_ply(table, own) is not None
        and not _someone_is_away(table, own)
    )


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


def _someone_is_away(table: Table, own: list[int]) -> bool:
    """A take-back may show cards, so a bot that holds a lent seat cannot agree for its owner."""
    return any(seat.lent and number not in own for number, seat in enumerate(table.seats))


def _check_help_allowed(table: Table) -> None:
    if table.setup.tournament:
        raise checks.conflict("tournament", _("This is not allowed in a tournament."))
    if table.setup.rated:
        raise checks.conflict("rated", _("This is not allowed at a rated table."))
    if not table.setup.allows_help:
        text = _("This is not allowed here, since your result is compared with other people’s.")
        raise checks.conflict("no-help", text)
