"""Are reasons right? Each is checked on fresh playouts, which it never saw.

python -m benchmarks.reasons GAME [--count 500] [--minutes M] [--jobs 2] [--show 30]

A mistake is a move of a bot from `beginner` to `medium` that the evaluation and then playouts both
find to lose 6 points of chance, as in a review. Time Splicers has two to four players.
"""

import argparse
import math
import tempfile
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from statistics import fmean, median
from time import process_time
from typing import Any

import tablee
from benchmarks.resumable import Sample, collect
from tablee.ai.review import reasons
from tablee.ai.review.comparison import STATED_ERRORS
from tablee.ai.review.confirmation import Gap, play_batch
from tablee.ai.review.judging import MISTAKE, ROUGHEST

LEVELS = "beginner", "easy", "casual", "medium"
REFEREE_FIRST, REFEREE_DEALS = 5_000_000, 1000
FIRST_SEED = 7_000_000


def mistakes(name: str, seed: int) -> Iterator[tuple[Any, Any, str, str]]:
    """Those of one game, in a random order: the game, the view, the best move and the one made."""
    players = {"players": (2, 2, 3, 4)[seed // 4 % 4]} if name == "time-splicers" else {}
    game = tablee.load(name, **players)
    state, player, made = game.new(seed), tablee.bot(game, LEVELS[seed % 4], seed), []
    while state.winners is None:
        view = state.view(state.turn)
        state.play(move := str(player.choose(view)))
        made.append((view, move))
    for view, move in Random(seed).sample(made, len(made)):
        for budget, least in (0.02, MISTAKE / 1.5), (0.5, MISTAKE):
            best, *_others = values = tablee.evaluate(game, view, budget, [move])
            if best.chance - next(each.chance for each in values if each.move == move) < least:
                break
        else:
            gap = Gap()
            while gap.error > ROUGHEST:
                play_batch(game.brain(), view, best.move, {move: gap})
            if gap.least > 0 and gap.mean >= MISTAKE:
                yield game, view, best.move, move


def take_reason(name: str, number: int) -> Sample:
    seeds = (FIRST_SEED + number + 100_000 * tries for tries in count())
    game, view, best, made = next(each for seed in seeds for each in mistakes(name, seed))
    started = process_time()
    evidence = reasons.measure(game, view, best, made)
    found = reasons.explain(game, view, best, made, evidence)
    sample: Sample = {"seconds": process_time() - started, "has_fact": bool(found and found.fact)}
    sample |= {"position": game.format_position(view), "best": best, "made": made}
    sample |= {"text": found and str(found.text)}
    if evidence:
        comparison, named = game.comparison(view, best, made), evidence[0]
        measures = game.brain().measure_parts(view, [best, made], REFEREE_FIRST, REFEREE_DEALS)[0]
        top, *_others = ranked = reasons.ranked(comparison, measures)
        again = next(each for each in ranked if each.part == named.part)
        losses = [reasons.loss_in(comparison, each) for each in (top, again)]
        errors = [each.error * abs(comparison.parts[each.part].worth) for each in (top, again)]
        sample["is_largest"] = losses[0] - losses[1] <= 2 * math.hypot(*errors)
        sample["errors_off"] = abs(named.change - again.change) / named.error
        sample["joint_errors_off"] = abs(named.change - again.change) / math.hypot(
            named.error, again.error
        )
    return sample


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("game", choices=tablee.game_names())
    parser.add_argument("--count", type=int, default=500, help="mistakes")
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--show", type=int, default=0, help="print so many reasons, to be read")
    given = parser.parse_args()
    path = Path(tempfile.gettempdir(), "tablee-reasons", f"{given.game}.jsonl")
    samples = collect(
        partial(take_reason, given.game), path, given.count, given.minutes, given.jobs
    )
    for each in sorted(samples, key=lambda each: each["number"])[: given.show]:
        print("{position}\n  {best} beats {made}: {text}".format_map(each))
    measured = [each for each in samples if "is_largest" in each]
    print(f"{len(samples)} mistakes, {len(measured)} with a figure, kept in {path}")
    print(f"no reason: {fmean(not each['has_fact'] for each in samples):.1%}")
    print(
        f"largest part, or within two errors of it: {fmean(e['is_largest'] for e in measured):.1%}"
    )
    for key, label in ("errors_off", "its own"), ("joint_errors_off", "its and the referee's"):
        within = fmean(each[key] <= STATED_ERRORS for each in measured)
        print(f"figure within {label} error: {within:.1%}")
    print(f"median seconds for a reason: {median(each['seconds'] for each in samples):.2f}")


if __name__ == "__main__":
    main()
