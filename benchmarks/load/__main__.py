"""Run from the repository's root: `python -m benchmarks.load --help`."""

import asyncio
import resource
import tempfile
from functools import partial
from pathlib import Path
from statistics import median
from typing import Annotated

import typer
import uvloop

from benchmarks import load
from benchmarks.load import cpu, history, sites, sockets

LONGEST_SECONDS = 900

app = typer.Typer(help=load.__doc__, add_completion=False, pretty_exceptions_enable=False)
OnPostgres = Annotated[bool, typer.Option("--postgres", help="Use a private cluster, not SQLite.")]
Runs = Annotated[int, typer.Option(min=1, help="How many runs to take the median of.")]


@app.command("cpu")
def cpu_a_move(
    tables: int = 200,
    games: int = 2,
    peer: Annotated[str | None, typer.Option(metavar="COMMAND", help="See cpu.py.")] = None,
    postgres: OnPostgres = False,
    runs: Runs = 5,
):
    """Server CPU for each durable Lost Cities move, at saturation."""
    contenders = {
        "Whole messages": partial(_play, tables, games, False, postgres=postgres),
        "Lean messages": partial(_play, tables, games, True, postgres=postgres),
    }
    if peer:
        contenders = {"Peer": partial(cpu.measure_peer, peer, tables, games)} | contenders
    _compare(contenders, runs)


@app.command("nodes")
def more_nodes(tables: int = 200, games: int = 2, runs: Runs = 5):
    """The same for all the nodes and PostgreSQL together, with players spread at random."""
    play = partial(_play, tables, games, True, postgres=True)
    _compare({f"Nodes: {count}": partial(play, nodes=count) for count in (1, 2, 4)}, runs)


@app.command("sockets")
def many_sockets(
    tables: int = 5000,
    rate: int = 1000,
    seconds: int = 30,
    lean: bool = True,
    postgres: OnPostgres = False,
    runs: Runs = 5,
):
    """Memory with two sockets a table, and the delay of moves at a steady rate."""
    results = []
    for _number in range(runs):
        with sites.running(postgres) as site:
            results.append(_run(sockets.measure(site, tables, rate, seconds, lean)))
        print("; ".join(f"{value:.1f} {unit}" for unit, value in results[-1].items()), flush=True)
    medians = {unit: median(result[unit] for result in results) for unit in results[0]}
    print("Medians:", "; ".join(f"{value:.1f} {unit}" for unit, value in medians.items()))


@app.command("history")
def long_history(games: Annotated[int, typer.Option(min=10_000)] = 100_000):
    """Start-up and pages with this many finished games stored, against a tenth as many."""
    with tempfile.TemporaryDirectory() as scratch:
        history.measure(Path(scratch), games)


def _play(tables, games, lean, **site):
    with sites.running(**site) as running:
        return _run(cpu.measure(running, tables, games, lean))


def _compare(contenders, runs):
    """They take turns, so that whatever else the machine does weighs on all."""
    costs = {name: [] for name in contenders}
    for _number in range(runs):
        for name, measure in contenders.items():
            costs[name].append(cpu.report(name, measure()))
    first = median(next(iter(costs.values())))
    for name, measured in costs.items():
        print(f"{name}: a median of {median(measured):.0f} µs, {median(measured) / first:.2f}×")


def _run(measuring):
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 65_536), hard))
    return uvloop.run(asyncio.wait_for(measuring, LONGEST_SECONDS))


if __name__ == "__main__":
    app()
