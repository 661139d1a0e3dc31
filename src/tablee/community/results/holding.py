"""Holds back the result of a sealed game, since a rating or a total would tell who won it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from sqlalchemy import Connection, delete, insert, select

from tablee.community.results.recording import is_shown_to_all, record_result
from tablee.runtime.clock import Clock
from tablee.runtime.refusals import Refusal
from tablee.storage.database import Database
from tablee.storage.schema.community import held_results
from tablee.storage.schema.tables import shared_deals, tables
from tablee.tables.live.cache import Cache
from tablee.tables.model.table import Table


class HeldResults:
    def __init__(
        self, db: Database, clock: Clock, cache: Cache, tell: Callable[[Connection, Table], None]
    ) -> None:
        """`tell` runs in the transaction that records a result that was held."""
        self._db = db
        self._clock = clock
        self._cache = cache
        self._tell = tell

    def record_or_hold(self, connection: Connection, table: Table) -> None:
        """Run this in the transaction that ends a game. Who left one is no secret."""
        played_out = not any(seat.left for seat in table.seats)
        if table.setup.shared_deal and played_out and is_shown_to_all(table):
            connection.execute(insert(held_results).values(table_id=table.id))
        else:
            record_result(self._db, connection, table, self._clock.now())

    async def release(self) -> None:
        """Record those whose deal has been unsealed. Any node may do this, at any time."""
        due = (
            select(tables.c.id)
            .join(shared_deals, shared_deals.c.id == tables.c.shared_deal)
            .where(tables.c.id.in_(select(held_results)), ~shared_deals.c.sealed)
            .order_by(tables.c.ended_at)
        )
        # One short write for each, because moves wait during a write.
        for table_id in await self._db.read(lambda connection: connection.scalars(due).all()):
            # One damaged table must not hold back the others.
            with suppress(Refusal):
                live = await self._cache.get(table_id, latest=True)
                await self._db.write(partial(self._record, live.table))

    def _record(self, table: Table, connection: Connection) -> None:
        # Only one writer can delete the row, so the result counts exactly once.
        if connection.execute(delete(held_results).filter_by(table_id=table.id)).rowcount:
            record_result(self._db, connection, table, self._clock.now())
            self._tell(connection, table)
