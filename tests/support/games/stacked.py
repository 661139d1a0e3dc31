"""`tablee` with the deals that a test chooses, which it writes to the file `TABLEE_DEALS`.

The file holds a list of games' shuffles. A new table gets the first, and a table that is replayed
gets the one that begins as it did.
"""

import json
import os
from pathlib import Path
from unittest.mock import patch

if __name__ == "__main__":
    from tablee.cli.main import main
    from tablee.core.shuffles import Shuffler

    path = Path(os.environ.pop("TABLEE_DEALS"))

    def shuffler(_seed, fixed):
        fixed = [list(order) for order in fixed]
        games = json.loads(path.read_text())
        return Shuffler(0, next((game for game in games if game[: len(fixed)] == fixed), fixed))

    with patch("tablee.core.game.Shuffler", shuffler):
        main()
