"""The `tables` and `seats` rows: a projection of the log, for lists and queries."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

import msgspec
from sqlalchemy import ColumnElement, Connection, Select, exists, func, select

from tablee.storage.schema.community import players, relations
from tablee.storage.schema.tables import seats, tables
from tablee.storage.statements import upsert
from tablee.tables.model.seats import Person
from tablee.tables.model.table import Table

UNFINISHED = ("waiting", "playing")


def differs(before: Table, after: Table) -> bool:
    """Whether more than `due` has to be written."""
    return (
        before.status != after.status
        or before.practice != after.practice
        or (before.seats is not after.seats and _occupants(before) != _occupants(after))
    )


def add(connection: Connection, table: Table, date: float) -> None:
    setup = table.setup
    fixed = {
        "id": table.id,
        "game": setup.game,
        "pace": msgspec.to_builtins(setup.pace),
        "host": setup.host,
        "rated": setup.rated,
        "public": setup.public,
        "uploaded": setup.uploaded,
        "shared_deal": setup.shared_deal,
        "created_at": date,
        "visited_at": date,
    }
    connection.execute(tables.insert(), fixed | _changing(table, date))
    connection.execute(seats.insert(), _seat_rows(table, date))


def update(connection: Connection, table: Table, date: float) -> None:
    changes = _changing(table, date)
    if table.players and table.everyone_moved:
        # A game that people have played is never swept away, even if it is then closed.
        changes["visited_at"] = None
    connection.execute(tables.update().where(tables.c.id == table.id), changes)
    # The rows are changed in place, since they also hold what `call_offs` has written.
    rows, new = _seat_rows(table, date), upsert(connection, seats)
    replacing = {name: new.excluded[name] for name in rows[0] if name not in ("table_id", "seat")}
    connection.execute(
        new.on_conflict_do_update(index_elements=seats.primary_key, set_=replacing), rows
    )
    connection.execute(seats.delete().filter_by(table_id=table.id).where(seats.c.seat >= len(rows)))


def set_due(connection: Connection, table_id: str, due: float | None) -> None:
    connection.execute(tables.update().where(tables.c.id == table_id).values(due=due))


def claim_overdue(connection: Connection, before: float, now: float, limit: int) -> list[str]:
    """Tables whose bot or deadline is overdue. Moving `due` keeps other nodes off them."""
    overdue = select(tables.c.id).where(tables.c.due <= before).order_by(tables.c.due).limit(limit)
    claim = tables.update().where(tables.c.id.in_(overdue.with_for_update(skip_locked=True)))
    return list(connection.scalars(claim.values(due=now).returning(tables.c.id)))


def unfinished_of(connection: Connection, player: str) -> list[str]:
    """The tables at which the player sits or is invited."""
    return list(connection.scalars(_unfinished([player]).distinct()))


def seated_at(connection: Connection, player: str) -> set[str]:
    """The same without the invitations, which others can make."""
    return set(connection.scalars(_unfinished([player]).where(seats.c.kind == "human")))


def unfinished_tables(player_ids: Collection[str]) -> Select[*tuple[Any, ...]]:
    """The rows of the tables at which any of these players sits or is invited."""
    # Not filtered by status, or the query planner may scan every game in progress.
    return select(tables).where(tables.c.id.in_(_unfinished(player_ids)))


def count_hosted(connection: Connection, player: str) -> int:
    return connection.scalar(select(func.count()).where(_hosted(player))) or 0


def hosted_without_a_seat(connection: Connection, player: str) -> list[str]:
    """Such as tables of bots only."""
    seated = exists().where(seats.c.table_id == tables.c.id, seats.c.player_id == player)
    return list(connection.scalars(select(tables.c.id).where(_hosted(player), ~seated)))


def people(connection: Connection, ids: Collection[str]) -> dict[str, Person]:
    columns = players.c["id", "name", "kind", "banned", "hides_presence"]
    their_blocks = (relations.c.player_id == players.c.id) & (relations.c.kind == "block")
    query = select(*columns, relations.c.other_id).outerjoin_from(players, relations, their_blocks)
    rows, blocks = {}, defaultdict(set)
    for row in connection.execute(query.where(players.c.id.in_(ids))) if ids else ():
        rows[row.id] = row
        if row.other_id:
            blocks[row.id].add(row.other_id)
    return {
        id: Person(row.name, row.kind, row.banned, row.hides_presence, frozenset(blocks[id]))
        for id, row in rows.items()
    }


def _hosted(player: str) -> ColumnElement[bool]:
    return (tables.c.host == player) & tables.c.status.in_(UNFINISHED)


def _unfinished(player_ids: Collection[str]) -> Select[str]:
    theirs = select(seats.c.table_id).where(seats.c.player_id.in_(player_ids))
    return theirs.filter_by(ended_at=None, departure=None)


def _occupants(table: Table) -> list[object]:
    return [(seat.kind, seat.player, seat.level, seat.left, seat.stand_in) for seat in table.seats]


def _changing(table: Table, date: float) -> dict[str, object]:
    return {
        "options": table.game.stated_options,
        "practice": table.practice,
        "status": table.status,
        "ended_at": None if table.status in UNFINISHED else date,
        "due": table.due,
    }


def _seat_rows(table: Table, date: float) -> list[dict[str, object]]:
    scores = table.position.scores() if table.status == "over" else None
    winners = table.position.winners if scores else None
    return [
        {
            "table_id": table.id,
            "seat": number,
            "kind": seat.kind,
            "player_id": seat.player,
            "level": seat.level,
            "stand_in": seat.stand_in or number in table.played_for,
            "departure": seat.left,
            "cause": seat.cause,
            "score": scores[number] if scores else None,
            "won": number in (winners or ()) if scores else None,
            "ended_at": None if table.status in UNFINISHED else date,
        }
        for number, seat in enumerate(table.seats)
    ]
