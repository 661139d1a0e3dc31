"""Fit the weights of Schotten Totten's beliefs by logistic regression, and print them.

Half of the players are `strong`, and half are the expert with no search, so that the beliefs do not
rest on one way of playing. Copy the rows into `games/schotten_totten/ai/beliefs.py`.
"""

import argparse
import math
from collections.abc import Iterator

import numpy as np

import tablee
from tablee.ai.compiled.afterstates import Floats
from tablee.games.schotten_totten.ai import beliefs, codec
from tablee.games.schotten_totten.game import SchottenTotten

FIRST_SEED, NO_SEARCH = 20_000_000, 1e-4
NEWTON_STEPS, RIDGE = 4, 10


def unseen_cards(game: SchottenTotten, number: int) -> Iterator[tuple[Floats, float, bool]]:
    """At every third move, each card's clues, its log-odds without them, and whether it is held."""
    count_clues = game.brain().kit.from_python(beliefs.count_clues, "beliefs")
    state = game.new(FIRST_SEED + number)
    bots = tablee.bot(game, "strong", number), tablee.bot(game, "expert", budget=NO_SEARCH)
    while state.winners is None and (view := state.view(state.turn)).deck_size > 1:
        if (state.ply + number) % 3 == 0:
            seen, hand = codec.encode(game, view), state.view(1 - state.turn).hand
            for card in view.unseen():
                count_clues(seen, codec.CODES[card], clues := np.zeros(len(beliefs.WEIGHTS)))
                yield clues, math.log(len(hand) / view.deck_size), card in hand
        state.play(bots[(number + state.turn) % 2].choose(view))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1600)
    game = SchottenTotten()
    cards = [each for n in range(parser.parse_args().games) for each in unseen_cards(game, n)]
    clues, offsets, is_held = map(np.array, zip(*cards, strict=True))
    weights = np.zeros(len(beliefs.WEIGHTS))
    for _step in range(NEWTON_STEPS):
        said = 1 / (1 + np.exp(-clues @ weights - offsets))
        curvature = (clues.T * said * (1 - said)) @ clues + RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curvature, clues.T @ (is_held - said) - RIDGE * weights)
    by_age, by_number = np.split(weights.round(2), [beliefs.NUMBERS])
    for row in *by_age.reshape(-1, beliefs.AGES), by_number:
        print(f"{row.tolist()},")


if __name__ == "__main__":
    main()
