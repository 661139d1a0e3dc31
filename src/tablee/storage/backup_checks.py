"""Checks that a backup is intact. SQLite's own checks cover its structure, but not its values.

A flaw is raised as `sqlite3.DatabaseError`, like those that SQLite finds.
"""

import hashlib
import sqlite3
import struct
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, cast

import msgspec
from sqlalchemy import JSON, Boolean, Column, Connection, MetaData, Table, create_engine, inspect

from tablee.storage.backup_digests import read_digests
from tablee.storage.errors import unusable
from tablee.storage.migrations import current_revision, known_revisions, migrate

# The signature, the page size, the journal mode, the page count and the count of schema changes.
HEADER = struct.Struct(">16sHB9xI8xI")
SIGNATURE = b"SQLite format 3\0"
WAL_MODE = 2
FIRST_WITH_DIGESTS = "0003"
"""Backups of an earlier schema may have no digests."""
JSON_AS_TEXT = {"events.data", "reviews.result", "seeks.pool"}
NOT_A_BACKUP = (
    "{path} is not a backup but a site's own file, or a copy of one, which may lack the "
    "latest games. Make a backup with tablee backup --data FOLDER, and restore that."
)


@dataclass
class Survey:
    digests: dict[str, str] = field(default_factory=dict)
    flaw: str | None = None
    """The first thing that would stop it from being loaded."""


@cache
def schema_at(revision: str) -> MetaData:
    """The tables that a site has at a revision, in types that both kinds of database know."""
    schema, engine = MetaData(), create_engine("sqlite://")
    with engine.begin() as connection:
        migrate(connection, revision)
        schema.reflect(connection)
    engine.dispose()
    for table in schema.tables.values():
        for column in table.columns:
            is_json = isinstance(column.type, JSON)
            column.type = JSON(none_as_null=True) if is_json else column.type.as_generic()
    return schema


def reading_uri(path: Path) -> str:
    """A URI that opens a file without writing to its folder. One with a non-empty WAL is refused.

    Even to read a file in WAL mode, SQLite makes or writes its `-wal` and `-shm` files, unless it
    is told that the file is immutable. It then ignores the WAL, which must therefore be empty.
    """
    signature, _page_size, mode, _pages, _changes = _header(path)
    file = path.resolve()
    if (signature, mode) != (SIGNATURE, WAL_MODE):
        return f"{file.as_uri()}?mode=ro"
    with suppress(FileNotFoundError):
        if Path(f"{file}-wal").stat().st_size:
            raise unusable(NOT_A_BACKUP, path=path)
    return f"{file.as_uri()}?immutable=1"


def check_length(path: Path) -> None:
    """Refuse a truncated file. SQLite would silently read the missing end of a page as zeros."""
    signature, page_size, _mode, pages, _changes = _header(path)
    if signature != SIGNATURE or not page_size:
        return
    page_size = 65_536 if page_size == 1 else page_size
    size = path.stat().st_size
    if size < pages * page_size:
        raise sqlite3.DatabaseError(f"it is cut short, at {size} bytes of {pages * page_size}")


def check_content(copy: Connection, original: Path) -> list[str]:
    """Check a copy of a backup. Return the names of any tables and columns that aren't Tablée's."""
    revision = current_revision(copy)
    if revision is None:
        raise sqlite3.DatabaseError("it holds no site")
    stored = _digests_of(copy, original, revision)
    found = survey(copy, schema_at(revision), refuse_zeros=stored is None)
    if found.flaw:
        raise sqlite3.DatabaseError(found.flaw)
    for name, digest in found.digests.items():
        if stored is not None and stored.get(name) != digest:
            raise sqlite3.DatabaseError(f"its table {name} has changed since it was written")
    return _foreign_names(copy, schema_at(revision))


