"""The row of stones: who has won one, and who has won the round. It is all public."""

from dataclasses import dataclass, replace
from typing import Self, TypeVar

from tablee.games.schotten_totten.cards import PLACES, STONES
from tablee.games.schotten_totten.formations import Formation, fillings, formation, proof
from tablee.games.schotten_totten.moves import Move
from tablee.games.schotten_totten.view import Claim, SchottenTottenView, Sides

SEATS = (0, 1)
MAJORITY = 5
ROUND_POINTS = 5

T = TypeVar("T")


@dataclass(frozen=True)
class Stones:
    sides: Sides = (((),) * STONES,) * 2
    complete_first: tuple[int | None, ...] = (None,) * STONES
    owners: tuple[int | None, ...] = (None,) * STONES
    cards: frozenset[str] = frozenset()
    """All that are on the table."""

    @classmethod
    def of(cls, view: SchottenTottenView) -> Self:
        return cls(view.sides, view.complete_first, view.owners, view.on_the_table())

    def open_to(self, seat: int) -> list[int]:
        """Where a seat may play."""
        return [
            stone
            for stone, side in enumerate(self.sides[seat])
            if len(side) < PLACES and self.owners[stone] is None
        ]

    def after(self, seat: int, move: Move) -> "Stones":
        """With the move's card put down, and nothing claimed yet."""
        if not move.card:
            return self
        side, first = (*self.sides[seat][move.stone], move.card), self.complete_first
        if len(side) == PLACES and first[move.stone] is None:
            first = _replaced(first, move.stone, seat)
        sides = _replaced(self.sides, seat, _replaced(self.sides[seat], move.stone, side))
        return Stones(sides, first, self.owners, self.cards | {move.card})

    def won_by(self, seat: int) -> list[int]:
        """The unclaimed stones where the other side is beaten, however it may be filled."""
        return [
            stone
            for stone, side in enumerate(self.sides[seat])
            if len(side) == PLACES
            and self.owners[stone] is None
            and self.beats(seat, stone, formation(side), self.best_of(1 - seat, stone))
        ]

    def beats(self, seat: int, stone: int, mine: Formation, theirs: Formation) -> bool:
        """A tie goes to the side that was complete first."""
        return mine > theirs or (mine == theirs and self.complete_first[stone] == seat)

    def best_of(self, seat: int, stone: int) -> Formation:
        """The best that a side can still make, with any card that is not on the table."""
        side = self.sides[seat][stone]
        return formation(side + next(fillings(side, self.cards)) if len(side) < PLACES else side)

    def claim(self, seat: int, stone: int, ply: int) -> Claim:
        mine, other = formation(self.sides[seat][stone]), self.sides[1 - seat][stone]
        is_early = len(other) < PLACES
        cards = proof(other, self.cards, mine) if is_early else ()
        return Claim(stone, seat, ply, mine, self.best_of(1 - seat, stone), is_early, cards)

    def given(self, seat: int, stones: list[int]) -> "Stones":
        owners = (seat if stone in stones else owner for stone, owner in enumerate(self.owners))
        return replace(self, owners=tuple(owners))

    def has_three_neighbours(self, seat: int) -> bool:
        return any(self.owners[first : first + 3] == (seat,) * 3 for first in range(STONES - 2))

    def winner(self) -> int | None:
        for seat in SEATS:
            if self.owners.count(seat) >= MAJORITY or self.has_three_neighbours(seat):
                return seat
        return None

    def points(self) -> tuple[int, ...]:
        winner = self.winner()
        return tuple(ROUND_POINTS if seat == winner else self.owners.count(seat) for seat in SEATS)


def _replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
