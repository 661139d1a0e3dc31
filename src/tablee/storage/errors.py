from tablee.core.errors import TableeError
from tablee.core.text import Text


class StorageUnavailable(Exception):
    """The database failed. If this was a write, it may or may not have been committed."""

    logged = True
    """Off while a failure would end the process, whose last line then gives the cause."""


class UnusableDatabase(TableeError):
    """A database that cannot be opened, in words for the operator."""


def unusable(message: str, **values: object) -> UnusableDatabase:
    return UnusableDatabase(Text(message, values))
