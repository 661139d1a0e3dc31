"""Whether a move is accepted: the seat, the turn and the ply. The game checks its rules."""

from tablee.core.errors import IllegalMove
from tablee.core.text import _
from tablee.tables.model import events
from tablee.tables.model.events import Event
from tablee.tables.model.referee import checks
from tablee.tables.model.table import Table


def move(table: Table, player: str, ply: int, text: str, version: int | None) -> Event | None:
    if table.awaited == player and ply == table.ply and not _predates_takeback(table, version):
        return events.Moved(str(table.game.parse_move(text)))
    checks.own_seat(table, player)
    if 0 <= ply < table.ply and _made_this_move(table, player, ply, text):
        return None
    checks.check_playing(table)
    if _predates_takeback(table, version):
        raise checks.conflict("taken-back", _("A move was taken back in the meantime. Play again."))
    if ply != table.ply:
        raise checks.conflict("stale-ply", _("The table has changed since you chose this move."))
    raise checks.not_awaited(table, player)


def _made_this_move(table: Table, player: str, ply: int, text: str) -> bool:
    if table.seats[table.movers[ply]].player != player:
        return False
    made: str = table.position.view(None).moves[ply]
    try:
        return str(table.game.parse_move(text)) == made
    except IllegalMove:
        return False


def _predates_takeback(table: Table, version: int | None) -> bool:
    return version is not None and max(version, 0) < table.taken_back_in
