"""Run from the repository's root: `python -m benchmarks.club --help`."""

import asyncio
import gc
import tempfile
from collections.abc import Awaitable, Callable
from statistics import median
from typing import Annotated, TypeVar

import psutil
import typer
import uvloop

from benchmarks import club
from benchmarks.club import results
from benchmarks.club.night import Night
from tablee.web.serving.open_files import allow_many_sockets
from tests.support.servers.server import ServerProcess

T = TypeVar("T")
LONGEST_SECONDS = 900

app = typer.Typer(help=club.__doc__, add_completion=False, pretty_exceptions_enable=False)
Runs = Annotated[int, typer.Option(min=1, help="How many runs to take the median of.")]


@app.command("night")
def whole_night(
    players: int = 256, rounds: int = 3, spectators: int = 200, idlers: int = 500, runs: Runs = 3
) -> None:
    """Refusals, forfeits, the time to seat everyone, and the delay of moves.

    It fails on a refusal or a forfeit. The times depend on the machine, and are only reported.
    """

    async def measure(server: ServerProcess) -> dict[str, float]:
        return await Night(server.port, players, rounds, spectators, idlers).measure()

    nights = []
    for _run in range(runs):
        nights.append(_on_a_new_site(measure))
        print(_line(nights[-1]), flush=True)
    print("Medians:", _line({unit: median(each[unit] for each in nights) for unit in nights[0]}))
    if any(each["refused"] or each["games forfeited"] for each in nights):
        raise typer.Exit(1)


@app.command("result")
def one_result(small: int = 26, large: int = 256, runs: Runs = 3) -> None:
    """The server's CPU for a result that all the players watch, in two sizes of tournament."""
    costs: dict[int, list[float]] = {small: [], large: []}
    for _run in range(runs):
        for size, measured in costs.items():
            measured.append(
                _on_a_new_site(
                    lambda server, size=size: results.measure(
                        server.port, psutil.Process(server.pid), size
                    )
                )
            )
            print(f"{size} players: {1000 * measured[-1]:.0f} ms", flush=True)
    low, high = map(median, costs.values())
    print(f"Medians: {1000 * low:.0f} ms and {1000 * high:.0f} ms, {high / low:.1f}×")


def _on_a_new_site(measure: Callable[[ServerProcess], Awaitable[T]]) -> T:
    allow_many_sockets()
    # A pause of this process would pass for the server's.
    gc.collect()
    gc.disable()
    # No bot plays, so no worker need compile beside the measure.
    with tempfile.TemporaryDirectory() as folder, ServerProcess(folder, rate_limits=None) as server:
        return uvloop.run(asyncio.wait_for(measure(server), LONGEST_SECONDS))


def _line(figures: dict[str, float]) -> str:
    return "; ".join(f"{round(value, 1):,} {unit}" for unit, value in figures.items())


if __name__ == "__main__":
    app()
