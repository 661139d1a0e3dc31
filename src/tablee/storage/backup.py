"""Writes and restores backups. A backup is one SQLite file, even from PostgreSQL."""

import os
import sqlite3
import sys
import tempfile
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, cast

from sqlalchemy import URL, Connection, MetaData, NullPool, create_engine, func, select
from sqlalchemy.exc import DBAPIError, StatementError

from tablee.core.errors import TableeError
from tablee.core.text import excerpt
from tablee.storage.backup_checks import check_content, check_length, reading_uri, schema_at, survey
from tablee.storage.backup_digests import write_digests
from tablee.storage.database import Database
from tablee.storage.errors import StorageUnavailable, UnusableDatabase, unusable
from tablee.storage.migrations import known_revisions, migrate, site_revision
from tablee.storage.schema.community import players
from tablee.storage.schema.tables import tables

ROWS_AT_ONCE = 1_000
PAGES_AT_ONCE = 1_000
STEPS_AT_ONCE = 100_000
# State that only running processes need, in this schema and in earlier ones.
_TRANSIENT = {"nodes", "mailbox", "presence", "attendance", "online", "online_nodes"}
NOT_COPIED = {*_TRANSIENT, "alembic_version"}

Checkpoint = Callable[[], None]
"""Called often, on any thread. If it raises, the work is undone and the caller gets the error."""


class Contents(NamedTuple):
    """A summary of a backup, so that an operator can tell that it is of the right site."""

    players: int = 0
    tables: int = 0
    last_activity: float | None = None
    """The last date on which a player was made, or a table opened or ended."""
    flaw: str | None = None


async def back_up(db: Database, path: Path, checkpoint: Checkpoint = lambda: None) -> Contents:
    """Copy a database that was not opened, and that a site may be using, to a new file."""
    async with without_upgrading(db):
        _check_place(path)
        found = await write_backup(db, path, checkpoint)
    # A flawed copy is better than none, but the operator must hear of it before they need it.
    if found.flaw:
        message = "{path} is written, but restore will refuse it: {cause}. Mend the database."
        raise unusable(message, path=path, cause=found.flaw)
    return found


async def write_backup(db: Database, path: Path, checkpoint: Checkpoint = lambda: None) -> Contents:
    """Write a consistent copy. The file appears only once it is whole and on disk."""
    failing = _reporting_failures("Cannot write {path}: {cause}.", path, checkpoint)
    with failing, _scratch_file(path.parent) as draft:
        revision = await db.read_snapshot(partial(_write_copy, draft, checkpoint))
        with _transaction(draft, checkpoint) as copy:
            found = survey(copy, schema_at(revision))
            write_digests(copy, found.digests)
            contents = Contents(flaw=found.flaw) if found.flaw else _contents(copy)
        _publish(draft, path, checkpoint)
    return contents


async def restore(path: Path, db: Database, checkpoint: Checkpoint = lambda: None) -> list[str]:
    """Load a backup, whole or not at all, into a database on which nobody has played.

    Return the names of the tables and columns that were left out, since they are not Tablée's.
    """
    with _scratch_file(None) as copy:
        left_out = _copy_and_upgrade(path, copy, checkpoint)
        schema = schema_at(known_revisions()[-1])
        await db.open(if_outdated=_check_empty)
        async with _closing(db):
            await db.write(partial(_load, db, copy, schema, checkpoint))
    return left_out


@asynccontextmanager
async def without_upgrading(db: Database) -> AsyncIterator[None]:
    """Read a database of any revision without `open`, which would lock or migrate it."""
    async with _closing(db):
        db.check_exists()
        await db.read(site_revision)
        yield


@asynccontextmanager
async def _closing(db: Database) -> AsyncIterator[None]:
    try:
        yield
    except (StorageUnavailable, StatementError) as error:
        raise unusable("The database failed: {cause}.", cause=_cause(error)) from error
    finally:
        await db.close()


def _check_place(path: Path) -> None:
    if path.exists():
        raise unusable("{path} already exists. Give the backup a new name.", path=path)
    if not path.parent.is_dir():
        raise unusable("There is no folder {path}.", path=path.parent)


def _write_copy(draft: Path, checkpoint: Checkpoint, source: Connection) -> str:
    """Copy the database as it is at one instant, and return its revision."""
    revision = site_revision(source)
    if isinstance(driver := source.connection.driver_connection, sqlite3.Connection):
        _clone(driver, draft, checkpoint)
        # A clone has the free pages too, which may still hold what players have erased.
        with closing(sqlite3.connect(draft)) as clone:
            clone.set_progress_handler(checkpoint, STEPS_AT_ONCE)
            clone.execute("VACUUM")
        return revision
    try:
        with _transaction(draft, checkpoint) as copy:
            migrate(copy, revision)
            _copy_rows(source, copy, schema_at(revision), checkpoint)
    except DBAPIError as error:
        # Unwrap it, or a failure of the backup's file would be reported as one of PostgreSQL.
        if isinstance(error.orig, sqlite3.Error):
            raise error.orig from None
        raise
    return revision


