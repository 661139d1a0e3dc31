"""`tablee` with the daily expert of `deals.py`, on a date that a test moves on.

It starts at noon UTC. Each file named `day-*` in its data folder puts it a day later.
"""

import os
import time
from pathlib import Path
from unittest.mock import patch

NOON = 1_800_014_400


def go_on_a_day(server):
    folder = server.settings["data"]
    (folder / f"day-{days_gone(folder)}").touch()


def days_gone(folder):
    return len(list(Path(folder).glob("day-*")))


if __name__ == "__main__":
    from tablee.cli.main import main
    from tests.support.luck import seeded_luck
    from tests.support.servers.deals import quick_expert

    started = time.monotonic()

    def now(_clock):
        return NOON + time.monotonic() - started + 86_400 * days_gone(os.environ["TABLEE_DATA"])

    with (
        patch("tablee.runtime.clock.Clock.now", now),
        patch("tablee.community.deals.daily.CLOSING_CHECKS", 0.2),
        seeded_luck(0),
        quick_expert(),
    ):
        main()
