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
from tablee.ai.bots.loading import brain_of
from tablee.ai.review.analysis import review
from tablee.core.game import AnyGame
from tests.support.games.blunders import game_with_a_blunder
from tests.support.games.chances import errors_in

VARIANTS = {
    "Lost Cities": tablee.load("lost-cities"),
    "Lost Cities, boxed, 3 rounds": tablee.load("lost-cities", rules="two-to-ten", rounds=3),
    "Schotten Totten": tablee.load("schotten-totten"),
    "Time Splicers, 2 players": tablee.load("time-splicers"),
    "Time Splicers, 4 players": tablee.load("time-splicers", players=4),
}
# Training deals come from the kernels' own generator, so none of these was seen in it.
FIRST_SEED = 3_000_000
POSITIONS_A_GAME = 6


def calibration(game: AnyGame, games: int, budget: float) -> dict[str, list[Tenth]]:
    """For the chance that `evaluate` gives the move made, and for the chart with all hands."""
    brain, rng = brain_of(game), np.random.default_rng(0)
    own: list[tuple[float, float]] = []
    pooled: list[tuple[float, float]] = []
    for seed in range(FIRST_SEED, FIRST_SEED + games):
        state, bot, seen = game.new(seed), tablee.bot(game, "strong", seed), []
        while state.winners is None:
            seen.append(state.copy())
            state.play(bot.choose(state.view(state.turn)))
        seats, moves = range(game.players), state.view(None).moves
        shares = [(seat in state.winners) / len(state.winners) for seat in seats]
        for ply in rng.integers(len(seen), size=POSITIONS_A_GAME):
            views, mover = [seen[ply].view(seat) for seat in seats], seen[ply].turn
            pooled += zip(brain.chances(views), shares, strict=True)
            values = tablee.evaluate(game, views[mover], budget)
            own += [(value.chance, shares[mover]) for value in values if value.move == moves[ply]]
    pairs = {"evaluate": own, "all hands": pooled}
    return {name: by_tenth(*np.array(cases).T) for name, cases in pairs.items()}


def blunders(game: AnyGame, games: int) -> str:
    played = (game_with_a_blunder(game, seed) for seed in count(FIRST_SEED))
    listed = first = 0
    seconds = []
    for state, ply in islice((pair for pair in played if pair[1] is not None), games):
        start = time.process_time()
        mistakes = errors_in(review(state.record()))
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
    parser.add_argument("--budget", type=float, default=0.05, help="for calibration")
    parser.add_argument("--blunders", type=int, default=20)
    parser.add_argument("--only", default="", help="the variants whose name holds this")
    arguments = parser.parse_args()
    for name, game in VARIANTS.items():
        if arguments.only not in name:
            continue
        brain_of(game).warm()
        print(name, flush=True)
        if arguments.games:
            for kind, rows in calibration(game, arguments.games, arguments.budget).items():
                gaps = " ".join(f"{100 * (won - given):+.1f}" for given, won, _cases in rows)
                print(f"  {kind}, won less said by tenth: {gaps}", flush=True)
        if arguments.blunders:
            print(f"  {blunders(game, arguments.blunders)}", flush=True)


if __name__ == "__main__":
    main()
