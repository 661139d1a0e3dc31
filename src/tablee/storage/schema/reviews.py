"""Reviews of finished games: the queue that every node works from, and the results."""

from sqlalchemy import Column, Double, Index, String, Table, Text

from tablee.storage.schema.base import metadata

reviews = Table(
    "reviews",
    metadata,
    Column("table_id", String, primary_key=True),
    Column("status", String, nullable=False),
    Column("progress", Double, nullable=False),
    # In uptime: when it was queued; then, while it runs, when its node last gave a sign of life.
    Column("touched_at", Double, nullable=False),
    Column("result", Text),
    # Until it is done, a digest that stands for whoever asked for it.
    Column("asker", String),
    Index(None, "status", "touched_at"),
)
