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
    """The number of moves in the game when it ended: 0 if it was before a set-up position."""
    columns: tuple[tuple[Cards, ...], ...]
    column_scores: tuple[tuple[int, ...], ...]
    piles: tuple[Cards, ...]


class Habits(msgspec.Struct, frozen=True):
    """What the bots read in a seat's moves of this round."""

    discards: tuple[int, ...]
    """By colour."""
    takes: int = 0
    """Draws from piles."""
    passes: int = 0
    """Draws from the deck while the top of a pile fitted one of its expeditions."""
    skips: int = 0
    """Numbers still in play that its columns passed over."""
    recent: tuple[tuple[int, int], ...] = ()
    """The manner and the colour of its last few puts, the latest first."""


class Start(msgspec.Struct, frozen=True):
    """The table of a game that was set up in a position, before the first of its moves."""

    turn: int
    columns: tuple[tuple[Cards, ...], ...]
    piles: tuple[Cards, ...]
    known: tuple[Cards, ...]
    stall: int
    habits: tuple[Habits, ...]


class LostCitiesView(View, frozen=True, omit_defaults=True):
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
    start: Start | None = None

    def round_moves(self) -> tuple[str, ...]:
        return self.moves[self.past_rounds[-1].end if self.past_rounds else 0 :]

    def round_start(self) -> Start | None:
        """`start`, if this is the round that was set up."""
        return None if self.past_rounds and self.past_rounds[-1].end else self.start

    def unseen(self, deck: Iterable[str]) -> list[str]:
        """The cards of `deck` that this seat cannot place: face down, or in a hidden hand."""
        placed = Counter(card for pile in self.piles for card in pile)
        for seat, columns in enumerate(self.columns):
            placed.update(self.hand if seat == self.seat else self.known[seat])
            placed.update(card for column in columns for card in column)
        return list((Counter(deck) - placed).elements())
