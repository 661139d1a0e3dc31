"""Every SQL table. A change here needs a new revision in `storage/migrations/versions`."""

from tablee.storage.schema import (
    coaching,
    community,
    matchmaking,
    nodes,
    reviews,
    tables,
    tournaments,
)
from tablee.storage.schema.base import metadata

__all__ = [
    "coaching",
    "community",
    "matchmaking",
    "metadata",
    "nodes",
    "reviews",
    "tables",
    "tournaments",
]
