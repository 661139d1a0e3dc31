"""Standard output, which may be a file in a narrow encoding, or on a full disk."""

import io
import os
import sys


def allow_any_character() -> None:
    """Escape what the encoding lacks, as standard error does. Whoever reads it chose that one."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def can_print(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        return False
    return True


def flush() -> None:
    """Fail now if the output cannot be written, and not again when Python exits."""
    if sys.stdout is None:
        return
    try:
        sys.stdout.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            sys.exit(1)
        raise
