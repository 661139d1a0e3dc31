"""Tie-breaks and places, after FIDE's regulations C.07 of March 2026. Pure functions."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct

from tablee.community.tournaments.scoring import HALF, POINT, Pairing, total_of
from tablee.core.text import Text, _

VERSION = 2
"""Of these rules. A finished tournament keeps its own. In version 1, a round with no opponent adds
nothing to a tie-break, a forfeit counts as a game, and head-to-head is applied only once.
"""


class TieBreak(NamedTuple):
    name: Text
    short: Text
    meaning: Text


BUCHHOLZ = TieBreak(_("Buchholz"), _("Bh"), _("the sum of your opponents' points."))
HEAD_TO_HEAD = TieBreak(
    _("Head-to-head"), _("H2H"), _("the points that you took from those who are level with you.")
)
SONNEBORN_BERGER = TieBreak(
    _("Sonneborn-Berger"),
    _("SB"),
    _("the sum of your opponents' points, each multiplied by what you scored against them."),
)
UNADJUSTED = _("A forfeit counts as a game, and a bye as nothing.")


class RankedPlayer(Struct, frozen=True):
    """A line of the standings. Players with equal points and tie-breaks share a place."""

    player: str
    place: int
    points: float
    tie_breaks: tuple[float, ...]


class _RoundResult(NamedTuple):
    """One player's round. `played` are the `opponents` whom they really met, without a forfeit."""

    points: float
    opponents: Sequence[str] = ()
    played: Sequence[str] = ()


Strengths = Mapping[str, Sequence[float]]
"""For each player and round, the average points of that round's opponents."""
TieBreakFigures = Mapping[str, tuple[float, ...]]
"""For each player, the figure that is shown, then any further ones that only order the players."""


class Crosstable:
    """Each player's results, from which a format works out the tie-breaks that it uses."""

    def __init__(self, players: Sequence[str], pairings: Sequence[Pairing], version: int) -> None:
        self._players = players
        self._results = _results(players, pairings, with_games_in_play=version > 1)
        self._totals = {id: total_of(it.points for it in own) for id, own in self._results.items()}

    def ranked(self, *tie_breaks: TieBreakFigures) -> list[RankedPlayer]:
        """Best first: by points, then by each tie-break in turn."""

        def in_points(figures: Sequence[float]) -> tuple[float, ...]:
            return tuple(round(figure / POINT, 6) for figure in figures)

        keys = {
            id: (self._totals[id], *(in_points(each[id]) for each in tie_breaks))
            for id in self._players
        }
        places: dict[object, int] = {}
        table = []
        for rank, id in enumerate(sorted(keys, key=keys.__getitem__, reverse=True), 1):
            place = places.setdefault(keys[id], rank)
            shown = in_points([each[id][0] for each in tie_breaks])
            table.append(RankedPlayer(id, place, self._totals[id] / POINT, shown))
        return table

    def buchholz(self, strengths: Strengths) -> TieBreakFigures:
        return {id: (sum(strengths[id]),) for id in self._players}

    def sonneborn_berger(self, strengths: Strengths) -> TieBreakFigures:
        def figure(id: str) -> float:
            rounds = zip(self._results[id], strengths[id], strict=True)
            return sum(strength * result.points / POINT for result, strength in rounds)

        return {id: (figure(id),) for id in self._players}

    def head_to_head(self, repeated: bool) -> TieBreakFigures:
        """The points that each took from those with the same score. If `repeated`, it is applied
        again among any who are still level, for as long as it tells some apart (article 6.2).
        """

        def among(scores: Mapping[str, float]) -> TieBreakFigures:
            figures: dict[str, tuple[float, ...]] = {}
            for _score, group in groupby(sorted(scores, key=scores.__getitem__), scores.get):
                level = set(group)
                taken = {
                    id: total_of(it.points for it in self._results[id] if level & {*it.opponents})
                    for id in level
                }
                again = among(taken) if repeated and len(set(taken.values())) > 1 else {}
                figures |= {id: (taken[id], *again.get(id, ())) for id in level}
            return figures

        return among({id: self._totals[id] for id in self._players})

    def plain_strengths(self) -> Strengths:
        return {
            id: [_average([self._totals[other] for other in each.opponents]) for each in rounds]
            for id, rounds in self._results.items()
        }

    def adjusted_strengths(self) -> Strengths:
        """With the rounds that were not played counted by article 16."""
        results, totals = self._results, self._totals
        adjusted = {id: totals[id] + HALF * _rounds_after_leaving(results[id]) for id in results}

        def strength(id: str, result: _RoundResult) -> float:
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


def _results(
    players: Sequence[str], pairings: Sequence[Pairing], with_games_in_play: bool
) -> dict[str, list[_RoundResult]]:
    """Each player's rounds in order. A game in play has no points yet, but known opponents."""
    rounds = max((each.round for each in pairings), default=0)
    everyone = {*players, *(id for each in pairings for id in each.players)}
    results = {id: [_RoundResult(0)] * rounds for id in everyone}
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
            results[id][pairing.round - 1] = _RoundResult(points, opponents, played)
    return results


def _rounds_after_leaving(rounds: Sequence[_RoundResult]) -> int:
    """The rounds in which a player was not paired, since they last came to play. In their
    opponents' tie-breaks, these count as draws (articles 16.2.5 and 16.3.2).
    """
    missed = 0
    for result in reversed(rounds):
        if result.played or result.points == POINT:
            break
        missed += not result.opponents and not result.points
    return missed


def _average(points: Sequence[float]) -> float:
    return sum(points) / max(len(points), 1)
