"""Whether leaving a rated game before everyone has moved is a loss.

Leaving calls the game off, unless the player has been shown their hand: they could otherwise drop
every bad deal. They then lose, except once a day. The log keeps only the outcome, an `Aborted` or a
`Left`, so a look at one's hand changes no table's version and a replay never asks who looked.

Once one player has lost that way at a larger table, the game must reach a result. Whoever would
have called it off is excused instead: the others play on, and it does not count for that player.

A tournament's game is forfeited instead of called off, and the same rule says if that is rated.
"""

from contextlib import suppress
from functools import partial

from sqlalchemy import Connection, Update, select

from tablee.runtime.clock import Clock
from tablee.storage.database import Database
from tablee.storage.errors import StorageUnavailable
from tablee.storage.schema.tables import seats
from tablee.tables.model.events import Left
from tablee.tables.model.pace import DAY
from tablee.tables.model.referee.leaving import WouldCount
from tablee.tables.model.seats import Cause
from tablee.tables.model.table import Table


class CallOffs:
    def __init__(self, db: Database, clock: Clock) -> None:
        self._db = db
        self._clock = clock
        self._noted: set[tuple[str, str | None]] = set()
        """The tables and players already recorded, so that a second look needs no write."""

    def is_first_look(self, table: Table, player: str | None) -> bool:
        """Whether `note_look` has something to write."""
        return table.awaits_first_rated_move(player) and (table.id, player) not in self._noted

    async def note_look(self, table: Table, player: str | None) -> None:
        """Call this before sending a player anything that is drawn from their hand."""
        if self.is_first_look(table, player):
            mark = _update_seat(table, table.seats_of(player)[0]).filter_by(hand_shown=False)
            # A failure of the site's must not keep a player from their game.
            with suppress(StorageUnavailable):
                await self._db.write_one_statement(
                    lambda connection: connection.execute(mark.values(hand_shown=True))
                )
            self._noted.add((table.id, player))

    def forget_looks(self) -> None:
        """Free the memory. The looks stay recorded in the database."""
        self._noted.clear()

    async def would_count(self, table: Table, seat: int) -> bool:
        """Whether this seat would lose by leaving now."""
        if table.is_under_way:
            return True
        return table.setup.rated and await self._db.read(partial(self._would_count, table, seat))

    def allow(self, table: Table, left: Left, connection: Connection) -> None:
        """Run in the write that calls the game off: cancel it unless the leaver is excused."""
        if not excuse(self._db, connection, table, left.seat, left.cause, self._clock.now()):
            raise WouldCount

    def _would_count(self, table: Table, seat: int, connection: Connection) -> bool:
        player, now = table.seats[seat].player, self._clock.now()
        return _saw_hand(connection, table, seat) and _forgiven_lately(connection, player, now)


def excuse(
    db: Database, connection: Connection, table: Table, seat: int, cause: Cause | None, now: float
) -> bool:
    """Whether leaving early spares this seat's rating. This may use their one pardon a day."""
    if cause in ("ban", "removal") or not _saw_hand(connection, table, seat):
        return True
    player = table.seats[seat].player
    db.lock(connection, f"call-offs {player}")
    if _forgiven_lately(connection, player, now):
        return False
    connection.execute(_update_seat(table, seat).values(forgiven=True))
    return True


def _forgiven_lately(connection: Connection, player: str | None, now: float) -> bool:
    forgiven = select(seats.c.table_id).filter_by(player_id=player, forgiven=True)
    # The day runs from the end of that game, which the others may still be playing.
    lately = seats.c.ended_at.is_(None) | (seats.c.ended_at > now - DAY)
    return connection.execute(forgiven.where(lately)).first() is not None


def _saw_hand(connection: Connection, table: Table, seat: int) -> bool:
    # Once a seat is left, its moves are a bot's.
    moved = seat in table.movers and not table.seats[seat].left
    shown = select(seats.c.hand_shown).filter_by(table_id=table.id, seat=seat)
    return moved or bool(connection.scalar(shown))


def _update_seat(table: Table, seat: int) -> Update:
    return seats.update().filter_by(table_id=table.id, seat=seat)
