"""All that lies face up, and what a move does to it. Nothing here touches a hand or the deck."""

import copy
from dataclasses import dataclass
from typing import Any, Self

from msgspec.structs import replace

from tablee.games.time_splicers.cards import COLOURS, FREEZE, NUMBER, colour_of
from tablee.games.time_splicers.timeline import SHORTEST_RUN, Timeline
from tablee.games.time_splicers.view import (
    DISPLACED,
    PORTAL,
    Earnings,
    EventKind,
    GameEvent,
    TimeSplicersView,
)

STARTING_TOKENS = 2
FREEZE_MARKERS = 2
FIXED_POINT_CARDS = 3
PAYING_LENGTH = 3
"""A deserted timeline must be this long to give a crystal."""
EVENTS_KEPT = 100
"""Enough to tell a usual game whole, while the view of an endless one stays small."""


@dataclass(slots=True)
class Board:
    timelines: dict[str, Timeline]
    meeples: list[str]
    tokens: list[int]
    crystals: list[int]
    earnings: list[Earnings]
    discards: list[str]
    events: tuple[GameEvent, ...] = ()
    ply: int = 0
    """The move being made, with which events are stamped."""
    pays: bool = True
    """Whether collapses give the mover crystals."""

    @classmethod
    def bare(cls, players: int) -> Self:
        """The board before the first Reveal, which will put every meeple on its card."""
        return cls(
            timelines={},
            meeples=[DISPLACED] * players,
            tokens=[STARTING_TOKENS] * players,
            crystals=[0] * players,
            earnings=[Earnings()] * players,
            discards=[],
        )

    @classmethod
    def seen_in(cls, view: TimeSplicersView) -> Self:
        return cls(
            {timeline.colour: timeline for timeline in view.timelines},
            list(view.meeples),
            list(view.tokens),
            list(view.scores),
            list(view.earnings),
            list(view.discards),
            view.events,
            len(view.moves),
        )

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.timelines, twin.meeples = self.timelines.copy(), self.meeples.copy()
        twin.tokens, twin.crystals = self.tokens.copy(), self.crystals.copy()
        twin.earnings, twin.discards = self.earnings.copy(), self.discards.copy()
        return twin

    def rows(self) -> tuple[Timeline, ...]:
        return tuple([self.timelines[colour] for colour in COLOURS if colour in self.timelines])

    def cards(self) -> list[str]:
        """Every card that a meeple could stand on."""
        return [card for timeline in self.rows() for card in timeline.cards]

    def cards_numbered(self, number: int) -> tuple[str, ...]:
        return tuple([card for card in self.cards() if NUMBER[card] == number])

    def timeline_at(self, place: str) -> Timeline | None:
        return self.timelines.get(colour_of(place)) if place in NUMBER else None

    def seats_on(self, places: tuple[str, ...]) -> tuple[int, ...]:
        return tuple([seat for seat, place in enumerate(self.meeples) if place in places])

    def free_markers(self, seat: int) -> int:
        return FREEZE_MARKERS - sum(seat in line.freezes for line in self.timelines.values())

    def play(self, seat: int, card: str) -> None:
        """Put a card down and go onto it."""
        colour = colour_of(card)
        self.timelines[colour] = self.timelines.get(colour, Timeline(colour)).with_card(card)
        if len(parallel := self.cards_numbered(NUMBER[card])) >= FIXED_POINT_CARDS:
            self.award(seat, "fixed-point", parallel, tokens=1)
        self.go(seat, card)
        timeline = self.timelines[colour]
        if timeline.is_complete():
            self._collapse(seat, "complete", timeline.cards, crystals=2)
        elif len(run := timeline.run_through(card)) >= SHORTEST_RUN:
            self._collapse(seat, "partial", run, crystals=1)

    def go(self, seat: int, place: str) -> None:
        """Take a meeple to a card or into the Portal. A timeline that it deserts collapses."""
        left, entered = self.timeline_at(self.meeples[seat]), self.timeline_at(place)
        self.meeples[seat] = place
        if entered is left:
            return
        if entered and seat in entered.freezes:
            self.timelines[entered.colour] = entered.without_freeze(seat)
            self.discards.append(FREEZE)
            self.tell("lifted", cards=(place,), seats=(seat,))
        if left and not left.freezes and not self.seats_on(left.cards):
            self._collapse(seat, "empty", left.cards, int(len(left.cards) >= PAYING_LENGTH))

    def land(self, card: str) -> None:
        for seat in self.seats_on((DISPLACED,)):
            self.go(seat, card)

    def freeze(self, seat: int) -> None:
        colour = colour_of(self.meeples[seat])
        self.timelines[colour] = self.timelines[colour].with_freeze(seat)

    def reveal(self, card: str) -> None:
        """Start the only timeline. Meeples in the Portal stay there."""
        self.timelines[colour_of(card)] = Timeline(colour_of(card), (card,))
        self.tell("reveal", cards=(card,), seats=self.seats_on((DISPLACED,)), to=card)
        self.land(card)

    def overflow(self, seat: int, hand: tuple[str, ...]) -> None:
        """Discard a whole hand. It costs a token or, failing that, a crystal."""
        self.discards += hand
        if self.tokens[seat]:
            self.award(seat, "overflow", hand, tokens=-1)
        else:
            self.award(seat, "overflow", hand, crystals=-min(self.crystals[seat], 1))

    def in_portal(self, seat: int) -> bool:
        return self.meeples[seat] == PORTAL

    def award(
        self,
        seat: int,
        kind: EventKind,
        cards: tuple[str, ...],
        crystals: int = 0,
        tokens: int = 0,
        **details: Any,
    ) -> None:
        self.crystals[seat] += crystals
        self.tokens[seat] += tokens
        if crystals:
            earned = self.earnings[seat]
            self.earnings[seat] = replace(earned, **{kind: getattr(earned, kind) + crystals})
        self.tell(kind, cards=cards, crystals=crystals, tokens=tokens, **details)

    def tell(self, kind: EventKind, **details: Any) -> None:
        events = (*self.events, GameEvent(self.ply, kind, **details))
        if len(events) > EVENTS_KEPT:  # Forget a whole move, so that none is ever half told.
            events = tuple([event for event in events if event.ply != events[0].ply])
        self.events = events

    def _collapse(self, seat: int, kind: EventKind, cards: tuple[str, ...], crystals: int) -> None:
        """Discard a run or a whole timeline, and move the meeples that stood there."""
        timeline = self.timelines.pop(colour_of(cards[0]))
        self.discards += cards
        if refuge := timeline.refuge_from(cards):
            self.timelines[timeline.colour] = timeline.without_cards(cards)
        else:
            self.discards += [FREEZE] * len(timeline.freezes)
        stranded = self.seats_on(cards)
        to = (refuge or DISPLACED) if stranded else ""
        for other in stranded:
            self.meeples[other] = to
        self.award(seat, kind, cards, crystals if self.pays else 0, seats=stranded, to=to)
