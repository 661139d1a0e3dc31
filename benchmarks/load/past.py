"""A site with a long past: a thousand rated games stored as the site does, then cloned in SQL."""

import random
import time
from functools import partial

from msgspec.structs import replace
from sqlalchemy import String, case, func, select, true

from tablee.community.people import tokens
from tablee.community.people.names import name_key
from tablee.community.results import recording
from tablee.storage.location import find_database
from tablee.storage.schema import community, metadata
from tablee.storage.schema.tables import events
from tablee.tables.live import index
from tablee.tables.model import fold
from tablee.tables.model.events import Moved, Opened, Setup, write_event
from tablee.tables.model.seats import Seat
from tablee.tables.model.table import Table, new_table_id

ORIGINALS = 1000
DIFFERENT_DEALS = 10
ACCOUNTS = 100
# Every id and name ends with this, and a clone's with its own number.
MARK = "xx0000"
# The one player who is not cloned, and so has a part in one game in twenty.
REGULAR = "regular000000000"
REGULAR_EVERY = 20


async def fill(data, games):
    """Store this many games, in thousands. Return the regular's token."""
    db = find_database(data, None)
    await db.open()
    try:
        await db.write(partial(_store_originals, db))
        await db.write(partial(_clone, games // ORIGINALS))
        return await db.write(partial(tokens.issue_token, player_id=REGULAR, now=0))
    finally:
        await db.close()


def _marked_id():
    return new_table_id()[: -len(MARK)] + MARK


def _store_originals(db, connection):
    rng, others = random.Random(1), [_marked_id() for _account in range(ACCOUNTS)]
    accounts = [{"id": id, "name": id, "name_key": name_key(id)} for id in (REGULAR, *others)]
    connection.execute(community.players.insert().values(kind="account", created_at=0), accounts)
    models = [_play(rng) for _deal in range(DIFFERENT_DEALS)]
    for number in range(ORIGINALS):
        pair = rng.sample(others, 2) if number % REGULAR_EVERY else [REGULAR, rng.choice(others)]
        _store(db, connection, *rng.choice(models), pair)


def _clone(copies, connection):
    """Write each table's clones in order of key, which is many times quicker."""
    numbers = func.json_each(str(list(range(1, copies)))).table_valued("value")
    copy, regulars_games = numbers.c.value, ORIGINALS // REGULAR_EVERY

    def cloned(column):
        if column is community.rating_changes.c.number:
            is_regular = column.table.c.player_id == REGULAR
            return column + case((is_regular, copy * regulars_games), else_=0)
        if isinstance(column.type, String):
            return func.replace(column, MARK, func.printf("xx%04d", copy))
        return column

    for table in metadata.sorted_tables:
        rows = select(*map(cloned, table.columns)).join_from(table, numbers, true())
        rows = rows.order_by(*map(cloned, table.primary_key))
        connection.execute(table.insert().prefix_with("OR IGNORE").from_select(table.columns, rows))
    standings = community.standings
    total = standings.update().values(rated_games=copies * regulars_games)
    connection.execute(total.where(standings.c.player_id == REGULAR))
    stored = connection.scalar(select(func.count()).select_from(metadata.tables["tables"]))
    assert stored == copies * ORIGINALS


def _play(rng):
    """A finished table, its opening event, and the other events as they are stored."""
    seats = (Seat("human", "one"), Seat("human", "other"))
    opened = Opened(Setup("chosen", "lost-cities", seats, rated=True, public=True))
    table = fold.apply(Table.blank("model", opened.setup), opened, 0)
    stored = []
    while table.status == "playing":
        legal = table.position.view(table.turn).legal
        event = Moved(rng.choice([move for move in legal if move.endswith("deck")]))
        table = fold.apply(table, event, 0)
        stored.append(write_event(event))
    return table, opened, stored


def _store(db, connection, model, opened, stored, pair):
    seats = tuple(Seat("human", player) for player in pair)
    setup = replace(model.setup, seats=seats, host=pair[0])
    table = replace(model, id=_marked_id(), setup=setup, seats=seats)
    log = enumerate([write_event(replace(opened, setup=setup)), *stored], start=1)
    connection.execute(
        events.insert().values(table_id=table.id),
        [{"version": version, "data": data} for version, data in log],
    )
    index.add(connection, table, time.time())
    recording.record_result(db, connection, table, time.time())
