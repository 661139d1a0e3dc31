"""`tablee`, on a machine whose date can be set: SIGUSR1 reads an offset from beside its data."""

import os
import signal
import time
from pathlib import Path

from tests.support.luck import PLAY, seeded_luck

OFFSET_FILE = "clock-offset"

if __name__ == "__main__":
    true_time, offset = time.time, 0.0

    def read_offset(*_signal):
        global offset
        file = Path(os.environ["TABLEE_DATA"]).with_name(OFFSET_FILE)
        offset = float(file.read_text()) if file.exists() else 0.0

    read_offset()
    signal.signal(signal.SIGUSR1, read_offset)
    time.time = lambda: true_time() + offset

    from tablee.cli.main import main

    with seeded_luck(0, PLAY):
        main()
