"""`tablee analyse`: the review of a game, or the moves of a position, in the terminal."""

import json
import os
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from tablee.ai.review.analysis import review
from tablee.ai.review.grades import percent_in_words
from tablee.cli.inputs import AsJson, read_input
from tablee.cli.output import can_print
from tablee.cli.position_report import position_in, print_position
from tablee.core.errors import TableeError
from tablee.core.records import read_record, replay
from tablee.core.text import Text

if TYPE_CHECKING:
    from tablee.ai.review.commentary import Commentary

CHART_WIDTH = 64
BARS = "▁▂▃▄▅▆▇█"
PLAIN_BARS = "_.:-=+*#"


def command(
    file: Annotated[
        str,
        typer.Argument(
            metavar="FILE",
            help="A game record, or - for standard input; or else a position, or its link.",
        ),
    ],
    as_json: AsJson = False,
    seat: Annotated[int | None, typer.Option(min=0, help="Show only this seat.")] = None,
    move: Annotated[
        list[str] | None, typer.Option(help="In a position, a move to search and explain.")
    ] = None,
) -> None:
    """Review a game, with each seat's accuracy and mistakes, or rank the moves of a position."""
    # `Path.exists` would raise for a position that is longer than a file's name may be.
    if not os.path.exists(file) and (position := position_in(file)) is not None:  # noqa: PTH110
        print_position(position, move or (), as_json)
        return
    if move:
        raise TableeError(Text("--move goes with a position, not with a record."))
    from tablee.ai.review.commentary import commentary
    from tablee.cli.progress import progress_bar

    record = read_record(read_input(file))
    state = replay(record)
    state.view(seat)  # Refuses a seat that the game lacks.
    with progress_bar() as bar:
        task = bar.add_task("Reviewing", total=None)
        result = review(record, lambda done, total: bar.update(task, completed=done, total=total))
    if as_json:
        print(json.dumps(result))
        return
    print(f"{state.game.title}: {state.ply} moves, scores {state.scores()}")
    shown = commentary(record, result)
    if shown.hurried:
        print("This game is very long, so each move got a shorter search than a hint does.")
    for each in range(state.game.players) if seat is None else [seat]:
        _print_seat(shown, each)


def _print_seat(shown: "Commentary", seat: int) -> None:
    own = [comment for comment in shown.comments if comment.seat == seat]
    if not own:
        print(f"\nSeat {seat} had no choice to make.")
        return
    grades = Counter(comment.label.lower() for comment in sorted(own, key=lambda each: each.loss))
    counts = ", ".join(f"{label} {count}" for label, count in grades.items())
    print(f"\nSeat {seat}: accuracy {shown.accuracy[seat]} ({counts})")
    chances = [chance / 100 for each in own for chance in (each.before, each.after)]
    print(f"  Chances, as this seat saw them: {_sparkline([*chances, shown.last_chances[seat]])}")
    print(f"  {shown.verdicts[seat]}")
    if unchecked := [str(each.ply + 1) for each in own if each.grade == "unchecked"]:
        print(f"  Moves that may be mistakes, but went unchecked: {', '.join(unchecked)}.")
    for slip in sorted((each for each in own if each.is_slip), key=lambda each: -each.loss):
        cost = f"{percent_in_words(slip.before)} to {percent_in_words(slip.after)}"
        print(f"\n  Move {slip.ply + 1}, {slip.move}: {slip.label.lower()} ({cost})")
        print(f"    Better: {slip.choices[0].move}. {slip.reason}")


def _sparkline(chances: Sequence[float]) -> str:
    width = min(len(chances), CHART_WIDTH)
    shown = (chances[step * (len(chances) - 1) // max(width - 1, 1)] for step in range(width))
    bars = BARS if can_print(BARS) else PLAIN_BARS
    return "".join(bars[min(int(chance * len(bars)), len(bars) - 1)] for chance in shown)
