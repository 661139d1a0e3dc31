"""What one seat of Schotten Totten may know."""

import msgspec

from tablee.core.view import View
from tablee.games.schotten_totten.cards import DECK, Cards
from tablee.games.schotten_totten.formations import Formation
from tablee.games.schotten_totten.moves import parse_move

REMEMBERED = 14
"""The bots look back over this many moves."""

Sides = tuple[tuple[Cards, ...], ...]
"""By seat, then by stone, in the order that the cards were played."""


class Claim(msgspec.Struct, frozen=True):
    stone: int
    seat: int
    ply: int
    """The number of moves in the game when it was made: −1 if it was before a set-up position."""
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
    """The number of moves in the game when it ended: 0 if it was before a set-up position."""
    winner: int
    points: tuple[int, ...]
    sides: Sides
    claims: tuple[Claim, ...]


class SchottenTottenView(View, frozen=True, omit_defaults=True):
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
    earlier: tuple[int, ...] = ()
    """In a game that was set up in a position, the `recent_stones` of that position."""

    def recent_stones(self) -> tuple[int, ...]:
        """Where the round's last few cards went, the latest last. A pass is −1."""
        first = self.past_rounds[-1].end if self.past_rounds else 0
        latest = self.moves[first:][-REMEMBERED:]
        stones = tuple(parse_move(move).stone for move in latest)
        return (stones if first else self.earlier + stones)[-REMEMBERED:]

    def on_the_table(self) -> frozenset[str]:
        return frozenset([card for row in self.sides for side in row for card in side])

    def unseen(self) -> list[str]:
        """The cards that this seat cannot place: in the deck, or in a hidden hand."""
        placed = self.on_the_table().union(self.hand)
        return [card for card in DECK if card not in placed]
