"""Every SQL table. A change here needs a new revision in `storage/migrations/versions`."""

from tablee.storage.schema import (  # noqa: F401 (importing a module declares its tables)
    coaching,
    community,
    deals,
    matchmaking,
    nodes,
    reviews,
    tables,
    tournaments,
)
from tablee.storage.schema.base import metadata

__all__ = ["metadata"]
