"""Find the puzzles that a game brings to a fresh site, and write them in its folder.

It goes on from the last confirmed puzzle in the file. After the bots change, pass --afresh.
"""

import argparse
import multiprocessing
import time
from functools import partial

import msgspec

from tablee.ai.review import puzzles
from tablee.core.registry import game_class

MOST_GAMES = 100_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--count", type=int, default=100, help="stop when the file has this many")
    parser.add_argument("--minutes", type=float, default=60, help="or after this long")
    parser.add_argument("--jobs", type=int, default=1, help="processes")
    parser.add_argument("--afresh", action="store_true", help="drop the puzzles in the file")
    given = parser.parse_args()
    kind, deadline = game_class(given.game), time.monotonic() + 60 * given.minutes
    found = [each for each in puzzles.shipped(kind) if each.confirmed and not given.afresh]
    first = max((each.seed + 1 for each in found), default=0)
    seeds = range(first, first + MOST_GAMES)
    with multiprocessing.Pool(given.jobs) as pool:
        results = pool.imap(partial(puzzles.find, kind), seeds)
        while len(found) < given.count and time.monotonic() < deadline:
            if puzzle := next(results):
                found.append(puzzle)
                lines = b",\n".join(map(msgspec.json.encode, found))
                (kind.folder() / puzzles.SHIPPED).write_bytes(b"[\n" + lines + b"\n]\n")
                print(f"{len(found)} puzzles in {puzzle.seed + 1} games", flush=True)


if __name__ == "__main__":
    main()
