"""The database of a site on one machine: a SQLite file, with one writer thread and some readers."""

import asyncio
import sqlite3
from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import chain
from pathlib import Path

import structlog
from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, create_engine, event, select
from sqlalchemy.exc import DatabaseError, IntegrityError, ProgrammingError

from tablee.storage.backup import write_backup
from tablee.storage.backup_digests import discard_digests
from tablee.storage.database import START_LENGTH, Database, NewEvent, T, Work
from tablee.storage.errors import StorageUnavailable, unusable
from tablee.storage.migrations import check_current, is_outdated, migrate, site_revision
from tablee.storage.schema.nodes import mailbox

READERS = 3
MAIL_INTERVAL = 0.5
PRIVATE = 0o600
"""The files hold password hashes and the decks of games in play."""

_PRAGMAS = (
    "synchronous = FULL",
    "fullfsync = ON",
    "foreign_keys = ON",
    # What a player has erased is overwritten, and does not linger in the file's free space.
    "secure_delete = ON",
    # In kB: room for the last page of each table in play.
    "cache_size = -24000",
)
# An event that does not follow the log gets a null, which fails the statement as a duplicate does.
_ADD_EVENTS = f"""
INSERT INTO events (table_id, version, data) SELECT column1, column2, (
    SELECT column3 FROM events WHERE table_id = column1 AND version = column2 - 1
    AND substr(data, 1, {START_LENGTH}) = column4
) FROM (VALUES {{}})
"""
_SET_DUES = "UPDATE tables SET due = new.column2 FROM (VALUES {}) AS new WHERE id = new.column1"

log = structlog.get_logger()


