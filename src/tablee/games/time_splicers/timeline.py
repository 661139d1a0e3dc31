"""A timeline: a row of cards of one colour, in rising order."""

import msgspec

from tablee.games.time_splicers.cards import NUMBER, SINGULARITY, in_order

SHORTEST_RUN = 3
COMPLETE_LENGTH = 5


class Timeline(msgspec.Struct, frozen=True):
    colour: str
    cards: tuple[str, ...] = ()
    freezes: tuple[int, ...] = ()
    """The seats that have a freeze on it."""

    def neighbours(self, card: str) -> tuple[str, ...]:
        """The cards on either side of one of its cards, whatever the gap in numbers."""
        place = self.cards.index(card)
        return self.cards[max(place - 1, 0) : place] + self.cards[place + 1 : place + 2]

    def fits_beside(self, new: str, card: str) -> bool:
        """Whether a new card of its colour would fall right beside one of its cards."""
        low, high = sorted((NUMBER[new], NUMBER[card]))
        return not any(low < NUMBER[other] < high for other in self.cards)

    def is_complete(self) -> bool:
        return len(self.cards) >= COMPLETE_LENGTH and NUMBER[self.cards[-1]] == SINGULARITY

    def run_through(self, card: str) -> tuple[str, ...]:
        """The unbroken run of numbers that one of its cards is part of, however short."""
        # Along a run, a card's number and its place in the row rise together.
        offset = NUMBER[card] - self.cards.index(card)
        return tuple(
            other for place, other in enumerate(self.cards) if NUMBER[other] - place == offset
        )

    def refuge_from(self, run: tuple[str, ...]) -> str | None:
        """The nearest card left of a run; failing that, the nearest on its right."""
        start = self.cards.index(run[0])
        if start > 0:
            return self.cards[start - 1]
        return self.cards[len(run)] if len(self.cards) > len(run) else None

    def with_card(self, card: str) -> "Timeline":
        return Timeline(self.colour, in_order((*self.cards, card)), self.freezes)

    def without_cards(self, gone: tuple[str, ...]) -> "Timeline":
        kept = tuple(card for card in self.cards if card not in gone)
        return Timeline(self.colour, kept, self.freezes)

    def with_freeze(self, seat: int) -> "Timeline":
        return Timeline(self.colour, self.cards, (*self.freezes, seat))

    def without_freeze(self, seat: int) -> "Timeline":
        others = tuple(owner for owner in self.freezes if owner != seat)
        return Timeline(self.colour, self.cards, others)
