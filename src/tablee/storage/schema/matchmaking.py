"""Quick match. Times are seconds of uptime, which is the same on every node."""

from sqlalchemy import Column, Double, Index, String, Table, Text

from tablee.storage.schema.base import metadata

# A player has a search for each tab, and a search has a row for each pool that it waits in.
seeks = Table(
    "seeks",
    metadata,
    Column("player_id", String(32), primary_key=True),
    Column("search", String(64), primary_key=True),
    Column("pool", Text, primary_key=True),
    Column("game", Text, nullable=False),
    Column("rating", Double, nullable=False),
    Column("since", Double, nullable=False),
    Column("seen_at", Double, nullable=False, index=True),
    Column("state", String(8), nullable=False),  # seeking, found or told
    Column("table_id", String(32)),
    Index("ix_seeks_pool", "pool", "seen_at"),
)
