"""How much of the luck a shared deal removes: python -m benchmarks.shared_deals [DEALS]

Two pairs of `medium` bots play the same deals of Lost Cities. The more their margins are
correlated, the more of a result the deal explains, and the less is left once it is taken out.
"""

import statistics
import sys

import tablee
from tablee.core.game import AnyGame


def margin(game: AnyGame, deal: int, pair: int) -> int:
    state = game.new(deal)
    bots = [tablee.bot(game, "medium", seed=4 * deal + 2 * pair + seat) for seat in range(2)]
    while state.winners is None:
        state.play(bots[state.turn].choose(state.view(state.turn)))
    first, second = state.scores()
    return first - second


def main(deals: int) -> None:
    for draws in "top", "own-end":
        game = tablee.load("lost-cities", draws=draws)
        margins = [[margin(game, deal, pair) for deal in range(deals)] for pair in range(2)]
        print(f"draws={draws}: correlation {statistics.correlation(*margins):.2f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 400)
