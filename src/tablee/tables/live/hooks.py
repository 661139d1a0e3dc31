"""Callbacks through which the packages above `tables` react to a table's events."""

from collections.abc import Callable
from dataclasses import dataclass, field

from sqlalchemy import Connection

from tablee.tables.model.table import Table


@dataclass
class Hooks:
    """Those that take a connection run inside the event's transaction, and cancel it by raising."""

    admit: list[Callable[[Connection, Table, str], None]] = field(default_factory=list)
    """For each player who sits down or is invited, with the table as it would then be."""
    unsolicited: list[Callable[[Connection, str, str], None]] = field(default_factory=list)
    """With the player who offers a rematch, and one who is away or has already had an offer."""
    indexed: list[Callable[[Connection, Table], None]] = field(default_factory=list)
    """When the table's rows are written: it opens, or its status or its people change."""
    ended: list[Callable[[Connection, Table], None]] = field(default_factory=list)
    """Once, when a game played here is over. Not for an aborted one."""
    turn_began: list[Callable[[Table], None]] = field(default_factory=list)
    """After the commit, on the node that made it, when the table awaits another player."""
    changed: list[Callable[[Table, Table], None]] = field(default_factory=list)
    """Likewise after every event, with the table before and after it."""