class SqliteDatabase(Database):
    shared = False

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path
        self.place = str(path)
        self._file_lock = FileLock(f"{path}.lock", thread_local=False)
        self._engine = create_engine(
            URL.create("sqlite", database=str(path)), pool_size=READERS + 1, hide_parameters=True
        )
        event.listen(self._engine, "connect", self._configure)
        self._writer = ThreadPoolExecutor(1, "sqlite-writer")
        self._readers = ThreadPoolExecutor(READERS, "sqlite-reader")
        self._notices: list[tuple[str, str]] = []
        self._collecting: asyncio.Task[None] | None = None

    async def _open(self, if_outdated: Work[None] | None) -> None:
        if sqlite3.sqlite_version_info < (3, 35):  # for RETURNING
            message = "Tablée needs SQLite 3.35 or later. Use a newer Python: this has {found}."
            raise unusable(message, found=sqlite3.sqlite_version)
        if self.serving:
            self._lock_file()
            await self._upgrade(if_outdated)
        else:
            self.check_exists()
            await self.read(check_current)
        if await self.write(discard_digests):
            await asyncio.to_thread(self._checkpoint)
        if self.serving:
            self._collecting = asyncio.create_task(self._collect_mail())

    def check_exists(self) -> None:
        if not self.path.exists():
            raise unusable("There is no database at {path}.", path=self.path)

    async def close(self) -> None:
        if self._collecting:
            self._collecting.cancel()
        await asyncio.to_thread(self._writer.shutdown)
        await asyncio.to_thread(self._readers.shutdown)
        self._engine.dispose()
        self._file_lock.release()

    async def read(self, work: Work[T]) -> T:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._readers, self._transact, "BEGIN", work)

    async def write(self, work: Work[T]) -> T:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._writer, self._write, loop, work)

    async def append(self, group: Sequence[NewEvent]) -> Collection[str]:
        return await asyncio.get_running_loop().run_in_executor(self._writer, self._append, group)

    def notify(self, connection: Connection, channel: str, payload: str = "") -> None:
        self._notices.append((channel, payload))
        if not self.serving:
            connection.execute(mailbox.insert().values(channel=channel, payload=payload))

    def lock(self, connection: Connection, name: str) -> None:
        """With one writer, every write already holds every lock."""

    def try_lock(self, connection: Connection, name: str) -> bool:
        return True

    def _lock_file(self) -> None:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            self._file_lock.acquire(blocking=False)
        except Timeout:
            raise unusable(
                "Another Tablée server is already using {path}. Stop it, give this one its "
                "own --data folder, or use PostgreSQL to run several.",
                path=self.path,
            ) from None
        if not self.path.exists():
            # SQLite gives the files that it keeps beside this one the same mode.
            self.path.touch(mode=PRIVATE)

    async def _upgrade(self, if_outdated: Work[None] | None) -> None:
        outdated = await self.read(is_outdated)
        self._make_private()
        if outdated:
            if if_outdated:
                await self.read(if_outdated)
            revision = await self.read(site_revision)
            copy = self.path.with_name(f"{self.path.stem}-schema-{revision}.sqlite3")
            if flaw := (await write_backup(self, copy)).flaw:
                log.warning("the database is damaged, so `restore` will refuse its copy", flaw=flaw)
            self.copy_before_upgrade = copy
        await self.write(migrate)

    def _checkpoint(self) -> None:
        """Write the WAL to the main file, which otherwise still looks like a backup if copied."""
        self._transact("PRAGMA wal_checkpoint(FULL)", lambda _connection: None)

    def _make_private(self) -> None:
        for suffix in "", "-wal", "-shm":
            try:
                Path(f"{self.path.resolve()}{suffix}").chmod(PRIVATE)
            except FileNotFoundError:
                pass
            except OSError as error:
                log.warning("other users may be able to read the database", cause=str(error))

    def _configure(self, connection: sqlite3.Connection, _record: object) -> None:
        # The driver's own BEGIN comes too late to cover reads and schema changes.
        connection.isolation_level = None
        if self.serving:
            # This mode is stored in the file, so only the server sets it.
            connection.execute("PRAGMA journal_mode = WAL")
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    async def _collect_mail(self) -> None:
        """Pass on the notices of commands that run beside the server."""
        while True:
            await asyncio.sleep(MAIL_INTERVAL)
            with suppress(StorageUnavailable):
                if await self.read(lambda connection: connection.scalar(select(mailbox.c.id))):
                    await self.write(self._empty_mailbox)

    def _empty_mailbox(self, connection: Connection) -> None:
        for letter in connection.execute(select(mailbox).order_by(mailbox.c.id)):
            self.notify(connection, letter.channel, letter.payload)
        connection.execute(mailbox.delete())

    def _write(self, loop: asyncio.AbstractEventLoop, work: Work[T]) -> T:
        self._notices.clear()
        result = self._transact("BEGIN IMMEDIATE", work)
        for notice in self._notices:
            loop.call_soon_threadsafe(self._deliver, *notice)
        return result

    def _append(self, group: Sequence[NewEvent]) -> Collection[str]:
        """Uses the driver directly, since SQLAlchemy would cost more than the commit."""
        rows = [event[:4] for event in group]
        dues = [(event.table_id, event.due) for event in group if event.due_changed]
        try:
            # Returning the connection to the pool rolls back an unfinished transaction.
            with closing(self._engine.raw_connection()) as connection:
                cursor = connection.cursor()
                if dues:
                    cursor.execute("BEGIN IMMEDIATE")
                    cursor.execute(*_with_rows(_SET_DUES, dues))
                cursor.execute(*_with_rows(_ADD_EVENTS, rows))
                connection.commit()
        except sqlite3.IntegrityError:
            return {event.table_id for event in group}
        except sqlite3.DatabaseError as error:
            raise self._unavailable(error) from error
        return ()

    def _transact(self, begin: str, work: Work[T]) -> T:
        try:
            with self._engine.begin() as connection:
                connection.exec_driver_sql(begin)
                return work(connection)
        except (IntegrityError, ProgrammingError):
            raise
        except DatabaseError as error:
            raise self._unavailable(error.orig) from error


def _with_rows(statement: str, rows: Sequence[Sequence[object]]) -> tuple[str, list[object]]:
    """One statement for all the rows.

    `executemany` would have to get the GIL back from a busy event loop after every row.
    """
    marks = f"({','.join('?' * len(rows[0]))})"
    return statement.format(",".join([marks] * len(rows))), list(chain.from_iterable(rows))
