"""The system's secure generator, replaced by a seeded one wherever Tablée draws from it."""

import os
import random
import sys
from unittest.mock import patch

BOTS = "tablee.tables.live.scheduler"
"""Its draws are bots' seeds. All are 0, so that it does not matter which bot thinks first."""
PLAY = (
    BOTS,
    "tablee.core.shuffles",
    "tablee.coaching.puzzle_finder",
    "tablee.community.matchmaking.challenges",
    "tablee.community.matchmaking.quick_match",
    "tablee.community.people.names",
    "tablee.community.tournaments.entries",
)
"""The modules that a server process seeds. Ids and tokens stay random, so that nodes differ."""


def seeded_luck(seed, modules=("tablee.",)):
    """A context. Each module has a stream of its own, so one's draws never shift another's."""
    streams = {}

    def urandom(size):
        frame = sys._getframe(1)
        while (module := frame.f_globals.get("__name__", "")) in ("random", "secrets"):
            frame = frame.f_back
        if not module.startswith(modules):
            return os.urandom(size)
        if module == BOTS:
            return bytes(size)
        if module not in streams:
            streams[module] = random.Random(f"{seed}:{module}")
        return streams[module].randbytes(size)

    # `secrets` and `random.SystemRandom` both draw through this.
    return patch("random._urandom", urandom)
