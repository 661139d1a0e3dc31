"""Find the example and the exercises that a game's lessons lack, and add them to `lessons.json`.

A position is kept if playouts show that the tempting move is a mistake of the lesson's kind, and
put every other move clearly on one side of right and wrong.
"""

import argparse
import json
import time
from collections.abc import Iterator
from itertools import count

import msgspec

import tablee
from tablee.ai.bots.brain import MoveValue
from tablee.ai.bots.loading import brain_of
from tablee.ai.review.confirmation import SURE, Gap, play_batch, with_gaps
from tablee.ai.review.grades import makes_up_for
from tablee.ai.review.judging import INACCURACY, MISTAKE
from tablee.ai.review.lessons import EXERCISES, SHIPPED, Case
from tablee.ai.review.reasons import explain, measure
from tablee.core.game import AnyGame
from tablee.core.view import View

LEAST_LOSS, HOPELESS = 0.08, 0.25
"""The tempting move loses the first at least. A move that looks to lose the second is wrong."""
OPEN_GAME = 0.25, 0.9
"""The best move's chance. Outside this, a learner would not see what is at stake."""
MOST_RIGHT, FEWEST_MOVES, MOST_DEALS, PRECISION = 0.25, 6, 2400, 0.02


def temptations(game: AnyGame, seed: int) -> Iterator[tuple[View, str, str]]:
    """From one game: a position, its best move, and a bot's own move or else the best bad one."""
    state = game.new(seed)
    player = tablee.bot(game, ("casual", "medium", "easy")[seed % 3], seed)
    while state.winners is None:
        view = state.view(state.turn)
        state.play(move := str(player.choose(view)))
        best, *others = tablee.evaluate(game, view, 0.02)
        losses = {each.move: best.chance - each.chance for each in others}
        bad = [move for move, loss in losses.items() if loss >= LEAST_LOSS]
        # Playouts would take long to settle a move that looks neither right nor wrong.
        is_clear = not any(INACCURACY / 2 < loss < MISTAKE for loss in losses.values())
        is_open = OPEN_GAME[0] < best.chance < OPEN_GAME[1] and len(view.legal) >= FEWEST_MOVES
        if is_clear and is_open and len(bad) >= (1 - MOST_RIGHT) * len(others):
            yield view, best.move, move if move in bad else bad[0]


def direct_kind(game: AnyGame, view: View, best: str, made: str, budget: float) -> str | None:
    """The kind of a mistake whose cause bears on the very part that it costs."""
    evidence = measure(game, view, best, made, budget)
    if not evidence or not any(game.comparison(view, best, made).causes(evidence[0])):
        return None
    return explain(game, view, best, made, evidence).kind


def sound_values(game: AnyGame, view: View, made: str) -> list[MoveValue] | None:
    """The right moves and the tempting one. A wrong move surely loses an inaccuracy or more."""
    best, *others = values = tablee.evaluate(game, view, moves=[made])
    near = [each.move for each in others if best.chance - each.chance < HOPELESS]
    gaps = {move: Gap() for move in [made, *near]}
    for group in [made], [move for move in near if move != made]:
        doubtful = {move: gaps[move] for move in group}
        while doubtful:
            play_batch(brain_of(game), view, best.move, doubtful)
            doubtful = {m: gap for m, gap in doubtful.items() if is_doubtful(gap, m == made)}
            if any(gap.deals >= MOST_DEALS for gap in doubtful.values()):
                return None
        if gaps[made].least < MISTAKE or any(gap.mean < -INACCURACY for gap in gaps.values()):
            return None
    best, *others = with_gaps(values, gaps)
    tempting = next(each for each in others if each.move == made)
    right = [each for each in others if each.move in gaps and gaps[each.move].least < INACCURACY]
    is_fair = all(makes_up_for(tempting, best, each) for each in right)
    return [best, *right, tempting] if is_fair and len(right) < MOST_RIGHT * len(values) else None


def is_doubtful(gap: Gap, is_tempting: bool) -> bool:
    if is_tempting:  # Its figure is shown, so it is measured well even when it is plainly large.
        return gap.mean + gap.error > LEAST_LOSS and (gap.error > PRECISION or gap.least < MISTAKE)
    return gap.least < INACCURACY and gap.mean + SURE * gap.error > MISTAKE


def case_in(game: AnyGame, seed: int, wanted: set[str]) -> tuple[str, Case] | None:
    """At most one from a game, so that no two are alike."""
    for view, best, made in temptations(game, seed):
        if direct_kind(game, view, best, made, 0.1) not in wanted:
            continue
        if values := sound_values(game, view, made):
            best = values[0].move
            if (kind := direct_kind(game, view, best, made, 1.0)) in wanted:
                evidence = list(measure(game, view, best, made))
                return kind, Case(game.format_position(view), made, values, evidence)
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=tablee.game_names())
    parser.add_argument("--minutes", type=float, default=20)
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    arguments = parser.parse_args()
    game, deadline = tablee.load(arguments.game), time.time() + 60 * arguments.minutes
    path = game.folder() / SHIPPED
    known = json.loads(path.read_text()) if path.exists() else {}
    cases = {lesson.name: known.get(lesson.name, []) for lesson in game.lessons}
    for seed in count(arguments.seed):
        lacking = {
            kind: lesson.name
            for lesson in game.lessons
            for kind in lesson.kinds[: 1 + bool(cases[lesson.name])]
            if len(cases[lesson.name]) <= EXERCISES
        }
        if not lacking or time.time() > deadline:
            print(f"After seed {seed}, lacking: {sorted({*lacking.values()})}")
            return
        if found := case_in(game, seed, {*lacking}):
            cases[lacking[found[0]]].append(msgspec.to_builtins(found[1]))
            lines = (
                f'"{name}": [\n' + ",\n".join(map(json.dumps, own)) + "\n]"
                for name, own in cases.items()
            )
            path.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
