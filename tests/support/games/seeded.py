"""`tablee` without luck, so that a test meets the same game each time it runs.

Every table gets the deals of `game.new(SEED)`, and a bot's move depends on its view alone.
Games against `strong` count against that level, even on a server with no workers.
"""

from unittest.mock import patch

from tests.support.luck import PLAY, seeded_luck

SEED = 0

if __name__ == "__main__":
    from tablee.cli.main import main
    from tablee.core.shuffles import Shuffler
    from tests.support.servers.punctual import punctual

    def shuffler(seed, fixed):
        return Shuffler(SEED if seed is None else seed, fixed)

    with patch("tablee.core.game.Shuffler", shuffler), seeded_luck(SEED, PLAY), punctual("strong"):
        main()
