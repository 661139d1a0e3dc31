"""Is the evaluation true? Its referee is real results: playouts on other deals, and solvers.

python -m benchmarks.reviews MEASURE GAME [--count N] [--minutes M] [--jobs 2]

grades       reviews of `casual` games: are the mistakes real, as large as stated, and all found?
hints        reviews of games played by the hints: how many does a review call mistakes?
puzzles      the shipped ones: does the solution gain 3 points on every other move?
endgames     positions that are decided in every deal: how far off is the evaluation?
calibration  do the chances come true as often as they say?

Samples are kept in --folder, so a second run goes on from the first. Empty it when the bots change.
"""

import argparse
import json
import math
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import tablee
from benchmarks.calibration import by_tenth
from benchmarks.resumable import Sample, collect
from benchmarks.solvers import TooLarge, decided_chance
from tablee.ai.research.intervals import Z, estimate_rate
from tablee.ai.research.simulation import win_shares
from tablee.core.game import AnyGame, AnyState
from tablee.core.view import View

# Neither training, the evaluation nor the search for puzzles deals from these.
FIRST_SEED, REFEREE_SEED = 4_000_000, 7_000_000
GRAVE = ("mistake", "blunder")
REAL, LARGE, FAR_OFF = 0.03, 0.10, 0.10
POSITIONS_A_GAME = 6
MOST_CARDS_LEFT = {"lost-cities": 3, "schotten-totten": 1}


