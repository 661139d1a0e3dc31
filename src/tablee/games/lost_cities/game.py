"""Lost Cities' `Game`, which joins its options, rules, aids and bots."""

from collections.abc import Sequence
from typing import Any

from tablee.ai.kernel_brain import KernelBrain, KernelGame
from tablee.ai.review.reasons import MeasuredReasons
from tablee.core.shuffles import Shuffler
from tablee.core.text import Text
from tablee.core.tutorial import Tutorial
from tablee.games.lost_cities.cards import HAND_SIZE
from tablee.games.lost_cities.comparison import KINDS, ExpeditionComparison
from tablee.games.lost_cities.lessons import LESSONS
from tablee.games.lost_cities.moves import ACTIONS, DECK, MOVES, Move, parse_move
from tablee.games.lost_cities.positions import LostCitiesNotation
from tablee.games.lost_cities.previews import Outlook, previews
from tablee.games.lost_cities.rules import STALL_LIMIT, LostCitiesState
from tablee.games.lost_cities.tutorial import tutorial
from tablee.games.lost_cities.variant import LostCitiesVariant
from tablee.games.lost_cities.view import LostCitiesView
from tablee.games.lost_cities.words import describe


class LostCities(KernelGame, MeasuredReasons, LostCitiesVariant):
    mistake_kinds = KINDS
    lessons = LESSONS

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

    def position_notation(self) -> LostCitiesNotation:
        return LostCitiesNotation(self)

    def previews(self, view: LostCitiesView) -> dict[str, Any]:
        return previews(self, view)

    def describe(self, move: str) -> Text:
        return describe(parse_move(move))

    def comparison(self, view: LostCitiesView, better: str, worse: str) -> ExpeditionComparison:
        outlook = Outlook(self, view, view.turn)
        return ExpeditionComparison(outlook, parse_move(better), parse_move(worse), self.rounds)

    def tutorial(self) -> Tutorial:
        return tutorial(LostCities().deck())

    def reveals(self, before: LostCitiesView, after: LostCitiesView) -> bool:
        """A draw from the deck shows a new card, and so does putting down a card not yet known."""
        move = parse_move(after.moves[-1])
        return move.source == DECK or move.card not in before.known[before.turn]

    def brain(self) -> KernelBrain:
        return KernelBrain(self, f"{__package__}.ai", usual_margin=32, review_work=100)

    def _deal(self, shuffler: Shuffler) -> LostCitiesState:
        return LostCitiesState(self, shuffler)
