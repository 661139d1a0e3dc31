"""What one seat of Lost Cities may know."""

from collections import Counter
from collections.abc import Iterable

import msgspec

from tablee.core.view import View

Cards = tuple[str, ...]


class Round(msgspec.Struct, frozen=True):
    """A round that has been cleared off the table."""

    starter: int
    end: int
    """The number of moves in the game when it ended."""
    columns: tuple[tuple[Cards, ...], ...]
    column_scores: tuple[tuple[int, ...], ...]
    piles: tuple[Cards, ...]


class LostCitiesView(View, frozen=True):
    """Columns and piles are in the order of the colours, `YBWGRP`, bottom card first."""

    hand: Cards
    """This seat's cards, in order. Empty for a spectator."""
    columns: tuple[tuple[Cards, ...], ...]
    """By seat, then by colour."""
    column_scores: tuple[tuple[int, ...], ...]
    piles: tuple[Cards, ...]
    deck_size: int
    stall: int
    """How many moves in a row have drawn from piles."""
    known: tuple[Cards, ...]
    """By seat: the cards that it took from piles and has not put down since."""
    taken: Cards
    """The card that each draw from a pile took, in the order of the game's moves."""
    starter: int
    """The seat that began this round."""
    past_rounds: tuple[Round, ...]
    """The rounds before this one. The last round stays on the table when it ends."""

    def unseen(self, deck: Iterable[str]) -> list[str]:
        """The cards of `deck` that this seat cannot place: face down, or in a hidden hand."""
        placed = Counter(card for pile in self.piles for card in pile)
        for seat, columns in enumerate(self.columns):
            placed.update(self.hand if seat == self.seat else self.known[seat])
            placed.update(card for column in columns for card in column)
        return list((Counter(deck) - placed).elements())
