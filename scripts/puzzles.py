"""Find the puzzles that a game brings to a fresh site, and write them in its folder."""

import argparse
from itertools import islice

import msgspec

import tablee
from tablee.ai.review import puzzles


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--count", type=int, default=20)
    arguments = parser.parse_args()
    game = tablee.load(arguments.game)
    found = islice(puzzles.search(game, range(10**9)), arguments.count)
    lines = b",\n".join(map(msgspec.json.encode, found))
    (game.folder() / puzzles.SHIPPED).write_bytes(b"[\n" + lines + b"\n]\n")


if __name__ == "__main__":
    main()
