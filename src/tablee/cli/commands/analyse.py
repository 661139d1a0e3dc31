"""`tablee analyse`: the review of a game, in the terminal."""

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tablee.cli.inputs import AsJson, RecordFile, read_input
from tablee.cli.output import can_print
from tablee.core.records import read_record, replay

if TYPE_CHECKING:
    from tablee.ai.analysis import Review

CHART_WIDTH = 64
BARS = "▁▂▃▄▅▆▇█"
PLAIN_BARS = "_.:-=+*#"


def command(file: RecordFile, as_json: AsJson = False) -> None:
    """Review a game: winning chances, the costliest moves, and luck against choices."""
    from tablee.ai.analysis import review
    from tablee.cli.progress import progress_bar

    record = read_record(read_input(file))
    state = replay(record)
    with progress_bar() as bar:
        task = bar.add_task("Reviewing", total=None)
        result = review(record, lambda done, total: bar.update(task, completed=done, total=total))
    if as_json:
        print(json.dumps(result))
    else:
        print(f"{state.game.title}: {state.ply} moves, scores {state.scores()}\n")
        _print_review(result)


def _print_review(result: "Review") -> None:
    from rich.console import Console
    from rich.table import Table

    print("Chances of winning, from the deal to the last move")
    for seat, chances in enumerate(zip(*result["chances"], strict=True)):
        print(f"  seat {seat}  {_sparkline(chances)} {chances[-1]:.0%}")
    print()

    moves = Table("Move", "Seat", "Played", "Better", "Cost", title="Costliest moves")
    for mistake in result["mistakes"]:
        where = str(mistake["ply"] + 1), str(mistake["seat"])
        moves.add_row(*where, mistake["move"], mistake["better"], f"{mistake['cost']:.0%}")
    swings = Table("Seat", "Draws", "Own choices", "Others' mistakes", title="What swung the game")
    for seat, swing in enumerate(result["seats"]):
        parts = swing["luck"], swing["choices"], swing["gifts"]
        swings.add_row(str(seat), *(f"{part:+.0%}" for part in parts))
    Console(markup=False).print(moves if result["mistakes"] else "No move cost much.\n", swings)


def _sparkline(chances: Sequence[float]) -> str:
    width = min(len(chances), CHART_WIDTH)
    shown = (chances[step * (len(chances) - 1) // max(width - 1, 1)] for step in range(width))
    bars = BARS if can_print(BARS) else PLAIN_BARS
    return "".join(bars[min(int(chance * len(bars)), len(bars) - 1)] for chance in shown)
