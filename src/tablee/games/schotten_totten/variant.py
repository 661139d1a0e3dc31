"""The options of Schotten Totten, apart from its `Game` so that the rules can import them."""

from collections.abc import Sequence

from tablee.core.game import Game
from tablee.core.options import Option, Preset
from tablee.core.text import _
from tablee.games.schotten_totten.cards import DECK
from tablee.games.schotten_totten.moves import Move
from tablee.games.schotten_totten.view import SchottenTottenView


class SchottenTottenVariant(Game[Move, SchottenTottenView]):
    name = "schotten-totten"
    title = _("Schotten Totten")
    summary = _("Two Highland clans, nine stones, three cards a side. A duel of nerve.")
    view_type = SchottenTottenView
    declared_options = (
        Option(
            "claims",
            "after-play",
            ("after-play", "before-play"),
            _("Claiming stones"),
            {
                "after-play": _("Claims follow your move"),
                "before-play": _("Claims wait for your next turn"),
            },
        ),
        Option("rounds", 1, (1, 3), _("Rounds"), {1: _("One round"), 3: _("Three rounds")}),
    )
    presets = (
        Preset("default", _("Standard game"), _("One round")),
        Preset(
            "expert",
            _("Expert variant"),
            _("Claims wait a turn, three rounds"),
            {"claims": "before-play", "rounds": 3},
        ),
    )

    def __init__(self, /, **options: object) -> None:
        super().__init__(**options)
        self.claims_wait = self.options["claims"] == "before-play"
        self.rounds = int(self.options["rounds"])

    def deck(self) -> Sequence[str]:
        return DECK
