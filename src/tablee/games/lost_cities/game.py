"""Lost Cities with its options chosen."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar

from tablee.core.game import Game
from tablee.core.options import Option, Preset
from tablee.core.shuffles import Shuffler
from tablee.core.text import Text, _
from tablee.core.tutorial import Tutorial
from tablee.games.lost_cities.cards import COLOURS, HAND_SIZE, RULE_SETS
from tablee.games.lost_cities.moves import ACTIONS, DECK, MOVES, Move, parse_move
from tablee.games.lost_cities.previews import Outlook, previews
from tablee.games.lost_cities.reasons import describe, explain
from tablee.games.lost_cities.rules import STALL_LIMIT, LostCitiesState
from tablee.games.lost_cities.tutorial import tutorial
from tablee.games.lost_cities.view import LostCitiesView

if TYPE_CHECKING:
    from tablee.ai.brain import Encoding, KernelBrain
    from tablee.ai.training import Trainer


class LostCities(Game[Move, LostCitiesView]):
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
            {False: _("Not on the same turn"), True: _("A discard may be drawn straight back")},
        ),
    )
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

    def deck(self) -> Sequence[str]:
        return _deck(self.colours, self.rule_set.faces)

    def parse_move(self, text: str) -> Move:
        return parse_move(text)

    def all_moves(self) -> Sequence[str]:
        """By card (colour, then wager and rising numbers), then action, then source, deck first."""
        return [
            MOVES[action, card][source].text
            for card in dict.fromkeys(self.deck())
            for action in ACTIONS
            for source in (DECK, *self.colours)
        ]

    def max_length(self) -> int:
        return self.rounds * (len(self.deck()) - 2 * HAND_SIZE) * (STALL_LIMIT + 1)

    def sample_state(self, view: LostCitiesView, seed: int) -> LostCitiesState:
        return LostCitiesState.sampled(self, view, seed)

    def previews(self, view: LostCitiesView) -> dict[str, Any]:
        return previews(self, view)

    def describe(self, move: str) -> Text:
        return describe(parse_move(move))

    def explain(self, view: LostCitiesView, move: str) -> Text | None:
        return explain(Outlook(self, view, view.turn), parse_move(move))

    def tutorial(self) -> Tutorial:
        return tutorial(LostCities().deck())

    def reveals(self, before: LostCitiesView, after: LostCitiesView) -> bool:
        """A draw from the deck shows a new card, and so does putting down a card not yet known."""
        move = parse_move(after.moves[-1])
        return move.source == DECK or move.card not in before.known[before.turn]

    def brain(self) -> "KernelBrain[LostCitiesView]":
        from tablee.games.lost_cities.ai.brain import LostCitiesBrain

        return LostCitiesBrain(self)

    def encoding(self) -> "Encoding":
        return self.brain().encoding()

    def trainer(self, seed: int) -> "Trainer":
        from tablee.games.lost_cities.ai.trainer import LostCitiesTrainer

        return LostCitiesTrainer(seed)

    def _deal(self, shuffler: Shuffler) -> LostCitiesState:
        return LostCitiesState(self, shuffler)


@cache
def _deck(colours: str, faces: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(colour + face for colour in colours for face in faces)
