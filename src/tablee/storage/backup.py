"""Backups. Whichever kind of database it comes from, a backup is one SQLite file."""

import os
import sqlite3
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager
from functools import partial
from pathlib import Path

from sqlalchemy import JSON, URL, Connection, MetaData, NullPool, create_engine, select
from sqlalchemy.exc import DatabaseError

from tablee.core.text import Text, excerpt
from tablee.storage.database import Database
from tablee.storage.errors import StorageUnavailable, UnusableDatabase
from tablee.storage.migrations import current_revision, migrate
from tablee.storage.schema.community import players
from tablee.storage.schema.tables import tables
from tablee.storage.sqlite import SqliteDatabase

ROWS_AT_ONCE = 5_000
# What the running processes say to each other, and what `migrate` writes.
NOT_COPIED = {"nodes", "attendance", "mailbox", "online", "online_nodes", "alembic_version"}


async def back_up(db: Database, path: Path) -> None:
    """Write a consistent copy. The file appears only once it is whole and on disk."""
    async with as_it_is(db):
        await db.read_snapshot(partial(_write_copy, path))


async def restore(path: Path, db: Database) -> None:
    """Load a backup, whole or not at all, into a database on which nobody has played."""
    with _checked_copy(path) as backup:
        await db.open()
        async with _closing(db):
            await db.write(partial(_load, backup))


@asynccontextmanager
async def as_it_is(db: Database) -> AsyncIterator[None]:
    """For reading a database that was not opened, and so is neither claimed nor upgraded."""
    async with _closing(db):
        if isinstance(db, SqliteDatabase) and not db.path.exists():
            raise _refusal("There is no database at {path}.", path=db.path)
        if await db.read(current_revision) is None:
            raise _refusal("No Tablée site has ever used this database.")
        yield


@asynccontextmanager
async def _closing(db: Database) -> AsyncIterator[None]:
    try:
        yield
    except StorageUnavailable as error:
        raise _refusal("The database failed: {cause}.", cause=excerpt(error, 200)) from error
    finally:
        await db.close()


def _write_copy(path: Path, source: Connection) -> None:
    if path.exists():
        raise _refusal("{path} already exists. Give the backup a new name.", path=path)
    if not path.parent.is_dir():
        raise _refusal("There is no folder {path}.", path=path.parent)
    with _scratch_file(path.parent) as draft, _failing_as("Cannot write {path}: {cause}.", path):
        if isinstance(driver := source.connection.driver_connection, sqlite3.Connection):
            _clone(driver, draft)
        else:
            with _transaction(draft) as copy:
                migrate(copy, current_revision(source))
                _copy_rows(source, copy, _schema_of(copy))
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.rename(path)


@contextmanager
def _checked_copy(path: Path) -> Iterator[Path]:
    """A copy of a backup, brought up to this release's schema."""
    if not path.is_file():
        raise _refusal("There is no file {path}.", path=path)
    with _scratch_file(None) as copy:
        with _failing_as("{path} is not a whole Tablée backup: {cause}.", path):
            with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as file:
                _clone(file, copy)
            with _transaction(copy) as connection:
                if connection.exec_driver_sql("PRAGMA quick_check").scalar() != "ok":
                    raise sqlite3.DatabaseError("it is damaged")
                if current_revision(connection) is None:
                    raise sqlite3.DatabaseError("it holds no site")
                migrate(connection)
        yield copy


def _load(backup: Path, target: Connection) -> None:
    if any(target.execute(select(table).limit(1)).first() for table in (players, tables)):
        raise _refusal("This database is not empty. Restore into a new one, so nothing is lost.")
    with _transaction(backup) as source:
        _copy_rows(source, target, _schema_of(source))


def _copy_rows(source: Connection, target: Connection, schema: MetaData) -> None:
    for table in reversed(schema.sorted_tables):
        target.execute(table.delete())
    for table in schema.sorted_tables:
        found = source.execute(select(table).execution_options(yield_per=ROWS_AT_ONCE))
        for rows in found.mappings().partitions():
            target.execute(table.insert(), [dict(row) for row in rows])


def _schema_of(connection: Connection) -> MetaData:
    """The tables as they are, at whatever revision, in types that both kinds of database know."""
    schema = MetaData()
    schema.reflect(connection, only=lambda name, _schema: name not in NOT_COPIED)
    for table in schema.tables.values():
        for column in table.columns:
            is_json = isinstance(column.type, JSON)
            column.type = JSON(none_as_null=True) if is_json else column.type.as_generic()
    return schema


def _clone(source: sqlite3.Connection, path: Path) -> None:
    with closing(sqlite3.connect(path)) as copy:
        source.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")


@contextmanager
def _transaction(path: Path) -> Iterator[Connection]:
    engine = create_engine(
        URL.create("sqlite", database=str(path)), poolclass=NullPool, hide_parameters=True
    )
    with engine.begin() as connection:
        yield connection


@contextmanager
def _scratch_file(folder: Path | None) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix=".tablee-", dir=folder) as name:
        path = Path(name, "copy.sqlite3")
        # It will hold password hashes and the decks of games in play.
        path.touch(mode=0o600)
        yield path


@contextmanager
def _failing_as(message: str, path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.DatabaseError, DatabaseError) as error:
        raise _refusal(message, path=path, cause=getattr(error, "orig", error)) from error


def _refusal(message: str, **values: object) -> UnusableDatabase:
    return UnusableDatabase(Text(message, values))
