"""Offering and accepting a rematch."""

from itertools import product

from sqlalchemy import Connection

from tablee.runtime.refusals import Kind, Refusal
from tablee.tables.live.live_table import LiveTable
from tablee.tables.live.service import Tables
from tablee.tables.model import setups
from tablee.tables.model.events import Event
from tablee.tables.model.referee import checks, seating
from tablee.tables.model.table import Table, new_table_id


async def offer_or_accept(tables: Tables, table_id: str, player: str) -> LiveTable:
    """Offer a rematch, or accept the one on offer. Return the new table."""
    old = await tables.get(table_id)
    checks.playing_seat(old.table, player)
    if old.table.status != "over":
        raise checks.not_over(old.table)
    offered = old.table.rematch
    earlier = await _offered_table(tables, offered)
    if earlier is None or earlier.status == "aborted":
        new_id = new_table_id()
        had_one = old.table.players if offered else set()
        if earlier:
            # Someone who made the last offer themselves has not turned it down.
            had_one -= {earlier.setup.host}
        not_expecting_it = [
            other
            for other in old.table.players - {player}
            if other in had_one or tables.contacts.is_away(old, other)
        ]

        def offer(table: Table) -> Event | None:
            return seating.rematch(table, offered, new_id)

        def open_table(connection: Connection) -> None:
            for other, check in product(not_expecting_it, tables.hooks.unsolicited):
                check(connection, player, other)
            tables.create_within(connection, setup, new_id)

        setup = setups.rematch(old.table, player)
        await tables.pipeline.change(old, offer, also=open_table)
    assert old.table.rematch
    return await tables.join(old.table.rematch, player)


async def _offered_table(tables: Tables, rematch_id: str | None) -> Table | None:
    """None if there is no offer, or if its table was aborted and has since been removed."""
    try:
        return (await tables.get(rematch_id)).table if rematch_id else None
    except Refusal as refusal:
        if refusal.kind is not Kind.NOT_FOUND:
            raise
        return None
