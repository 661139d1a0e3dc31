"""Is a review honest? Calibration of its chances, blunders found, and time taken.

python -m benchmarks.reviews
"""

import argparse
import statistics
import time
from itertools import count, islice

import numpy as np

import tablee
from benchmarks.calibration import Tenth, by_tenth
from tablee.ai.analysis import review
from tablee.ai.bots import brain_of
from tablee.core.game import AnyGame
from tests.support.blunders import game_with_a_blunder

VARIANTS = {
    "Lost Cities": tablee.load("lost-cities"),
    "Lost Cities, boxed, 3 rounds": tablee.load("lost-cities", rules="two-to-ten", rounds=3),
    "Time Splicers, 2 players": tablee.load("time-splicers"),
    "Time Splicers, 4 players": tablee.load("time-splicers", players=4),
}
# Training deals come from the kernels' own generator, so none of these was seen in it.
FIRST_SEED = 2_000_000
POSITIONS_A_GAME = 12


def calibration(game: AnyGame, games: int) -> list[Tenth]:
    brain, rng = brain_of(game), np.random.default_rng(0)
    given: list[float] = []
    won: list[float] = []
    for seed in range(FIRST_SEED, FIRST_SEED + games):
        state, bot, seen = game.new(seed), tablee.bot(game, "medium", seed), []
        while state.winners is None:
            seen.append(state.copy())
            state.play(bot.choose(state.view(state.turn)))
        seats = range(game.players)
        for index in rng.integers(len(seen), size=POSITIONS_A_GAME):
            given += brain.chances([seen[index].view(seat) for seat in seats])
            won += [(seat in state.winners) / len(state.winners) for seat in seats]
    return by_tenth(given, won)


def blunders(game: AnyGame, games: int) -> str:
    played = (game_with_a_blunder(game, seed) for seed in count(FIRST_SEED))
    listed = first = 0
    seconds = []
    for state, ply in islice((pair for pair in played if pair[1] is not None), games):
        start = time.process_time()
        mistakes = review(state.record())["mistakes"]
        seconds.append(time.process_time() - start)
        ranked = [mistake["ply"] for mistake in sorted(mistakes, key=lambda one: -one["cost"])]
        listed += ply in ranked
        first += ranked[:1] == [ply]
    return (
        f"{listed} of {games} blunders listed, {first} as the costliest move; "
        f"a review takes {statistics.fmean(seconds):.1f} s, at most {max(seconds):.1f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1500, help="for calibration")
    parser.add_argument("--blunders", type=int, default=20)
    parser.add_argument("--only", default="", help="the variants whose name holds this")
    arguments = parser.parse_args()
    for name, game in VARIANTS.items():
        if arguments.only not in name:
            continue
        brain_of(game).warm()
        print(name, flush=True)
        if arguments.games:
            rows = calibration(game, arguments.games)
            for given, won, cases in rows:
                print(f"  said {given:6.1%}, won {won:6.1%} of {cases}")
            print(
                f"  worst gap: {100 * max(abs(given - won) for given, won, _ in rows):.1f} points"
            )
        if arguments.blunders:
            print(f"  {blunders(game, arguments.blunders)}", flush=True)


if __name__ == "__main__":
    main()
