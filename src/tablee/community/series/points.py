"""The rule by which a series adds up its tournaments. Pure functions.

It goes by places alone, because those mean the same in every format.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import accumulate

from msgspec import Struct


class SeriesResult(Struct, frozen=True):
    """`tournament` is a number in the series, from 1. A result is `counted` if among the best."""

    tournament: int
    place: int
    points: float
    counted: bool


class SeriesLine(Struct, frozen=True):
    player: str
    place: int
    points: float
    results: list[SeriesResult]


def points_by_place(places: Collection[int]) -> dict[int, float]:
    """One point for playing, one for each player behind, and half for each who shares the place."""
    sharing = sorted(Counter(places).items())
    so_far = accumulate(count for _place, count in sharing)
    return {
        place: 1 + len(places) - level_or_ahead + (count - 1) / 2
        for (place, count), level_or_ahead in zip(sharing, so_far, strict=True)
    }


def ranked(
    tournaments: Sequence[Mapping[str, int]], players: Sequence[str], best: int | None
) -> list[SeriesLine]:
    """Each tournament is given as the places of those who played in it. Only `players` are ranked.
    Those with equal points share a place, and stay in the order given.
    """
    scored = defaultdict[str, list[tuple[int, int, float]]](list)
    for number, places in enumerate(tournaments, 1):
        points = points_by_place(places.values())
        for id, place in places.items():
            scored[id].append((number, place, points[place]))
    results = {id: _with_best_counted(scored[id], best) for id in players if id in scored}
    totals = {id: sum(it.points for it in own if it.counted) for id, own in results.items()}
    place_of: dict[float, int] = {}
    return [
        SeriesLine(id, place_of.setdefault(totals[id], rank), totals[id], results[id])
        for rank, id in enumerate(sorted(totals, key=lambda id: -totals[id]), 1)
    ]


def _with_best_counted(own: list[tuple[int, int, float]], best: int | None) -> list[SeriesResult]:
    counted = set(sorted(own, key=lambda result: -result[2])[:best])
    return [SeriesResult(*result, counted=result in counted) for result in own]
