"""What a table is waiting for from a player: the entries of their inbox."""

from typing import Literal

from tablee.tables.model.table import Table

Need = Literal["challenge", "rematch", "takeback", "turn", "lent", "started"]


def need_of(table: Table, player: str) -> Need | None:
    """`started` is a game against people in which the player's first turn has yet to come."""
    if table.status == "waiting":
        if not any(seat.kind == "open" and seat.player == player for seat in table.seats):
            return None
        return "rematch" if table.setup.origin == "rematch" else "challenge"
    own = [seat for seat in table.seats_of(player) if not table.seats[seat].left]
    alone = len(table.players) == 1
    # In pass-and-play it is always this player's turn, which is not worth an entry.
    if table.status != "playing" or not own or (alone and table.hotseat):
        return None
    if all(table.seats[seat].lent for seat in own):
        return "lent"
    if table.takeback and own[0] not in table.takeback.agreed:
        return "takeback"
    if table.awaited == player:
        return "turn"
    return None if alone or own[0] in table.movers else "started"
