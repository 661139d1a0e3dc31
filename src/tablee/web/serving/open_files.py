"""Raising the limit on open files. Each socket is one, and macOS starts with only 256."""

import sys
from contextlib import suppress

# macOS calls its hard limit unlimited, yet refuses a soft one above a ceiling that it doesn't tell.
LIKELY_CEILINGS = (1_048_576, 245_760, 122_880, 61_440, 24_576, 10_240, 4_096, 1_024)


def allow_many_sockets() -> None:
    """Raise the limit of open files as far as the system lets us."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        limits = list(LIKELY_CEILINGS)
        if hard != resource.RLIM_INFINITY:
            limits = [hard, *(limit for limit in limits if limit < hard)]
        for limit in limits:
            if soft == resource.RLIM_INFINITY or limit <= soft:
                return
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
                return
