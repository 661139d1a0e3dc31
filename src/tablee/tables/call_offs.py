"""Leaving a rated game before everyone has moved.

It calls the game off, unless the player has been shown their hand: they could otherwise drop every
bad deal. They then lose, except once a day. The log keeps only the outcome, an `Aborted` or a
`Left`, so a look at one's hand changes no table's version and a replay never asks who looked.
"""

from contextlib import suppress
from functools import partial

from sqlalchemy import Connection, Update, select

from tablee.core.text import _
from tablee.storage.database import Database
from tablee.storage.errors import StorageUnavailable
from tablee.storage.schema.tables import seats
from tablee.tables.clock import Clock
from tablee.tables.events import Left
from tablee.tables.pace import DAY
from tablee.tables.refusals import Kind, Refusal
from tablee.tables.table import Table


class WouldCount(Refusal):
    def __init__(self) -> None:
        text = _("It is too late to call this game off. Resigning would lose it.")
        super().__init__(Kind.CONFLICT, "would-count", text)


class CallOffs:
    def __init__(self, db: Database, clock: Clock) -> None:
        self._db = db
        self._clock = clock
        self._noted: set[tuple[str, str | None]] = set()
        """Tables and players, so that looking again costs no write."""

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
        """Free the memory. The database still knows."""
        self._noted.clear()

    async def would_count(self, table: Table, seat: int) -> bool:
        """Whether this seat would lose by leaving now."""
        if not table.may_be_called_off:
            return True
        return table.setup.rated and await self._db.read(partial(self._would_count, table, seat))

    def allow(self, table: Table, left: Left, connection: Connection) -> None:
        """In the write that calls a rated game off, use up the day's forgiveness, or refuse."""
        # Nobody chooses to be banned.
        if left.cause == "ban" or not _saw_hand(connection, table, left.seat):
            return
        player = table.seats[left.seat].player
        self._db.lock(connection, f"call-offs {player}")
        if self._forgiven_lately(connection, player):
            raise WouldCount
        connection.execute(_update_seat(table, left.seat).values(forgiven=True))

    def _would_count(self, table: Table, seat: int, connection: Connection) -> bool:
        player = table.seats[seat].player
        return _saw_hand(connection, table, seat) and self._forgiven_lately(connection, player)

    def _forgiven_lately(self, connection: Connection, player: str | None) -> bool:
        forgiven = select(seats.c.table_id).filter_by(player_id=player, forgiven=True)
        lately = forgiven.where(seats.c.ended_at > self._clock.now() - DAY)
        return connection.execute(lately).first() is not None


def _saw_hand(connection: Connection, table: Table, seat: int) -> bool:
    shown = select(seats.c.hand_shown).filter_by(table_id=table.id, seat=seat)
    return seat in table.movers or bool(connection.scalar(shown))


def _update_seat(table: Table, seat: int) -> Update:
    return seats.update().filter_by(table_id=table.id, seat=seat)
