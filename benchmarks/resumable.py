"""Long measurements that can be stopped, resumed and shared among processes."""

import json
import multiprocessing
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

Sample = dict[str, Any]


def collect(
    take: Callable[[int], Sample], path: Path, count: int, minutes: float, jobs: int
) -> list[Sample]:
    """The samples numbered below `count`. Each is kept in `path`, and taken only once.

    None is begun after `minutes`, but those begun are finished, or slow ones would be left out.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    lines = path.read_text().splitlines() if path.exists() else []
    samples = {sample["number"]: sample for sample in map(json.loads, lines)}
    missing = [number for number in range(count) if number not in samples]
    in_time = partial(_take_before, time.time() + 60 * minutes, take)
    with multiprocessing.Pool(jobs) as pool, path.open("a") as file:
        for sample in filter(None, pool.imap_unordered(in_time, missing)):
            samples[sample["number"]] = sample
            print(json.dumps(sample), file=file, flush=True)
    return [sample for number, sample in samples.items() if number < count]


def _take_before(deadline: float, take: Callable[[int], Sample], number: int) -> Sample | None:
    return {"number": number, **take(number)} if time.time() < deadline else None
