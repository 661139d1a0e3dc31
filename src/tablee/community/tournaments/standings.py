"""Tie-breaks and places, after FIDE's regulations C.07 of March 2026. Nothing reads or stores."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct

from tablee.community.tournaments.scoring import HALF, POINT, Format, Pairing

VERSION = 2
"""A tournament that has ended keeps its own. In version 1, a round with no opponent adds nothing
to a tie-break, a forfeit counts as a game, and head-to-head is applied only once.
"""


class RankedPlayer(Struct, frozen=True):
    """Those whom neither points nor tie-breaks tell apart share a place."""

    player: str
    place: int
    points: float
    tie_breaks: tuple[float, float]


class _Result(NamedTuple):
    """One player's round. `played` holds those of the `opponents` against whom it was a game."""

    points: int
    opponents: Sequence[str] = ()
    played: Sequence[str] = ()


_Results = Mapping[str, Sequence[_Result]]
"""Each player's rounds, in order."""


def ranked(
    players: Sequence[str], pairings: Sequence[Pairing], format: Format, version: int = VERSION
) -> list[RankedPlayer]:
    """Best first. A Swiss breaks ties by Buchholz, and a round robin by the games between those
    who are level. Then both go by Sonneborn-Berger.
    """
    results = _results(players, pairings, with_games_in_play=version > 1)
    totals = {id: sum(each.points for each in rounds) for id, rounds in results.items()}
    # In a round robin, a forfeit counts as a game and a bye as nothing (article 15.2).
    weigh = _adjusted_strengths if format == "swiss" and version > 1 else _plain_strengths
    strengths = weigh(results, totals)
    firsts: Mapping[str, tuple[float, ...]]
    if format == "swiss":
        firsts = {id: (sum(strengths[id]),) for id in players}
    else:
        direct = _head_to_head(players, totals, results)
        firsts = direct if version > 1 else {id: each[:1] for id, each in direct.items()}

    def figures(id: str) -> tuple[float, ...]:
        rounds = zip(results[id], strengths[id], strict=True)
        berger = sum(strength * result.points / POINT for result, strength in rounds)
        return tuple(round(figure / POINT, 6) for figure in (totals[id], *firsts[id], berger))

    keys = {id: figures(id) for id in players}
    places: dict[tuple[float, ...], int] = {}
    table = []
    for rank, id in enumerate(sorted(players, key=keys.__getitem__, reverse=True), 1):
        place = places.setdefault(keys[id], rank)
        table.append(RankedPlayer(id, place, totals[id] / POINT, (keys[id][1], keys[id][-1])))
    return table


def _results(
    players: Sequence[str], pairings: Sequence[Pairing], with_games_in_play: bool
) -> _Results:
    """A game in play has given no points yet, but its opponents are known."""
    rounds = max((each.round for each in pairings), default=0)
    everyone = {*players, *(id for each in pairings for id in each.players)}
    results = {id: [_Result(0)] * rounds for id in everyone}
    for pairing in pairings:
        if pairing.points is None and not with_games_in_play:
            continue
        came = set(pairing.players if pairing.state in ("playing", "played") else ())
        came.difference_update(pairing.forfeited_by or ())
        if pairing.points_before:
            # A correction gives the result of a game, whatever happened at the table.
            came = set(pairing.players)
        for seat, id in enumerate(pairing.players):
            opponents = [each for each in pairing.players if each != id]
            played = [each for each in opponents if id in came and each in came]
            points = pairing.points[seat] if pairing.points else 0
            results[id][pairing.round - 1] = _Result(points, opponents, played)
    return results


def _plain_strengths(results: _Results, totals: Mapping[str, int]) -> dict[str, list[float]]:
    """For each player's rounds, the average points of that round's opponents."""
    return {
        id: [_average([totals[other] for other in each.opponents]) for each in rounds]
        for id, rounds in results.items()
    }


def _adjusted_strengths(results: _Results, totals: Mapping[str, int]) -> dict[str, list[float]]:
    """Likewise, with the rounds that were not played counted by article 16."""
    adjusted = {id: totals[id] + HALF * _rounds_after_leaving(results[id]) for id in results}

    def strength(id: str, result: _Result) -> float:
        # Article 16.4: where there was no game, the opponent is a dummy with one's own points.
        if not result.opponents:
            return min(totals[id], HALF * len(results[id]))
        return _average(
            [
                adjusted[other] if other in result.played else min(totals[id], adjusted[other])
                for other in result.opponents
            ]
        )

    return {id: [strength(id, each) for each in rounds] for id, rounds in results.items()}


def _rounds_after_leaving(rounds: Sequence[_Result]) -> int:
    """Those in which a player was not paired, since they last were there to play. To their
    opponents, these count as draws (articles 16.2.5 and 16.3.2).
    """
    missed = 0
    for result in reversed(rounds):
        if result.played or result.points == POINT:
            break
        missed += not result.opponents and not result.points
    return missed


def _head_to_head(
    players: Sequence[str], scores: Mapping[str, int], results: _Results
) -> dict[str, tuple[float, ...]]:
    """The points that each took from those with the same score. It is applied again among any who
    are still level, for as long as it tells some apart (article 6.2).
    """
    figures: dict[str, tuple[float, ...]] = {}
    for _score, group in groupby(sorted(players, key=scores.__getitem__), scores.__getitem__):
        level = set(group)
        taken = {
            id: sum(each.points for each in results[id] if level.intersection(each.opponents))
            for id in level
        }
        again = _head_to_head([*level], taken, results) if len(set(taken.values())) > 1 else {}
        figures |= {id: (taken[id], *again.get(id, ())) for id in level}
    return figures


def _average(points: Sequence[int]) -> float:
    return sum(points) / max(len(points), 1)
