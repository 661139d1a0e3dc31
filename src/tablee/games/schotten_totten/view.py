"""What one seat of Schotten Totten may know."""

import msgspec

from tablee.core.view import View
from tablee.games.schotten_totten.cards import DECK, Cards
from tablee.games.schotten_totten.formations import Formation

Sides = tuple[tuple[Cards, ...], ...]
"""By seat, then by stone, in the order that the cards were played."""


class Claim(msgspec.Struct, frozen=True):
    stone: int
    seat: int
    ply: int
    """The number of moves in the game when it was made."""
    formation: Formation
    against: Formation
    """The other side's or, if the claim was early, the best that it could still have made."""
    is_early: bool
    proof: Cards
    """The cards on the table without which the other side could have won."""


class Round(msgspec.Struct, frozen=True):
    """A round that has been cleared off the table."""

    starter: int
    end: int
    """The number of moves in the game when it ended."""
    winner: int
    points: tuple[int, ...]
    sides: Sides
    claims: tuple[Claim, ...]


class SchottenTottenView(View, frozen=True):
    """Stones are counted from 0 here, and from 1 in moves."""

    hand: Cards
    """This seat's cards, in order. Empty for a spectator."""
    hand_sizes: tuple[int, ...]
    deck_size: int
    sides: Sides
    complete_first: tuple[int | None, ...]
    """For each stone, the seat that first had three cards there."""
    owners: tuple[int | None, ...]
    claims: tuple[Claim, ...]
    """Those of this round, in order."""
    starter: int
    """The seat that began this round."""
    past_rounds: tuple[Round, ...]
    """The rounds before this one. The last round stays on the table when it ends."""

    def on_the_table(self) -> frozenset[str]:
        return frozenset([card for row in self.sides for side in row for card in side])

    def unseen(self) -> list[str]:
        """The cards that this seat cannot place: in the deck, or in a hidden hand."""
        placed = self.on_the_table().union(self.hand)
        return [card for card in DECK if card not in placed]
