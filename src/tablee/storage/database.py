"""The interface that SQLite and PostgreSQL share: transactions, notices and locks."""

import secrets
import time
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

import structlog
from sqlalchemy import Connection, select

from tablee.storage.errors import StorageUnavailable, unusable
from tablee.storage.schema.tables import events

T = TypeVar("T")
Work = Callable[[Connection], T]

SECONDS_BETWEEN_LOGS = 10.0
START_LENGTH = 200
"""This many leading characters identify a stored event, since they hold its kind and time."""
GAP = "gap"
"""A notice on this channel means that other notices may have been lost."""

log = structlog.get_logger()


class NewEvent(NamedTuple):
    """A row for `events` and, if `due_changed`, the table's new `due`."""

    table_id: str
    version: int
    data: str
    follows: str
    """The start of the previous event. The row is added only if the log has that very event."""
    due_changed: bool
    due: float | None


class Database(ABC):
    """Runs `Work`, which is a plain function of a connection.

    Work may run on another thread, so it must not touch the event loop's objects. It may also run
    on the loop, so it must be short. If it meets a lock, it may be rolled back and run again. If it
    raises, a write is rolled back and the caller gets the exception. A failure of the database
    itself becomes `StorageUnavailable`.
    """

    shared: bool
    """Whether other nodes may be serving from this database too."""
    place: str
    """Its file or its URL, for the operator, with no password."""
    copy_before_upgrade: Path | None = None
    """The backup that `open` made, if it has migrated a file."""

    def __init__(self) -> None:
        self._listeners: defaultdict[str, list[Callable[[str], None]]] = defaultdict(list)
        self._has_failed = False
        self.serving = False
        self._opened = False
        self._logged_at = -SECONDS_BETWEEN_LOGS

    async def open(self, *, serving: bool = True, if_outdated: Work[None] | None = None) -> None:
        """Connect and bring the schema up to date, or raise `UnusableDatabase`.

        `if_outdated` runs before a migration, and may raise to prevent it. A command that may run
        beside a server is not `serving`: it never migrates, and refuses any other schema.
        """
        self.serving = serving
        try:
            await self._open(if_outdated)
        except BaseException as error:
            await self.close()
            if isinstance(error, StorageUnavailable):
                message = "Cannot open {where}: {cause}."
                raise unusable(message, where=self.place, cause=error) from error
            raise
        self._opened = True

    @abstractmethod
    async def _open(self, if_outdated: Work[None] | None) -> None: ...

    def check_exists(self) -> None:  # noqa: B027
        """Raise `UnusableDatabase` if there is no database, and a read would create one."""

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    async def read(self, work: Work[T]) -> T:
        """Not a snapshot: a statement may see commits that the one before it did not."""

    @abstractmethod
    async def write(self, work: Work[T]) -> T:
        """One transaction. Return once it is on disk."""

    async def check(self) -> None:
        """Raise `StorageUnavailable` unless it can serve."""
        await self.read(lambda connection: connection.scalar(select(1)))
        if self._has_failed:
            self._has_failed = False
            await self.write(_check_free_space)

    async def read_snapshot(self, work: Work[T]) -> T:
        """Read the whole database as it is at one instant, however long that takes."""
        return await self.read(work)

    async def write_one_statement(self, work: Work[T]) -> T:
        """Write in autocommit mode, so that a node that freezes midway holds no lock."""
        return await self.write(work)

    @abstractmethod
    async def append(self, group: Sequence[NewEvent]) -> Collection[str]:
        """Group commit: put one event for each of several tables on disk, in one transaction.

        Return the tables that were left out, since the log of one of them was not as expected.
        """

    @abstractmethod
    def notify(self, connection: Connection, channel: str, payload: str = "") -> None:
        """Tell the listeners of every node, this one too, if and when the write commits.

        A payload is one line of under 7,500 bytes. A notice may be lost: see `on_gap`.
        """

    def broadcast(self, channel: str, payload: str) -> None:  # noqa: B027
        """Tell the other nodes, if there are any, of something that needs no write."""

    def announce(self, channel: str, payload: str) -> None:
        """Like `broadcast`, and tell this node's listeners too."""
        self.broadcast(channel, payload)
        self._deliver(channel, payload)

    async def flush_notices(self) -> bool:
        """Wait for this node's notices to leave. Return False if some may be lost."""
        return True

    @abstractmethod
    def lock(self, connection: Connection, name: str) -> None:
        """Wait until no other write holds this name, and hold it until this one ends.

        The holder may freeze, so lock one player or one table, never the whole site.
        """

    @abstractmethod
    def try_lock(self, connection: Connection, name: str) -> bool:
        """Like `lock`, without waiting. Return whether the name is now held."""

    def disable_timeouts(self, connection: Connection) -> None:  # noqa: B027
        """Let this write take as long as it needs. Normally a slow one is ended as frozen."""

    def listen(self, channel: str, callback: Callable[[str], None]) -> None:
        """Have each payload sent to a callback, on the event loop."""
        self._listeners[channel].append(callback)

    def on_gap(self, callback: Callable[[], None]) -> None:
        """Be told when this node may have missed notices, and should read things afresh."""
        self.listen(GAP, lambda _payload: callback())

    def _unavailable(self, cause: object) -> StorageUnavailable:
        self._has_failed = True
        error = StorageUnavailable(str(cause) or type(cause).__name__)
        due = time.monotonic() - self._logged_at > SECONDS_BETWEEN_LOGS
        if self._opened and error.logged and due:
            self._logged_at = time.monotonic()
            log.error("storage failed", cause=str(error))
        return error

    def _deliver(self, channel: str, payload: str) -> None:
        for callback in self._listeners[channel]:
            try:
                callback(payload)
            except Exception:
                log.exception("listener failed", channel=channel)


def _check_free_space(connection: Connection) -> None:
    """Insert a few pages of rows and delete them, since an update may succeed on a full disk."""
    trial = f"trial-{secrets.token_hex(8)}"
    rows = [{"table_id": trial, "version": version, "data": " " * 900} for version in range(20)]
    connection.execute(events.insert(), rows)
    connection.execute(events.delete().where(events.c.table_id == trial))
