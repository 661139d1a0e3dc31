"""Run from the repository's root: `python -m benchmarks.load --help`."""

import asyncio
import resource
import tempfile
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer
import uvloop

from benchmarks import load
from benchmarks.load import cpu, history, sockets
from tests.support.postgres import Cluster
from tests.support.server import ServerProcess

LONGEST_SECONDS = 900

app = typer.Typer(help=load.__doc__, add_completion=False, pretty_exceptions_enable=False)
OnPostgres = Annotated[bool, typer.Option("--postgres", help="Use a private cluster, not SQLite.")]


@app.command("cpu")
def cpu_a_move(
    tables: int = 200,
    games: int = 2,
    peer: Annotated[str | None, typer.Option(metavar="COMMAND", help="See cpu.py.")] = None,
    postgres: OnPostgres = False,
):
    """Server CPU for each durable Lost Cities move, at saturation."""
    with _server(postgres) as server:
        ours = cpu.report("Tablée", _run(cpu.measure(server, tables, games)))
    if peer:
        theirs = cpu.report("Peer", cpu.measure_peer(peer, tables, games))
        print(f"Tablée takes {ours / theirs:.2f}× the peer's CPU")


@app.command("sockets")
def many_sockets(
    tables: int = 5000, rate: int = 1000, seconds: int = 30, postgres: OnPostgres = False
):
    """Memory with two sockets a table, and the delay of moves at a steady rate."""
    with _server(postgres) as server:
        _run(sockets.measure(server, tables, rate, seconds))


@app.command("history")
def long_history(games: Annotated[int, typer.Option(min=10_000)] = 100_000):
    """Start-up and pages with this many finished games stored, against a tenth as many."""
    with tempfile.TemporaryDirectory() as scratch:
        history.measure(Path(scratch), games)


@contextmanager
def _server(postgres):
    with tempfile.TemporaryDirectory() as folder:
        if not postgres:
            with ServerProcess(folder) as server:
                yield server
            return
        with (
            Cluster(durable=True) as cluster,
            ServerProcess(folder, database=cluster.new_database()) as server,
        ):
            yield server


def _run(measuring):
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 65_536), hard))
    return uvloop.run(asyncio.wait_for(measuring, LONGEST_SECONDS))


if __name__ == "__main__":
    app()
