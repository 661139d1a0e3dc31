"""Pairings, and the points that a game gives. Pure functions."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct

POINT = 120
"""Points are counted in 120ths, so that every result at a table of up to six is an integer.
Only comparing the tables of a duplicate round gives fractions."""
HALF = POINT // 2

PairingState = Literal["planned", "playing", "played", "bye", "forfeit", "void"]


class Pairing(Struct, frozen=True):
    """`players` are in seat order. `points_before` is the result before it was corrected.

    `forfeited_by` names who forfeited, since the others at a large table may still have played.
    A later game of a match `follows` the pairing with that number, which was its first game.
    `scores` are the game's own, by seat. In person, `reports` are the scores that each seat sent.
    """

    round: int
    number: int
    players: tuple[str, ...]
    state: PairingState = "planned"
    table_id: str | None = None
    points: tuple[float, ...] | None = None
    points_before: tuple[float, ...] | None = None
    forfeited_by: tuple[str, ...] | None = None
    follows: int | None = None
    scores: tuple[int, ...] | None = None
    reports: tuple[tuple[int, ...] | None, ...] | None = None

    @property
    def is_deserted(self) -> bool:
        """Whether all its players forfeited."""
        return self.state == "forfeit" and not any(self.points or ())

    def was_forfeited_by(self, player_id: str) -> bool:
        """A corrected result counts as a game that all of them played."""
        if self.points_before:
            return False
        if self.state != "forfeit":
            return player_id in (self.forfeited_by or ())
        return not self.points or self.points[self.players.index(player_id)] != POINT

    @property
    def table_number(self) -> int:
        """All the games of a match are played at the table of its first."""
        return self.follows or self.number

    def sent_by(self, player_id: str) -> tuple[int, ...] | None:
        return self.reports[self.players.index(player_id)] if self.reports else None

    @property
    def reported(self) -> list[tuple[int, ...]]:
        """The different results that its players have sent. With several, they disagree."""
        return list(dict.fromkeys(filter(None, self.reports or ())))


def points_for(places: Sequence[int]) -> tuple[int, ...]:
    """At one table, where every share is a whole number."""
    return tuple(map(round, shares_for(places)))


def shares_for(places: Sequence[int]) -> list[float]:
    """Each one's share of the others that they finished ahead of, a tie counting half."""
    others = len(places) - 1
    return [
        (sum(POINT * (own < other) + HALF * (own == other) for other in places) - HALF) / others
        for own in places
    ]


def total_of(points: Iterable[float]) -> float:
    """Rounded, so that equal sums of fractions are equal in floating point too."""
    return round(sum(points), 6)
