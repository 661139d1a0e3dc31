"""Puts an error on one line, with advice if it looks like a full disk."""

import errno

from tablee.storage.errors import StorageUnavailable

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
POSTGRES_DISK_FULL = "53100"


def one_line(error: Exception) -> str:
    if isinstance(error, StorageUnavailable):
        line = f"The database failed: {error}."
    elif isinstance(error, OSError) and error.strerror:
        line = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    else:
        line = str(error)
    line = " ".join(part.strip() for part in line.splitlines())
    advice = _advice(error)
    return f"{line.rstrip('.')}. {advice}" if advice else line


def _advice(error: BaseException | None) -> str | None:
    while error is not None:
        sqlite_error = getattr(error, "sqlite_errorname", "")
        if (
            getattr(error, "errno", None) in NO_ROOM
            or getattr(error, "sqlstate", None) == POSTGRES_DISK_FULL
            or sqlite_error == "SQLITE_FULL"
        ):
            return "Make room on the disk, then try again."
        # Neither SQLite nor `tempfile` says why it could not make or grow a file.
        if sqlite_error.startswith(("SQLITE_IOERR", "SQLITE_CANTOPEN")) or (
            isinstance(error, FileNotFoundError) and "No usable temporary" in str(error)
        ):
            return "Check that the disk has room and can be written to, then try again."
        error = error.__cause__
    return None
