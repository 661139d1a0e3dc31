"""Game tables. `events` is the truth; `tables` and `seats` are an index of it, for lists.

Dates are seconds since 1970. `due` is in seconds of uptime, which stands still while the site is
down (see `tablee.runtime.uptime`).
"""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    String,
    Table,
    Text,
    false,
    text,
)

from tablee.storage.schema.base import metadata

events = Table(
    "events",
    metadata,
    Column("table_id", String, primary_key=True),
    Column("version", Integer, primary_key=True, autoincrement=False),
    Column("data", Text, nullable=False),
    sqlite_with_rowid=False,
)

tables = Table(
    "tables",
    metadata,
    Column("id", String, primary_key=True),
    Column("game", String, nullable=False),
    Column("options", JSON, nullable=False),
    Column("pace", JSON(none_as_null=True)),
    Column("host", String),
    Column("rated", Boolean, nullable=False),
    Column("public", Boolean, nullable=False),
    Column("practice", Boolean, nullable=False),
    Column("uploaded", Boolean, nullable=False),
    Column("status", String, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("ended_at", Double),
    # When a bot must move, a flag fall or the table expire.
    Column("due", Double, index=True),
    # When it was last opened, to within a day. Null for a table that is kept for good.
    Column("visited_at", Double),
    Column("shared_deal", String, index=True),
    Index(None, "status", "public", "created_at"),
    Index(None, "host", "status"),
)
unplayed = text("(status = 'aborted' OR uploaded)")
Index("ix_tables_unplayed", tables.c.visited_at, sqlite_where=unplayed, postgresql_where=unplayed)

# A deal that several tables play. It is secret for as long as it is sealed.
shared_deals = Table(
    "shared_deals",
    metadata,
    Column("id", String, primary_key=True),
    Column("shuffles", JSON, nullable=False),
    Column("sealed", Boolean, nullable=False),
    # By seat, what the expert scores against itself. Null until someone asks.
    Column("expert_scores", JSON(none_as_null=True)),
)

seats = Table(
    "seats",
    metadata,
    Column("table_id", ForeignKey("tables.id"), primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    # "human", "bot" or "open". An open seat with a player is kept for that player.
    Column("kind", String, nullable=False),
    Column("player_id", String),
    Column("level", String),
    Column("departure", String),
    Column("cause", String),
    Column("score", Integer),
    Column("won", Boolean),
    # A simpler bot moved in this bot's seat, or a bot in this person's while it was lent.
    Column("stand_in", Boolean, nullable=False, server_default=false()),
    # These two do not follow from the log: see `tablee.tables.live.call_offs`.
    Column("hand_shown", Boolean, nullable=False, server_default=false()),
    Column("forgiven", Boolean, nullable=False, server_default=false()),
    # A copy of the table's, so that one index gives a player's games in order.
    Column("ended_at", Double),
    Index(None, "player_id", "ended_at"),
)
