"""A long run of the fault harness: `python -m tests.faults --kills 200`."""

import asyncio
import random
import tempfile
from contextlib import nullcontext
from pathlib import Path

import typer
from rich.progress import track

from tests.faults.harness import Harness
from tests.support.postgres import Cluster


def main(
    kills: int = 200, tables: int = 12, pause: float = 0.05, seed: int = 1, postgres: bool = False
):
    """Kill servers under load, with one of each other fault for every twenty kills."""
    others = ["terminate", "stall_reader", "restart_postgres" if postgres else "fill_disk"]
    faults = ["kill"] * kills + others * (1 + kills // 20)
    random.Random(seed).shuffle(faults)
    with (
        tempfile.TemporaryDirectory() as folder,
        Cluster(durable=True) if postgres else nullcontext() as cluster,
    ):
        harness = Harness(Path(folder), seed, tables, pause, cluster)
        summary = asyncio.run(harness.run(track(faults, "Faults")))
    print(", ".join(f"{name}: {count:,}" for name, count in summary.items()))
    print("Every move is in the log once, every log replays, and every client ended on the truth.")


if __name__ == "__main__":
    typer.run(main)
