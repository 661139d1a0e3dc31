"""`tablee arena`: a match between bots."""

import json
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tablee.ai.bots.command_bot import MOVE_SECONDS, end_bots_on_signals
from tablee.ai.bots.loading import bot, check_bot
from tablee.cli.inputs import AsJson, MoveSeconds, load_game

if TYPE_CHECKING:
    from tablee.ai.research.arena import ArenaGame, BotResult
    from tablee.ai.research.intervals import Estimate

REASONS_SHOWN = 3


def command(
    game: Annotated[str, typer.Argument(help="The game's name.")],
    bots: Annotated[
        list[str], typer.Argument(help="One a seat: a level, module:factory or cmd:COMMAND.")
    ],
    games: Annotated[
        int, typer.Option(min=1, max=10_000_000, help="Rounded up to whole duplicate deals.")
    ] = 200,
    option: Annotated[
        list[str] | None, typer.Option("--option", "-o", help="A game option, as NAME=VALUE.")
    ] = None,
    seed: Annotated[int, typer.Option(help="The same seed repeats the match.")] = 0,
    budget: Annotated[float, typer.Option(help="Scales the expert's search.")] = 1.0,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Processes; one a core by default.")
    ] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save each game's record in this folder.")
    ] = None,
    as_json: AsJson = False,
    move_seconds: MoveSeconds = MOVE_SECONDS,
) -> None:
    """Play bots against each other on duplicate deals."""
    from tablee.ai.research.arena import Match, standings
    from tablee.cli.progress import progress_bar

    loaded = load_game(game, option or [], players=len(bots), duplicate=True)
    for name in bots:
        check_bot(name)
        if ":" not in name:
            bot(loaded, name, budget=budget)
    end_bots_on_signals()
    deals = -(-games // len(bots))
    played = Match(loaded, bots, seed, budget, move_seconds).play(
        deals, min(deals, jobs or os.cpu_count() or 1)
    )
    if save:
        played = _saving(played, bots, save)
    with progress_bar() as bar:
        results = standings(bots, bar.track(played, deals, description="Deals"))
    if as_json:
        match = {"game": game, "options": loaded.options, "games": deals * len(bots), "seed": seed}
        print(json.dumps(match | {"bots": [asdict(result) for result in results]}))
    else:
        _print_table(f"{loaded.title}, {deals * len(bots):,} games", results)


def _saving(
    deals: Iterable[list["ArenaGame"]], bots: Sequence[str], folder: Path
) -> Iterator[list["ArenaGame"]]:
    folder.mkdir(parents=True, exist_ok=True)
    if earlier := next(folder.glob("deal-*.json"), None):
        raise FileExistsError(0, "a match is already saved here; choose another folder", earlier)
    for number, games in enumerate(deals, 1):
        for rotation, game in enumerate(games, 1):
            record = game.record | {"bots": [bots[entrant] for entrant in game.entrants]}
            (folder / f"deal-{number:05}-{rotation}.json").write_text(json.dumps(record) + "\n")
        yield games


def _print_table(title: str, results: Sequence["BotResult"]) -> None:
    from rich.console import Console
    from rich.table import Table

    table = Table("Bot", "Wins", "95% interval", "Margin", "95% interval", "Forfeits", title=title)
    for result in results:
        table.add_row(
            result.bot,
            *_cells(result.win_rate, ".1%"),
            *_cells(result.margin, "+.1f"),
            str(sum(result.forfeits.values())),
        )
    Console(markup=False, emoji=False).print(table)
    for result in results:
        for reason, count in Counter(result.forfeits).most_common(REASONS_SHOWN):
            print(f"{result.bot} forfeited {count}×: {reason}")
        if (more := len(result.forfeits) - REASONS_SHOWN) > 0:
            print(f"{result.bot} forfeited for {more} other reasons, which --json lists")
    if any(result.forfeits for result in results):
        print("Margins say little here: they count the scores as a forfeit left them.")


def _cells(estimate: "Estimate", style: str) -> tuple[str, str]:
    interval = "—" if estimate.low is None else f"{estimate.low:{style}} to {estimate.high:{style}}"
    return f"{estimate.mean:{style}}", interval
