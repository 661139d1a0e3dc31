"""A table in memory, with the people who are watching it."""

import asyncio
from collections import Counter
from typing import Any, Protocol

from tablee.core.game import AnyState
from tablee.runtime.clock import Timer
from tablee.runtime.fairness import Share
from tablee.tables.model.history import PastPositions
from tablee.tables.model.seats import Person
from tablee.tables.model.table import Table


class Watcher(Protocol):
    player: str | None
    answering: bool
    """False while the socket is open but its link seems dead."""

    def table_changed(self) -> None:
        """Must return at once: a slow reader may hold up nobody else."""

    def presence_changed(self) -> None:
        """Someone came, went or took another name. The table's version is the same."""


class LiveTable:
    """A cache of the log. `table` is always a committed one, and exists once `loaded`."""

    __slots__ = (
        "bot_position",
        "doubtful",
        "elsewhere",
        "heard",
        "here",
        "history",
        "id",
        "loaded",
        "lock",
        "people",
        "presence_version",
        "rereading",
        "shown",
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
        self.rereading = False
        """Whether a doubt is being settled just now."""
        self.people: dict[str, Person] = {}
        self.watchers: dict[Watcher, None] = {}
        self.here: Counter[str] = Counter()
        """Each player's sockets on this node that still answer."""
        self.elsewhere: frozenset[str] = frozenset()
        """The players who are connected through other nodes."""
        self.presence_version = 0
        """Rises whenever the names or the people present change."""
        self.timer: Timer | None = None
        self.bot_position: tuple[AnyState, Share] | None = None
        """The state that a bot is thinking about, and on whose account."""
        self.history: PastPositions | None = None
        self.shown: dict[object, Any] | None = None
        """What spectators are being sent just now, so that it is worked out once for all."""
        self.used_at = 0.0

    @property
    def behind(self) -> bool:
        return self.doubtful or self.rereading or not self.loaded or self.heard > self.table.version

    @property
    def seated_here(self) -> set[str]:
        return {player for player in self.table.players if player in self.here}

    @property
    def present(self) -> set[str]:
        return self.seated_here | self.elsewhere

    def publish(self, table: Table) -> None:
        self.table, self.loaded, self.shown = table, True, None
        for watcher in self.watchers:
            watcher.table_changed()

    def announce_presence(self) -> None:
        self.presence_version += 1
        self.shown = None
        for watcher in self.watchers:
            watcher.presence_changed()
