"""What one seat knows of a game of Time Splicers."""

from typing import Literal

import msgspec

from tablee.core.view import View
from tablee.games.time_splicers.timeline import Timeline

PORTAL = "portal"
DISPLACED = "displaced"
"""With `PORTAL`, where a meeple is when it stands on no card."""

EventKind = Literal[
    "fixed-point", "lifted", "empty", "complete", "partial", "reveal", "reshuffle", "overflow"
]


class GameEvent(msgspec.Struct, frozen=True, omit_defaults=True):
    """Something that a move set off, in sight of everyone."""

    ply: int
    """The index of that move in `moves`."""
    kind: EventKind
    cards: tuple[str, ...] = ()
    """The cards that lined up, collapsed, were revealed or were thrown away. For a lifted
    freeze, the card that its owner came to."""
    seats: tuple[int, ...] = ()
    """Whose meeples it moved, or whose freeze was lifted."""
    to: str = ""
    """Where those meeples went: a card, or `displaced`."""
    crystals: int = 0
    tokens: int = 0
    """With `crystals`, what the mover gained or lost by it."""


class Earnings(msgspec.Struct, frozen=True):
    """A player's crystals by the kind of event that gave or took them."""

    empty: int = 0
    partial: int = 0
    complete: int = 0
    overflow: int = 0


class Start(msgspec.Struct, frozen=True):
    """Of a game that was set up in a position: who was to move, and the verb of the move before."""

    turn: int
    verb: str


class TimeSplicersView(View, frozen=True, omit_defaults=True):
    """`scores` are the crystals held."""

    hand: tuple[str, ...]
    """Empty for a spectator."""
    hand_sizes: tuple[int, ...]
    timelines: tuple[Timeline, ...]
    """Those on the table, in the order B, G, R, Y."""
    meeples: tuple[str, ...]
    """For each seat: a card, `portal` or `displaced`."""
    tokens: tuple[int, ...]
    earnings: tuple[Earnings, ...]
    discards: tuple[str, ...]
    deck_size: int
    acted: bool
    """Whether the turn's main action has been taken."""
    turns_finished: int
    kept: tuple[str, ...]
    """The numbered cards that were in someone's hand at the last reshuffle, so are not in the
    deck. Anyone can work them out: they are those that were nowhere in sight."""
    events: tuple[GameEvent, ...]
    """Those of the latest moves, oldest first."""
    start: Start | None = None

    def last_verb(self) -> str:
        if self.moves:
            return self.moves[-1].partition(" ")[0]
        return self.start.verb if self.start else "end"