def survey(connection: Connection, schema: MetaData, *, refuse_zeros: bool = False) -> Survey:
    """Read every cell once, to check its type and to compute each table's digest.

    JSON that is stored as text is not parsed: a site keeps running with one damaged event log, so
    its backups must load too. `refuse_zeros` looks in that text for the zero bytes that an
    interrupted copy leaves, and is for backups that have no digests.
    """
    found = Survey()
    if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
        return Survey(flaw="it is damaged")
    present = _columns(connection)
    for table in schema.tables.values():
        if table.name not in present:
            return Survey(flaw=f"it lacks the table {table.name}")
        if lacking := set(table.columns.keys()) - present[table.name]:
            return Survey(flaw=f"it lacks the column {table.name}.{min(lacking)}")
    driver = cast(sqlite3.Connection, connection.connection.driver_connection)
    # The driver's own error about bad UTF-8 would quote the cell, which may be a secret.
    driver.text_factory = _text
    try:
        for table in schema.tables.values():
            _survey_table(driver, table, found, refuse_zeros)
    finally:
        driver.text_factory = str
    for name in schema.tables:
        if orphan := connection.exec_driver_sql(f'PRAGMA foreign_key_check("{name}")').first():
            found.flaw = found.flaw or f"a row of {name} belongs to no row of {orphan.parent}"
    return found


def _survey_table(
    driver: sqlite3.Connection, table: Table, found: Survey, refuse_zeros: bool
) -> None:
    tests = [_test_for(column, refuse_zeros) for column in table.columns]
    names = ", ".join(f'"{column.name}"' for column in table.columns)
    # A sum does not depend on the order of the rows, so nothing has to be sorted.
    total = 0
    for row in driver.execute(f'SELECT {names} FROM "{table.name}" NOT INDEXED'):
        total += int.from_bytes(hashlib.sha256(ascii(row).encode()).digest())
        for place, cell in enumerate(row):
            if cell is not None and not tests[place](cell) and not found.flaw:
                found.flaw = f"a cell of {table.name}.{table.columns[place].name} is broken"
    found.digests[table.name] = f"{total % 2**256:064x}"


def _test_for(column: Column[Any], refuse_zeros: bool) -> Callable[[object], bool]:
    if isinstance(column.type, JSON):
        return _is_json
    if refuse_zeros and str(column) in JSON_AS_TEXT:
        return lambda cell: isinstance(cell, str) and "\0" not in cell
    if isinstance(column.type, Boolean):
        return (0, 1).__contains__
    kind = column.type.python_type
    return lambda cell: isinstance(cell, kind)


def _is_json(cell: object) -> bool:
    if not isinstance(cell, str):
        return False
    try:
        msgspec.json.decode(cell)
    except (msgspec.DecodeError, RecursionError):
        return False
    return True


def _text(stored: bytes) -> str | bytes:
    try:
        return stored.decode()
    except UnicodeDecodeError:
        return stored


def _columns(connection: Connection) -> dict[str, set[str]]:
    query = "SELECT name FROM pragma_table_info(?)"
    return {
        table: set(connection.exec_driver_sql(query, (table,)).scalars())
        for table in inspect(connection).get_table_names()
    }


def _foreign_names(connection: Connection, schema: MetaData) -> list[str]:
    found = []
    for name, columns in _columns(connection).items():
        if name in schema.tables:
            found += [f"{name}.{each}" for each in columns - {*schema.tables[name].columns.keys()}]
        else:
            found.append(name)
    return sorted(found)


def _digests_of(copy: Connection, original: Path, revision: str) -> dict[str, str] | None:
    """A backup's digests, or None if it is too old to have any. A site's own file is refused.

    A site's file is in WAL mode or has had its digests dropped. A release with schema 0001 does not
    drop them, so its files may hold stale ones. Its backups have a schema change count of 1.
    """
    _signature, _page_size, mode, _pages, changes = _header(original)
    stale = revision == known_revisions()[0] and (mode == WAL_MODE or changes == 1)
    digests = None if stale else read_digests(copy)
    if digests is None and (mode == WAL_MODE or revision >= FIRST_WITH_DIGESTS):
        raise unusable(NOT_A_BACKUP, path=original)
    return digests


def _header(path: Path) -> tuple[bytes, int, int, int, int]:
    with path.open("rb") as file:
        return HEADER.unpack(file.read(HEADER.size).ljust(HEADER.size, b"\0"))
