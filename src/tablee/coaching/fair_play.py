"""No help from the expert during a game that counts. It stops only the careless."""

from typing import Any

from tablee.core.game import AnyGame
from tablee.core.text import _
from tablee.runtime.refusals import Kind, Refusal
from tablee.tables.live.service import Tables
from tablee.tables.model.table import Table

TELLING_HAND = 4
"""A hand of this many cards is not the same in two games by chance."""


async def check_may_consult(
    tables: Tables, player: str | None, position: tuple[AnyGame, Any] | None = None
) -> None:
    """Refuse someone who is in a contest now, or whose own game is at this position."""
    for live in await tables.unfinished_of(player) if player else ():
        table = live.table
        seats = [seat for seat in table.seats_of(player) if not table.seats[seat].left]
        if table.status != "playing" or not seats:
            continue
        if _is_contest_now(table):
            text = _(
                "The expert cannot help you until your rated, tournament or daily game is over."
            )
            raise Refusal(Kind.FORBIDDEN, "playing", text)
        if position and is_guarded(table) and any(_is_theirs(table, s, *position) for s in seats):
            text = _(
                "This is a position of a game that you are playing. Come back once it is over."
            )
            raise Refusal(Kind.FORBIDDEN, "own-game", text)


def is_guarded(table: Table) -> bool:
    """Whether its players may not ask about its position elsewhere."""
    return not (table.real_time and table.setup.allows_help)


def _is_contest_now(table: Table) -> bool:
    setup = table.setup
    return setup.origin == "daily" or (table.real_time and bool(setup.rated or setup.tournament))


def _is_theirs(table: Table, seat: int, game: AnyGame, view: Any) -> bool:
    """By the hand, so that leaving out a discard or typing another deck changes nothing."""
    if table.game.name != game.name:
        return False
    own = table.position.view(seat)
    hand = getattr(own, "hand", ())
    return hand == getattr(view, "hand", ()) and (
        len(hand) >= TELLING_HAND or own.legal == view.legal
    )
