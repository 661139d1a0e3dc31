"""The points that the tables of one deal earn against each other, as matchpoints do in bridge."""

from collections.abc import Sequence

from tablee.community.tournaments.scoring import points_for, shares_for


def margin_of(scores: Sequence[int], seat: int) -> int:
    return scores[seat] - scores[1 - seat]


def matchpoints(tables: Sequence[Sequence[int]]) -> list[tuple[float, ...]]:
    """For each table's scores, each seat's share of the others in that seat whose margin it beats.

    A tie counts half. A table with nothing to compare it with gets the points of a usual game.
    """
    if len(tables) == 1:
        return [points_for([-score for score in tables[0]])]
    by_seat = [shares_for([-margin_of(scores, seat) for scores in tables]) for seat in (0, 1)]
    return list(zip(*by_seat, strict=True))
