"""How strong are the Time Splicers bots, and how long are their games?

python -m benchmarks.time_splicers_bots [ladder] [crowds] [lengths]
"""

import argparse
import time

import tablee
from tablee.ai.research.arena import Match, standings
from tablee.ai.research.intervals import Estimate, estimate_mean, estimate_rate

GREEDY = "tablee.games.time_splicers.ai.greedy:GreedyPlayer"
PLAYERS = range(2, 7)


def percent(estimate: Estimate) -> str:
    return f"{estimate.mean:.1%} ({estimate.low:.1%} to {estimate.high:.1%})"


def duel(bots: list[str], games: int) -> None:
    match = Match(tablee.load("time-splicers", players=len(bots)), bots)
    first = standings(bots, match.play(games // len(bots), jobs=1))[0]
    rivals = f"{len(bots) - 1} × {bots[1].rpartition(':')[2]}"
    print(f"{bots[0]} against {rivals}, {games} games: {percent(first.win_rate)}", flush=True)


def ladder() -> None:
    duel(["medium", GREEDY], 600)
    duel(["easy", GREEDY], 200)
    duel(["easy", "random"], 100)


def crowds() -> None:
    for players in PLAYERS[1:]:
        duel(["expert", *["medium"] * (players - 1)], 120)


def lengths() -> None:
    # With 80 games and none that stalls, the interval ends below 5%. A crowd of experts is slow.
    for level, duels, others in (("easy", 300, 100), ("medium", 300, 100), ("expert", 100, 80)):
        for players in PLAYERS:
            length(level, players, duels if players == 2 else others)


def length(level: str, players: int, games: int) -> None:
    game = tablee.load("time-splicers", players=players)
    turns, stalled, seconds = [], [], [0.0]
    for seed in range(games):
        state, bot = game.new(seed), tablee.bot(game, level, seed)
        while state.winners is None:
            view, start = state.view(state.turn), time.process_time()
            move = bot.choose(view)
            seconds += [time.process_time() - start] if seed else []
            state.play(move)
        turns.append(state.view(None).turns_finished)
        stalled.append(max(state.scores()) < game.options["goal"])
    mean = estimate_mean(turns)
    print(
        f"{players} × {level}, {games} games: {mean.mean:.0f} ± {mean.high - mean.mean:.0f} turns, "
        f"{percent(estimate_rate(stalled, 1))} reach max_rounds; a move takes "
        f"{1000 * sum(seconds) / len(seconds):.1f} ms, at most {1000 * max(seconds):.0f} ms",
        flush=True,
    )


def main() -> None:
    parts = {part.__name__: part for part in (ladder, crowds, lengths)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of: {', '.join(parts)}")
    chosen = parser.parse_args().parts or list(parts)
    if unknown := set(chosen) - set(parts):
        parser.error(f"there is no part called {min(unknown)}")
    for name in chosen:
        parts[name]()


if __name__ == "__main__":
    main()
