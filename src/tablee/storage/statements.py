"""Statements that SQLAlchemy spells differently for each database, or compiles too slowly."""

from collections.abc import Sequence
from itertools import chain

from sqlalchemy import Connection, Table
from sqlalchemy.dialects import postgresql, sqlite


def upsert(connection: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An insert that has `on_conflict_do_update`, `on_conflict_do_nothing` and `excluded`."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


def insert_rows(connection: Connection, table: Table, rows: Sequence[Sequence[object]]) -> None:
    """Insert whole rows with a single statement.

    `executemany` would win back Python's lock after each row, from an event loop that is busiest
    just when the rows are most.
    """
    width = len(table.columns)
    if connection.dialect.name == "sqlite":
        marks = ["?"] * (width * len(rows))
    else:
        marks = [f"${number + 1}" for number in range(width * len(rows))]
    values = "),(".join(",".join(marks[at : at + width]) for at in range(0, len(marks), width))
    connection.exec_driver_sql(
        f"INSERT INTO {table.name} ({','.join(table.columns.keys())}) VALUES ({values})",
        tuple(chain.from_iterable(rows)),
    )
