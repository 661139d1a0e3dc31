"""How long the slowest round of a full Swiss takes to pair: `python -m benchmarks.pairing`."""

import random
import time
from statistics import median

from tablee.community.tournaments.formats import swiss_pairing
from tablee.community.tournaments.formats.swiss import Swiss
from tablee.community.tournaments.model import MAX_ROUNDS
from tablee.community.tournaments.scoring import POINT, Pairing, points_for

RUNS = 5


def slowest_round(players: int, table: int, seed: int) -> float:
    rng, ids = random.Random(seed), [str(number) for number in range(players)]
    past: list[Pairing] = []
    slowest = 0.0
    for round in range(1, MAX_ROUNDS + 1):
        began = time.perf_counter()
        tables = swiss_pairing.pair(ids, past, range(2, table + 1), is_last=round == MAX_ROUNDS)
        slowest = max(slowest, time.perf_counter() - began)
        for number, seated in enumerate(tables):
            if len(seated) == 1:
                past.append(Pairing(round, number, seated, "bye", points=(POINT,)))
            else:
                points = points_for(rng.sample(range(len(seated)), len(seated)))
                past.append(Pairing(round, number, seated, "played", "table", points))
    return slowest


if __name__ == "__main__":
    most = Swiss.most_entrants
    for players, table in (most, 2), (most - 1, 2), (most, 4), (most, 6):
        seconds = median(slowest_round(players, table, seed) for seed in range(RUNS))
        print(f"{players} players at tables of {table}: {seconds:.2f} s")
