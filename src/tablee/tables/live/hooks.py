"""Where the rooms above hang their own work on a table's life."""

from collections.abc import Callable
from dataclasses import dataclass, field

from sqlalchemy import Connection

from tablee.tables.model.table import Table


@dataclass
class Hooks:
    """Those that take a connection run inside the event's transaction, and cancel it by raising."""

    admit: list[Callable[[Connection, Table, str], None]] = field(default_factory=list)
    """For each player who sits down or is invited, with the table as it would then be."""
    pestered: list[Callable[[Connection, str, str], None]] = field(default_factory=list)
    """With who offers a rematch, and a player who has left that table or has had an offer."""
    listed: list[Callable[[Connection, Table], None]] = field(default_factory=list)
    """When a table opens, or its status or the people at it change."""
    ended: list[Callable[[Connection, Table], None]] = field(default_factory=list)
    """Once, when a game played here is over. Not for an aborted one."""
    turned: list[Callable[[Table], None]] = field(default_factory=list)
    """After the commit, on the node that made it, when the table awaits another player."""
    changed: list[Callable[[Table, Table], None]] = field(default_factory=list)
    """Likewise after every event, with the table before and after it."""
