"""What the rest of the site knows of a database: transactions, notices and locks."""

import time
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable
from typing import TypeVar

import structlog
from sqlalchemy import Connection

from tablee.storage.errors import StorageUnavailable

T = TypeVar("T")
Work = Callable[[Connection], T]

SECONDS_BETWEEN_COMPLAINTS = 10.0

log = structlog.get_logger()


class Database(ABC):
    """Work is a plain function of a connection, run in one transaction.

    It may run on another thread, so it must leave the event loop's objects alone. If it raises,
    the transaction is rolled back and the caller gets the exception; a failure of the database
    itself becomes `StorageUnavailable`.
    """

    shared: bool
    """Whether other nodes may be serving from this database too."""

    def __init__(self) -> None:
        self._listeners: defaultdict[str, list[Callable[[str], None]]] = defaultdict(list)
        self._gap_listeners: list[Callable[[], None]] = []
        self._opened = False
        self._complained_at = -SECONDS_BETWEEN_COMPLAINTS

    @abstractmethod
    async def open(self, *, serving: bool = True) -> None:
        """Connect and bring the schema up to date, or raise `UnusableDatabase`.

        A command that only visits, perhaps beside a running server, is not `serving`.
        """

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    async def read(self, work: Work[T]) -> T: ...

    @abstractmethod
    async def write(self, work: Work[T]) -> T:
        """Return once the transaction is on disk."""

    @abstractmethod
    def notify(self, connection: Connection, channel: str, payload: str = "") -> None:
        """Tell the listeners of every node, this one too, if and when the write commits.

        A payload must stay under 7,900 bytes.
        """

    @abstractmethod
    def lock(self, connection: Connection, name: str) -> None:
        """Wait until no other write holds this name, and hold it until this one ends."""

    @abstractmethod
    def try_lock(self, connection: Connection, name: str) -> bool:
        """Like `lock`, without waiting: a way to do a chore on one node only."""

    def listen(self, channel: str, callback: Callable[[str], None]) -> None:
        """Have each payload sent to a callback, on the event loop."""
        self._listeners[channel].append(callback)

    def on_gap(self, callback: Callable[[], None]) -> None:
        """Be told when this node may have missed notices, and should read things afresh."""
        self._gap_listeners.append(callback)

    def _unavailable(self, cause: object) -> StorageUnavailable:
        error = StorageUnavailable(str(cause) or type(cause).__name__)
        due = time.monotonic() - self._complained_at > SECONDS_BETWEEN_COMPLAINTS
        if self._opened and error.logged and due:
            self._complained_at = time.monotonic()
            log.error("storage failed", cause=str(error))
        return error

    def _deliver(self, channel: str, payload: str) -> None:
        for callback in self._listeners[channel]:
            try:
                callback(payload)
            except Exception:
                log.exception("listener failed", channel=channel)
