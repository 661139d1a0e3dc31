"""A round's traveller: as in bridge, the sheet that has every table's result on one deal."""

from collections.abc import Sequence
from typing import NamedTuple

from tablee.community.tournaments.duplicate.comparing import margin_of
from tablee.community.tournaments.scoring import Pairing
from tablee.tables.model.table import Table


class Parting(NamedTuple):
    """The first move of a seat that differs in two games. Each pair is one's own game first."""

    seat: int
    plies: tuple[int, int]
    moves: tuple[str, str]


class Traveller:
    """As it reads from one `seat`, which is the first for someone who did not play."""

    def __init__(self, pairings: Sequence[Pairing], reader: str | None) -> None:
        self.own = next((it for it in pairings if it.table_id and reader in it.players), None)
        self.seat = self.own.players.index(reader) if self.own else 0
        self.compared = sorted((it for it in pairings if it.scores), key=self.margin, reverse=True)
        """The best for that seat first."""
        self.not_compared = [it for it in pairings if it.table_id and not it.scores]

    def margin(self, pairing: Pairing) -> int:
        return margin_of(pairing.scores or (0, 0), self.seat)

    @property
    def better(self) -> list[Pairing]:
        return list(filter(self.is_better, self.compared))

    def is_better(self, pairing: Pairing) -> bool:
        """Whether the reader's cards did better at that table."""
        if not (self.own and self.own.scores and pairing.scores):
            return False
        return self.margin(pairing) > self.margin(self.own)

    def place_of(self, scores: Sequence[int]) -> int:
        """How many of the compared tables these scores would come after."""
        return sum(self.margin(it) >= margin_of(scores, self.seat) for it in self.compared)


def partings(own: Table, other: Table, seat: int) -> list[Parting]:
    """Where two games of one deal first differ and, if the opponent did that, where `seat` does."""
    found = filter(None, (_first_difference(own, other, each) for each in (seat, 1 - seat)))
    in_order = sorted(found, key=lambda parting: parting.plies)
    return in_order[:1] if in_order and in_order[0].seat == seat else in_order


def _first_difference(own: Table, other: Table, seat: int) -> Parting | None:
    for (ply, move), (their_ply, their_move) in zip(
        _moves_of(own, seat), _moves_of(other, seat), strict=False
    ):
        if move != their_move:
            return Parting(seat, (ply, their_ply), (move, their_move))
    return None


def _moves_of(table: Table, seat: int) -> list[tuple[int, str]]:
    moves = table.position.view(None).moves
    return [(ply, move) for ply, move in enumerate(moves) if table.movers[ply] == seat]