@dataclass(frozen=True)
class Referee:
    game: AnyGame
    level: str
    deals: int

    def wins(self, view: View, move: str, deals: int, batch: int) -> NDArray[np.float64]:
        """The mover's share of each playout's win. A batch has the same deals for every move."""
        bots, seed = [self.level] * self.game.players, REFEREE_SEED + 100 * len(view.moves) + batch
        scores = tablee.rollouts(self.game, view, bots, deals, seed, move=move).scores
        return win_shares(scores, view.turn)

    def loss(self, view: View, better: str, move: str) -> float:
        wins = partial(self.wins, view, deals=self.deals, batch=0)
        return float((wins(better) - wins(move)).mean())

    def far_better(self, view: View, move: str, rivals: Sequence[str]) -> str | None:
        """The rival that may gain 10 points on a move, picked on deals that `loss` doesn't use."""
        left = sorted(set(rivals) - {move})
        for batch, (part, least) in enumerate([(16, 0.03), (4, 0.06)], 1):
            if left:
                wins = partial(self.wins, view, deals=max(self.deals // part, 1), batch=batch)
                own = wins(move).mean()
                gains = {rival: wins(rival).mean() - own for rival in left}
                left = sorted((r for r in left if gains[r] >= least), key=lambda r: -gains[r])
        return left[0] if left else None


def played(game: AnyGame, level: str, number: int) -> list[AnyState]:
    """Each position of a game between bots, down to the last."""
    state, bot = game.new(FIRST_SEED + number), tablee.bot(game, level, number)
    states = [state.copy()]
    while state.winners is None:
        state.play(bot.choose(state.view(state.turn)))
        states.append(state.copy())
    return states


def take_grades(referee: Referee, share: float, number: int) -> Sample:
    """Every mistake is played out. Large losses are looked for in a `share` of all the moves."""
    game, rng = referee.game, random.Random(number)
    states = played(game, "casual", number)
    tablee.evaluate(game, states[0].view(states[0].turn), 0.01)  # Loading is not timed.
    start = time.process_time()
    decisions: list[Any] = tablee.review(states[-1].record())["decisions"]
    seconds, mistakes, large = time.process_time() - start, [], []
    grades = {each["ply"]: each["grade"] for each in decisions}
    for each in decisions:
        view, move, losses = states[each["ply"]].view(each["seat"]), each["move"], {}
        if each["grade"] in GRAVE:
            losses[each["best"]] = referee.loss(view, each["best"], move)
            mistakes.append((each["cost"], losses[each["best"]], each["ply"]))
        if rng.random() < share:
            rivals = [candidate["move"] for candidate in each["candidates"][:2]]
            rivals.append(str(tablee.bot(game, "strong", number).choose(view)))
            if better := referee.far_better(view, move, rivals):
                loss = losses.get(better) or referee.loss(view, better, move)
                if loss >= LARGE:
                    is_found = grades[each.get("counted_at", each["ply"])] in GRAVE
                    large.append((is_found, loss, each["cost"], each["ply"]))
    return {"seconds": seconds, "mistakes": mistakes, "large": large}


def report_grades(samples: list[Sample]) -> None:
    mistakes = [each for sample in samples for each in sample["mistakes"]]
    print("mistakes that lose 3 points:", rate([each[1] >= REAL for each in mistakes]))
    if len(mistakes) > 1:
        stated, real = np.array(mistakes).T[:2]
        ratio = real.sum() / stated.sum()
        half = Z * (real - ratio * stated).std(ddof=1) / stated.mean() / math.sqrt(len(real))
        print(f"their loss, played out over stated: {ratio:.2f} ± {half:.2f}")
    found = [each[0] for sample in samples for each in sample["large"]]
    print("losses of 10 points that are graded mistakes:", rate(found))
    seconds = [sample["seconds"] for sample in samples]
    print(f"a review: median {statistics.median(seconds):.1f} s, at most {max(seconds):.1f} s")


def take_hints(game: AnyGame, number: int) -> Sample:
    decisions = tablee.review(played(game, "expert", number)[-1].record())["decisions"]
    return {"grave": [each["grade"] in GRAVE for each in decisions]}


def report_hints(samples: list[Sample]) -> None:
    print("hints called mistakes:", rate([each for sample in samples for each in sample["grave"]]))


def shipped_puzzles(game: AnyGame) -> list[Any]:
    puzzles: list[Any] = json.loads((game.folder() / "puzzles.json").read_text())
    return puzzles


def take_puzzle(referee: Referee, number: int) -> Sample:
    """Moves that are plainly far behind drop out early. The others get all the referee's deals."""
    puzzle = shipped_puzzles(referee.game)[number]
    game = tablee.load(puzzle["game"], rules_version=puzzle["rules_version"], **puzzle["options"])
    state, solution = game.new(puzzle["seed"]), puzzle["values"][0]["move"]
    for move in puzzle["moves"]:
        state.play(move)
    view, judge = state.view(state.turn), Referee(game, referee.level, referee.deals)
    gaps = {move: np.zeros(0) for move in view.legal if move != solution}
    close = list(gaps)
    for batch, part in enumerate((16, 16, 8, 4, 2)):
        wins = partial(judge.wins, view, deals=max(judge.deals // part, 2), batch=batch)
        own = wins(solution)
        gaps |= {move: np.append(gaps[move], own - wins(move)) for move in close}
        errors = {move: gaps[move].std(ddof=1) / math.sqrt(len(gaps[move])) for move in close}
        close = [move for move in close if gaps[move].mean() - 2.5 * errors[move] < REAL]
        if not close or any(gaps[move].mean() + 3 * errors[move] < REAL for move in close):
            break
    rival = min(gaps, key=lambda move: gaps[move].mean())
    return {"gain": gaps[rival].mean(), "rival": rival}


def report_puzzles(samples: list[Sample]) -> None:
    print("puzzles that gain 3 points on every move:", rate([s["gain"] >= REAL for s in samples]))


def take_endgames(game: AnyGame, number: int) -> Sample:
    decided, too_large = [], 0
    views = [state.view(state.turn) for state in played(game, "strong", number)[:-1]]
    for left, view in {view.deck_size: view for view in views}.items():
        if 0 < left <= MOST_CARDS_LEFT[game.name]:
            try:
                if (chance := decided_chance(game, view)) is not None:
                    decided.append((left, chance, tablee.evaluate(game, view)[0].chance))
            except TooLarge:
                too_large += 1
    return {"decided": decided, "too_large": too_large}


def report_endgames(samples: list[Sample]) -> None:
    decided = [each for sample in samples for each in sample["decided"]]
    for cards in sorted({each[0] for each in decided}):
        off = [abs(said - true) > FAR_OFF for left, true, said in decided if left == cards]
        print(f"decided with {cards} left, and over 10 points off:", rate(off))
    print("too large for the solver:", sum(sample["too_large"] for sample in samples))


def take_calibration(referee: Referee, budget: float, number: int) -> Sample:
    """Playouts are more precise than the game's one result, but ignore what the play gave away."""
    states = played(referee.game, "strong", number)
    moves, winners = states[-1].view(None).moves, states[-1].winners or []
    cases: Sample = {"results": [], "playouts": []}
    for ply in random.Random(number).sample(range(len(moves)), min(POSITIONS_A_GAME, len(moves))):
        view = states[ply].view(states[ply].turn)
        values = tablee.evaluate(referee.game, view, budget)
        said = next(value.chance for value in values if value.move == moves[ply])
        won = referee.wins(view, moves[ply], max(referee.deals // 50, 1), 100_000 * number)
        cases["results"].append((said, (view.turn in winners) / len(winners)))
        cases["playouts"].append((said, won.mean()))
    return cases


def report_calibration(samples: list[Sample]) -> None:
    for kind in ("results", "playouts"):
        said, won = np.array([case for sample in samples for case in sample[kind]]).T
        tenths = by_tenth(said, won)
        print(f"by {kind}, the widest tenth: {max(abs(t.won - t.said) for t in tenths):.1%}")
        for tenth in tenths:
            inside = np.minimum(said * 10, 9).astype(int) == min(int(tenth.said * 10), 9)
            half = Z * (won - said)[inside].std() / math.sqrt(tenth.cases)
            print(f"  said {tenth.said:.1%}, won {tenth.won:.1%} ± {half:.1%} of {tenth.cases}")


def rate(cases: Sequence[bool]) -> str:
    if not cases:
        return "no cases"
    found = estimate_rate([float(case) for case in cases], 1)
    return f"{found.mean:.1%} ({found.low:.1%}–{found.high:.1%}), {sum(cases)} of {len(cases)}"


REPORTS = {
    "grades": report_grades,
    "hints": report_hints,
    "puzzles": report_puzzles,
    "endgames": report_endgames,
    "calibration": report_calibration,
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("measure", choices=REPORTS)
    parser.add_argument("game", choices=tablee.game_names())
    parser.add_argument("--count", type=int, default=1000, help="games, or puzzles")
    parser.add_argument("--minutes", type=float, default=10, help="begin no sample after that")
    parser.add_argument("--jobs", type=int, default=1, help="processes")
    parser.add_argument("--folder", type=Path, default=Path(tempfile.gettempdir(), "reviews"))
    parser.add_argument("--referee", choices=("strong", "expert"), default="strong")
    parser.add_argument("--deals", type=int, default=1500, help="the referee's, for one move")
    parser.add_argument("--share", type=float, default=1, help="of moves searched for large losses")
    parser.add_argument("--budget", type=float, default=1, help="for calibration")
    given = parser.parse_args()
    game = tablee.load(given.game)
    if given.measure == "endgames" and game.name not in MOST_CARDS_LEFT:
        parser.error(f"There are solvers only for {' and '.join(MOST_CARDS_LEFT)}.")
    referee, count = Referee(game, given.referee, given.deals), given.count
    if given.measure == "puzzles":
        count = min(count, len(shipped_puzzles(game)))
    takers: dict[str, Callable[[int], Sample]] = {
        "grades": partial(take_grades, referee, given.share),
        "hints": partial(take_hints, game),
        "puzzles": partial(take_puzzle, referee),
        "endgames": partial(take_endgames, game),
        "calibration": partial(take_calibration, referee, given.budget),
    }
    name = f"{given.measure}-{game.name}-{given.referee}-{given.deals}-{given.budget:g}.jsonl"
    samples = collect(takers[given.measure], given.folder / name, count, given.minutes, given.jobs)
    print(f"{game.title}, {len(samples)} samples")
    if samples:
        REPORTS[given.measure](samples)


if __name__ == "__main__":
    main()
