"""The options of Lost Cities, apart from its `Game` so that the rules can import them."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import ClassVar

from tablee.core.game import Game
from tablee.core.options import Option, Preset, Value
from tablee.core.text import Text, _
from tablee.games.lost_cities.cards import COLOURS, RULE_SETS
from tablee.games.lost_cities.moves import Move
from tablee.games.lost_cities.view import LostCitiesView


class LostCitiesVariant(Game[Move, LostCitiesView]):
    name = "lost-cities"
    title = _("Lost Cities")
    summary = _("Fund expeditions to far continents, and know when to stop. A duel for two.")
    view_type = LostCitiesView
    declared_options = (
        Option(
            "rules",
            "one-to-ten",
            tuple(RULE_SETS),
            _("Cards"),
            {"one-to-ten": _("Cards 1 to 10"), "two-to-ten": _("Cards 2 to 10, as in the box")},
        ),
        Option(
            "expeditions",
            5,
            (5, 6),
            _("Continents"),
            {5: _("Five continents"), 6: _("Six continents")},
        ),
        Option("rounds", 1, (1, 3), _("Rounds"), {1: _("One round"), 3: _("Three rounds")}),
        Option(
            "take_back",
            False,
            (False, True),
            _("Drawing your own discard"),
            {False: _("Not on the same turn"), True: _("Draw a discard straight back")},
        ),
        Option("draws", "top", ("top", "own-end"), _("Drawing from the deck")),
    )
    duplicate_options: ClassVar[Mapping[str, Value]] = {"draws": "own-end"}
    presets = (
        Preset("default", _("Standard game"), _("Cards 1 to 10, one round")),
        Preset(
            "boxed",
            _("Boxed game"),
            _("Cards 2 to 10, three rounds"),
            {"rules": "two-to-ten", "rounds": 3},
        ),
    )
    pages: ClassVar[Mapping[str, Text]] = {"score-pad": _("Score pad")}

    def __init__(self, /, **options: object) -> None:
        super().__init__(**options)
        self.rule_set = RULE_SETS[str(self.options["rules"])]
        self.colours = COLOURS[: int(self.options["expeditions"])]
        self.rounds = int(self.options["rounds"])
        self.take_back = bool(self.options["take_back"])
        self.own_end = self.options["draws"] == "own-end"

    def deal_count(self) -> int:
        return self.rounds

    def deck(self) -> Sequence[str]:
        return _deck(self.colours, self.rule_set.faces)


@cache
def _deck(colours: str, faces: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(colour + face for colour in colours for face in faces)
