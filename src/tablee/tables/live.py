"""A table in memory, with the people who are watching it."""

import asyncio
from typing import Protocol

from tablee.core.game import AnyState
from tablee.tables.clock import Timer
from tablee.tables.seats import Person
from tablee.tables.table import Table


class Watcher(Protocol):
    player: str | None
    answering: bool
    """False while the socket is open but its link seems dead."""

    def table_changed(self) -> None:
        """Must return at once: a slow reader may hold up nobody else."""

    def company_changed(self) -> None:
        """Someone came, went or took another name. The table's version is the same."""


class LiveTable:
    """A cache of the log. `table` is always a committed one, and exists once `loaded`."""

    __slots__ = (
        "company",
        "doubtful",
        "elsewhere",
        "heard",
        "id",
        "loaded",
        "lock",
        "people",
        "pondered",
        "table",
        "timer",
        "used_at",
        "watchers",
    )
    table: Table

    def __init__(self, table_id: str) -> None:
        self.id = table_id
        self.loaded = False
        self.lock = asyncio.Lock()
        self.heard = 0
        """The highest version that the log is known to have."""
        self.doubtful = True
        """Whether the log or the names may have changed without a word."""
        self.people: dict[str, Person] = {}
        self.watchers: list[Watcher] = []
        self.elsewhere: frozenset[str] = frozenset()
        """The players who are connected through other nodes."""
        self.company = 0
        """Rises whenever the names or the people present change."""
        self.timer: Timer | None = None
        self.pondered: AnyState | None = None
        """The state that a bot is thinking about."""
        self.used_at = 0.0

    @property
    def behind(self) -> bool:
        return self.doubtful or not self.loaded or self.heard > self.table.version

    @property
    def here(self) -> set[str]:
        return {watcher.player for watcher in self.watchers if watcher.player and watcher.answering}

    @property
    def present(self) -> set[str]:
        return self.here | self.elsewhere

    def publish(self, table: Table) -> None:
        self.table, self.loaded = table, True
        for watcher in self.watchers:
            watcher.table_changed()

    def announce_company(self) -> None:
        self.company += 1
        for watcher in self.watchers:
            watcher.company_changed()
