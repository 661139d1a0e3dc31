"""A long run of the fault harness: `python -m tests.faults --faults 500`."""

import asyncio
import random
import tempfile
from contextlib import nullcontext
from itertools import cycle, islice
from pathlib import Path

import typer
from rich.progress import track

from tests.faults.harness import Harness
from tests.support.databases.postgres import CARELESS, Cluster


def main(
    faults: int = 500, tables: int = 12, pause: float = 0.05, seed: int = 1, postgres: bool = False
):
    """Inject this many faults under load, in a shuffled order."""
    outage = "crash_postgres" if postgres else "fill_disk"
    twenty = ["kill"] * 7 + ["freeze"] * 5 + ["step_clock"] * 3 + [outage] * 3
    twenty += ["terminate", "stall_reader"]
    plan = list(islice(cycle(twenty), faults))
    random.Random(seed).shuffle(plan)
    with (
        tempfile.TemporaryDirectory() as folder,
        Cluster(durable=True, **CARELESS) if postgres else nullcontext() as cluster,
    ):
        harness = Harness(Path(folder), seed, tables, pause, cluster)
        summary = asyncio.run(harness.run(track(plan, "Faults")))
    print(", ".join(f"{name}: {count:,}" for name, count in summary.items()))
    if postgres:
        print(f"Slowest answer beside a frozen node: {harness.slowest_beside_a_freeze:.2f} s")
    print("Every move is in the log once, every log replays, and every client ended on the truth.")


if __name__ == "__main__":
    typer.run(main)
