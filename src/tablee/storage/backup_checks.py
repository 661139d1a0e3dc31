"""Whether a backup is whole. SQLite's own checks see its structure, and not what its cells hold.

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

from tablee.storage.backup_digests import read_proof
from tablee.storage.errors import unusable
from tablee.storage.migrations import current_revision, known_revisions, migrate

# The signature, the page size, the journal mode, the number of pages, and of changes of schema.
HEADER = struct.Struct(">16sHB9xI8xI")
SIGNATURE = b"SQLite format 3\0"
WAL_MODE = 2
FIRST_WITH_PROOF = "0003"
"""No release had schema 0002, and the backups of that time have no digests."""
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
    """How to open a file with no effect on its folder. One with a log beside it is refused.

    Even to read a file in WAL mode, SQLite makes or writes its `-wal` and `-shm` files, unless it
    is told that the file is immutable. It then ignores the log, which must therefore be empty.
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
    """SQLite reads the missing end of a page as zeros, and says nothing."""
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
    proof = _proof_of(copy, original, revision)
    found = survey(copy, schema_at(revision), suspicious=proof is None)
    if found.flaw:
        raise sqlite3.DatabaseError(found.flaw)
    for name, digest in found.digests.items():
        if proof is not None and proof.get(name) != digest:
            raise sqlite3.DatabaseError(f"its table {name} has changed since it was written")
    return _strangers(copy, schema_at(revision))


def survey(connection: Connection, schema: MetaData, *, suspicious: bool = False) -> Survey:
    """Read every cell once.

    A site lives with a damaged log, and so must its backups. So JSON that is stored as text is
    not parsed. Where there is no proof we are `suspicious` of zeros, which a torn copy leaves.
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
    # The driver's own complaint about bad UTF-8 would quote the cell, which may be a secret.
    driver.text_factory = _text
    try:
        for table in schema.tables.values():
            _survey_table(driver, table, found, suspicious)
    finally:
        driver.text_factory = str
    for name in schema.tables:
        if orphan := connection.exec_driver_sql(f'PRAGMA foreign_key_check("{name}")').first():
            found.flaw = found.flaw or f"a row of {name} belongs to no row of {orphan.parent}"
    return found


def _survey_table(
    driver: sqlite3.Connection, table: Table, found: Survey, suspicious: bool
) -> None:
    tests = [_test_for(column, suspicious) for column in table.columns]
    names = ", ".join(f'"{column.name}"' for column in table.columns)
    # A sum does not depend on the order of the rows, so nothing has to be sorted.
    total = 0
    for row in driver.execute(f'SELECT {names} FROM "{table.name}" NOT INDEXED'):
        total += int.from_bytes(hashlib.sha256(ascii(row).encode()).digest())
        for place, cell in enumerate(row):
            if cell is not None and not tests[place](cell) and not found.flaw:
                found.flaw = f"a cell of {table.name}.{table.columns[place].name} is broken"
    found.digests[table.name] = f"{total % 2**256:064x}"


def _test_for(column: Column[Any], suspicious: bool) -> Callable[[object], bool]:
    if isinstance(column.type, JSON):
        return _is_json
    if suspicious and str(column) in JSON_AS_TEXT:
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


def _strangers(connection: Connection, schema: MetaData) -> list[str]:
    found = []
    for name, columns in _columns(connection).items():
        if name in schema.tables:
            found += [f"{name}.{each}" for each in columns - {*schema.tables[name].columns.keys()}]
        else:
            found.append(name)
    return sorted(found)


def _proof_of(copy: Connection, original: Path, revision: str) -> dict[str, str] | None:
    """A backup's digests, or None for one from before they were written. A site's file is refused.

    A site serves in WAL mode, and drops the proof of a backup that it is started on. The first
    release leaves a stale one, even in its own backups, which alone count one change of schema.
    """
    _signature, _page_size, mode, _pages, changes = _header(original)
    stale = revision == known_revisions()[0] and (mode == WAL_MODE or changes == 1)
    proof = None if stale else read_proof(copy)
    if proof is None and (mode == WAL_MODE or revision >= FIRST_WITH_PROOF):
        raise unusable(NOT_A_BACKUP, path=original)
    return proof


def _header(path: Path) -> tuple[bytes, int, int, int, int]:
    with path.open("rb") as file:
        return HEADER.unpack(file.read(HEADER.size).ljust(HEADER.size, b"\0"))
