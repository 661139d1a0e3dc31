"""The errors that storage raises."""

from tablee.core.errors import TableeError
from tablee.core.text import Text


class StorageUnavailable(Exception):
    """The database failed. If this was a write, it may or may not have been committed."""

    logged = True
    """Whether to log failures. Off where one ends the process, which prints the cause anyway."""


class UnusableDatabase(TableeError):
    """A database that cannot be opened, in words for the operator."""


def unusable(message: str, **values: object) -> UnusableDatabase:
    return UnusableDatabase(Text(message, values))
