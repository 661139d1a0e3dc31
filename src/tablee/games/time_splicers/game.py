"""Time Splicers with its options chosen."""

import random
from collections import Counter
from typing import TYPE_CHECKING, Any

import msgspec

from tablee.core.game import Game
from tablee.core.options import Option, Preset
from tablee.core.shuffles import Shuffler
from tablee.core.text import Text, _
from tablee.core.tutorial import Tutorial
from tablee.core.view import Departure, seats_of
from tablee.games.time_splicers import reasons
from tablee.games.time_splicers.board import STARTING_TOKENS
from tablee.games.time_splicers.cards import FREEZE, full_deck
from tablee.games.time_splicers.moves import ALL_MOVES, Move, parse_move
from tablee.games.time_splicers.previews import preview, track
from tablee.games.time_splicers.rules import TimeSplicersState, card_spent
from tablee.games.time_splicers.tutorial import TUTORIAL
from tablee.games.time_splicers.view import TimeSplicersView

if TYPE_CHECKING:
    from tablee.ai.brain import Encoding, KernelBrain
    from tablee.ai.training import Trainer


class TimeSplicers(Game[Move, TimeSplicersView]):
    name = "time-splicers"
    title = _("Time Splicers")
    summary = _("Travel along timelines made of cards, and collapse them to win Time Crystals.")
    view_type = TimeSplicersView
    rules_version = 2
    older_rules_versions = (1,)
    player_counts = range(2, 7)
    declared_options = (
        Option("players", 2, player_counts, _("Players")),
        Option("goal", 7, range(1, 16), _("Crystals to win")),
        Option("vortex", 4, range(9), _("Vortex cards")),
        Option("freeze", 4, range(9), _("Freeze cards")),
        Option("max_rounds", 100, range(1, 501), _("Most turns a player")),
    )
    presets = (Preset("standard", _("Standard"), _("The first to hold 7 Time Crystals wins.")),)

    def __init__(self, /, **options: object) -> None:
        super().__init__(**options)
        self.goal = int(self.options["goal"])
        self.max_turns = self.players * int(self.options["max_rounds"])

    def gains_crystals(self, seat: int, left: tuple[Departure, ...]) -> bool:
        """From version 2, a seat that has left gains none."""
        return not left or self.rules_version == 1 or seat not in seats_of(left)

    def deck(self) -> tuple[str, ...]:
        return full_deck(int(self.options["vortex"]), int(self.options["freeze"]))

    def parse_move(self, text: str) -> Move:
        return parse_move(text)

    def all_moves(self) -> tuple[str, ...]:
        return tuple(ALL_MOVES)

    def max_length(self) -> int:
        jumps = STARTING_TOKENS * self.players + self.max_turns  # One fixed point a turn at most.
        freezes = 2 * self.max_turns + jumps  # One at the start of a turn, then one an arrival.
        return 3 * self.max_turns + jumps + freezes  # A main action, a landing and an end.

    def unseen(self, view: TimeSplicersView) -> list[str]:
        """The cards in the deck and in the hands that a view hides, in order."""
        cards = Counter(self.deck())
        cards.subtract(view.hand + view.discards)
        for timeline in view.timelines:
            cards.subtract(timeline.cards + (FREEZE,) * len(timeline.freezes))
        return list(cards.elements())

    def sample_state(self, view: TimeSplicersView, seed: int) -> TimeSplicersState:
        state = TimeSplicersState(self, Shuffler(seed))
        state._imagine(view, random.Random(seed))
        return state

    def previews(self, view: TimeSplicersView) -> dict[str, Any]:
        moves = {move: preview(self, view, parse_move(move)) for move in view.legal}
        aids = {"moves": moves, "tracker": track(self, view)}
        data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(aids))
        return data

    def describe(self, move: str) -> Text:
        return reasons.describe(parse_move(move))

    def explain(self, view: TimeSplicersView, move: str) -> Text | None:
        return reasons.explain(self, view, parse_move(move))

    def reveals(self, before: TimeSplicersView, after: TimeSplicersView) -> bool:
        """A card was put down from a hand, or taken from the deck."""
        return (
            card_spent(parse_move(after.moves[-1])) is not None
            or after.deck_size != before.deck_size
            or any(e.kind == "reshuffle" and e.ply == len(before.moves) for e in after.events)
        )

    def tutorial(self) -> Tutorial:
        return TUTORIAL

    def brain(self) -> "KernelBrain[TimeSplicersView]":
        from tablee.games.time_splicers.ai.brain import TimeSplicersBrain

        return TimeSplicersBrain(self)

    def encoding(self) -> "Encoding":
        return self.brain().encoding()

    def trainer(self, seed: int) -> "Trainer":
        from tablee.games.time_splicers.ai.trainer import TimeSplicersTrainer

        return TimeSplicersTrainer(seed)

    def _deal(self, shuffler: Shuffler) -> TimeSplicersState:
        state = TimeSplicersState(self, shuffler)
        state._set_up()
        return state