def _contents(copy: Connection) -> Contents:
    counts = [
        copy.scalar(select(func.count()).select_from(each)) or 0 for each in (players, tables)
    ]
    columns = players.c.created_at, tables.c.created_at, tables.c.ended_at
    dates = filter(None, (copy.scalar(select(func.max(column))) for column in columns))
    return Contents(counts[0], counts[1], max(dates, default=None))


def _publish(draft: Path, path: Path, checkpoint: Checkpoint) -> None:
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    checkpoint()
    draft.replace(path)
    if sys.platform != "win32":
        # Not every file system can sync a folder.
        with suppress(OSError):
            folder = os.open(path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)


def _copy_and_upgrade(path: Path, copy: Path, checkpoint: Checkpoint) -> list[str]:
    if not path.is_file():
        raise unusable("There is no file {path}.", path=path)
    try:
        with _reporting_failures("{path} is not a whole Tablée backup: {cause}.", path, checkpoint):
            uri = reading_uri(path)
            check_length(path)
            with closing(sqlite3.connect(uri, uri=True)) as file:
                file.execute("BEGIN")
                file.execute("SELECT count(*) FROM sqlite_master").fetchall()
                _clone(file, copy, checkpoint)
            with _transaction(copy, checkpoint) as connection:
                left_out = check_content(connection, path)
                migrate(connection)
    except UnusableDatabase as error:
        # The backup is not to blame for a disk that has no room for its copy.
        failure = getattr(error.__cause__, "orig", error.__cause__)
        code = getattr(failure, "sqlite_errorcode", None)
        if code not in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE):
            raise
        message = "Cannot copy the backup to {folder}, the folder that TMPDIR chooses: {cause}."
        raise unusable(message, folder=tempfile.gettempdir(), cause=failure) from failure
    return left_out


def _load(
    db: Database, backup: Path, schema: MetaData, checkpoint: Checkpoint, target: Connection
) -> None:
    db.disable_timeouts(target)
    _check_empty(target)
    with _transaction(backup) as source:
        _copy_rows(source, target, schema, checkpoint)


def _check_empty(target: Connection) -> None:
    if any(target.scalar(select(table.c.id).limit(1)) for table in (players, tables)):
        raise unusable("This database is not empty. Restore into a new one, so nothing is lost.")


def _copy_rows(
    source: Connection, target: Connection, schema: MetaData, checkpoint: Checkpoint
) -> None:
    copied = [table for table in schema.sorted_tables if table.name not in NOT_COPIED]
    for table in reversed(copied):
        target.execute(table.delete())
    for table in copied:
        with source.execute(select(table).execution_options(yield_per=ROWS_AT_ONCE)) as found:
            for rows in found.mappings().partitions():
                target.execute(table.insert(), [dict(row) for row in rows])
                checkpoint()


def _clone(source: sqlite3.Connection, path: Path, checkpoint: Checkpoint) -> None:
    """The source must be in a read transaction, or each write to it would restart the copy."""
    with closing(sqlite3.connect(path)) as copy:
        source.backup(copy, pages=PAGES_AT_ONCE, progress=lambda *_counts: checkpoint())
        copy.execute("PRAGMA journal_mode = DELETE")


@contextmanager
def _transaction(path: Path, checkpoint: Checkpoint | None = None) -> Iterator[Connection]:
    engine = create_engine(
        URL.create("sqlite", database=str(path)), poolclass=NullPool, hide_parameters=True
    )
    with engine.begin() as connection:
        driver = cast(sqlite3.Connection, connection.connection.driver_connection)
        driver.set_progress_handler(checkpoint, STEPS_AT_ONCE)
        yield connection


@contextmanager
def _scratch_file(folder: Path | None) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix=".tablee-", dir=folder) as name:
        path = Path(name, "copy.sqlite3")
        # It will hold password hashes and the decks of games in play.
        path.touch(mode=0o600)
        yield path


@contextmanager
def _reporting_failures(message: str, path: Path, checkpoint: Checkpoint) -> Iterator[None]:
    try:
        yield
    except TableeError:
        raise
    # The last three are how a migration fails on data that no release wrote.
    except (sqlite3.Error, StatementError, OSError, ValueError, LookupError, TypeError) as error:
        # SQLite turns what a checkpoint raises into an error of its own.
        checkpoint()
        raise unusable(message, path=path, cause=_cause(error)) from error


def _cause(error: Exception) -> str:
    return excerpt(getattr(error, "orig", None) or getattr(error, "strerror", None) or error, 200)
