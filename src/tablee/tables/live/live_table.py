"""A table in memory, with the people who are watching it."""

import asyncio
from collections import Counter
from collections.abc import Set
from typing import Any, Protocol

from tablee.core.game import AnyState
from tablee.runtime.clock import Timer
from tablee.runtime.fairness import Share
from tablee.tables.live.freshness import Freshness
from tablee.tables.model.history import PastPositions
from tablee.tables.model.seats import Person
from tablee.tables.model.table import Table


class Watcher(Protocol):
    player: str | None
    answering: bool
    """False while the socket is open but its link seems dead."""

    def table_changed(self) -> None:
        """Must return at once, so that a slow reader holds up nobody else."""

    def presence_changed(self) -> None:
        """Someone came, went or took another name. The table's version is the same."""


class LiveTable:
    """A cache entry. `table` exists once `loaded`, and holds committed events only."""

    __slots__ = (
        "bot_position",
        "elsewhere",
        "freshness",
        "here",
        "history",
        "id",
        "loaded",
        "lock",
        "people",
        "presence_version",
        "shown",
        "table",
        "timer",
        "unsealed",
        "used_at",
        "watchers",
    )
    table: Table

    def __init__(self, table_id: str) -> None:
        self.id = table_id
        self.loaded = False
        self.lock = asyncio.Lock()
        self.freshness = Freshness()
        self.people: dict[str, Person] = {}
        self.watchers: dict[Watcher, None] = {}
        self.here: Counter[str] = Counter()
        """Each player's sockets on this node that still answer."""
        self.elsewhere: Set[str] = frozenset()
        """The players who are connected through other nodes."""
        self.presence_version = 0
        """Rises whenever the names or the people present change."""
        self.timer: Timer | None = None
        self.bot_position: tuple[AnyState, Share] | None = None
        """The state that a bot is thinking about, and whose share of the workers it uses."""
        self.history: PastPositions | None = None
        self.shown: dict[object, Any] | None = None
        """What spectators are being sent just now, so that it is worked out once for all."""
        self.used_at = 0.0
        self.unsealed = False

    @property
    def behind(self) -> bool:
        """Whether the log must be read before `table` can be trusted."""
        known = self.freshness
        return known.state != "fresh" or not self.loaded or known.announced > self.table.version

    @property
    def sealed(self) -> bool:
        """Whether other tables may still be playing its deal."""
        return self.table.setup.shared_deal is not None and not self.unsealed

    @property
    def present(self) -> set[str]:
        """The table's players who are connected to it, through any node."""
        return {player for player in self.table.players if player in self.here} | self.elsewhere

    def publish(self, table: Table) -> None:
        self.table, self.loaded, self.shown = table, True, None
        for watcher in self.watchers:
            watcher.table_changed()

    def unseal(self) -> None:
        self.unsealed = True
        self.publish(self.table)

    def announce_presence(self) -> None:
        self.presence_version += 1
        self.shown = None
        for watcher in self.watchers:
            watcher.presence_changed()
