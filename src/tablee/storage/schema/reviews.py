"""Reviews of finished games: the queue that every node works from, and the results."""

from sqlalchemy import JSON, Column, Double, Index, String, Table, Text

from tablee.storage.schema.base import metadata

reviews = Table(
    "reviews",
    metadata,
    Column("table_id", String, primary_key=True),
    Column("status", String, nullable=False),
    Column("progress", Double, nullable=False),
    # In uptime: when it was queued or, once it runs, its node's last heartbeat.
    Column("touched_at", Double, nullable=False),
    Column("result", Text),
    # Until it is done, a hash that identifies who asked for it.
    Column("asker", String),
    # While it runs, the decisions that are already confirmed as slips.
    Column("slips", JSON(none_as_null=True)),
    Index(None, "status", "touched_at"),
)
