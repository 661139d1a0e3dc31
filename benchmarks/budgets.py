"""Does a larger budget play better? A match would need days to tell so small a gap from luck.

python -m benchmarks.budgets GAME [--budget 10] [--minutes M] [--jobs 2]

Two experts play. At each move of one of them, the larger budget is asked too. Where it differs,
`strong` bots play both moves out, with the hands as they really are and the deck shuffled afresh.
A game's gain is the sum of those gaps: about what the larger budget would add to a share of wins.
"""

import argparse
import math
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

import tablee
from benchmarks.resumable import Sample, collect
from benchmarks.reviews import REFEREE_SEED, played
from tablee.ai.compiled.decisions import pool_views_of
from tablee.ai.compiled.playouts import StartingPoint, play_out
from tablee.ai.research.intervals import Z
from tablee.ai.research.simulation import win_shares
from tablee.core.game import AnyState

DEALS = 200


def chance_with_real_hands(state: AnyState, move: str, seed: int) -> float:
    """Hands dealt at random would flatter a search that also deals them so."""
    game, kit = state.game, state.game.brain().kit
    views = np.array([kit.encode(game, state.view(seat)) for seat in range(game.players)])
    pooled, scores = np.zeros_like(views[0]), np.zeros((DEALS, game.players), np.int32)
    kit.from_python(pool_views_of(kit))(views, pooled)
    start = StartingPoint(pooled, kit.codec.move_code(move))
    play_out(kit, start, ["strong"] * game.players, seed, 0, scores)
    return float(win_shares(scores, state.turn).mean())


def take_gains(name: str, budget: float, number: int) -> Sample:
    game, gains = tablee.load(name), []
    states, thinker = played(game, "expert", number), tablee.bot(game, "expert", budget=budget)
    for state, made in zip(states[:-1], states[-1].view(None).moves, strict=True):
        if state.turn != number % game.players:
            continue
        if (move := str(thinker.choose(state.view(state.turn)))) != made:
            seed = REFEREE_SEED + 1000 * number + state.ply
            deeper, usual = (chance_with_real_hands(state, each, seed) for each in (move, made))
            gains.append(deeper - usual)
    return {"gains": gains}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("game", choices=tablee.game_names())
    parser.add_argument("--budget", type=float, default=10)
    parser.add_argument("--count", type=int, default=1000, help="games")
    parser.add_argument("--minutes", type=float, default=10, help="begin no game after that")
    parser.add_argument("--jobs", type=int, default=1, help="processes")
    parser.add_argument("--folder", type=Path, default=Path(tempfile.gettempdir(), "reviews"))
    given = parser.parse_args()
    path = given.folder / f"budgets-{given.game}-{given.budget:g}.jsonl"
    take = partial(take_gains, given.game, given.budget)
    games = [each["gains"] for each in collect(take, path, given.count, given.minutes, given.jobs)]
    print(f"{len(games)} games, {sum(map(len, games))} moves that differ")
    if len(games) > 1:
        gains = 100 * np.array([*map(sum, games)])
        half = Z * gains.std(ddof=1) / math.sqrt(len(gains))
        print(f"the larger budget gains {gains.mean():.1f} ± {half:.1f} points of chance a game")


if __name__ == "__main__":
    main()
