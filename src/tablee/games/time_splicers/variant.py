"""The options of Time Splicers, apart from its `Game` so that the rules can import them."""

from collections import Counter

from tablee.core.game import Game
from tablee.core.options import Option, Preset
from tablee.core.text import _
from tablee.core.view import Departure, seats_of
from tablee.games.time_splicers.cards import FREEZE, full_deck
from tablee.games.time_splicers.moves import Move
from tablee.games.time_splicers.view import TimeSplicersView


class TimeSplicersVariant(Game[Move, TimeSplicersView]):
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

    def unseen(self, view: TimeSplicersView) -> list[str]:
        """The cards in the deck and in the hands that a view hides, in order."""
        cards = Counter(self.deck())
        cards.subtract(view.hand + view.discards)
        for timeline in view.timelines:
            cards.subtract(timeline.cards + (FREEZE,) * len(timeline.freezes))
        return list(cards.elements())
