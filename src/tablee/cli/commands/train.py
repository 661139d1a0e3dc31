"""`tablee train`: learn the weights of a game's bots."""

from pathlib import Path
from typing import Annotated

import typer

from tablee.cli.inputs import load_game


def command(
    game: Annotated[str, typer.Argument(help="The game. One run serves all of its options.")],
    folder: Annotated[
        Path, typer.Argument(help="For the checkpoint and best weights. A run there is resumed.")
    ],
    games: Annotated[
        int | None,
        typer.Option(
            min=1, help="Games in all, rounded up.", show_default="as for the shipped weights"
        ),
    ] = None,
    every: Annotated[
        int | None,
        typer.Option(min=1, help="Games between checkpoints.", show_default="a twentieth"),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**63 - 1)] = 0,
) -> None:
    """Train a game's bots by self-play, keeping the weights that win the most."""
    from tablee.ai.compiled.weights import WEIGHTS
    from tablee.ai.training.run import Run
    from tablee.cli.progress import progress_bar

    run = Run(load_game(game, []), folder, games, seed)
    if run.played >= run.games:
        print(f"This run has finished, after {run.played:,} games. Raise --games to go on.")
    elif run.played:
        print(f"Resuming after {run.played:,} of {run.games:,} games.", flush=True)
    with progress_bar() as progress:
        task = progress.add_task("Training", total=run.games, completed=run.played)
        for step in run.steps(every or max(1, run.games // 20)):
            progress.update(task, completed=step.played)
            if step.match is not None:
                note = ", the best so far" if step.best else ""
                progress.stop()
                print(f"{step.played:>11,} games: wins {step.match:.1%}{note}", flush=True)
                progress.start()
    print(f"The best weights win {run.best:.1%} and are in {folder / WEIGHTS}.")
