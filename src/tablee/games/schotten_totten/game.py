"""Schotten Totten's `Game`, which joins its options, rules, aids and bots."""

from collections.abc import Sequence
from typing import Any

from tablee.ai.kernel_brain import KernelBrain, KernelGame
from tablee.ai.review.reasons import MeasuredReasons
from tablee.core.shuffles import Shuffler
from tablee.core.text import Text
from tablee.core.tutorial import Tutorial
from tablee.games.schotten_totten.cards import DECK
from tablee.games.schotten_totten.comparison import KINDS, StoneComparison
from tablee.games.schotten_totten.lessons import LESSONS
from tablee.games.schotten_totten.moves import ALL_MOVES, Move, parse_move
from tablee.games.schotten_totten.positions import SchottenTottenNotation
from tablee.games.schotten_totten.previews import Outlook, previews
from tablee.games.schotten_totten.rule_of_thumb import rule_of_thumb
from tablee.games.schotten_totten.rules import SchottenTottenState
from tablee.games.schotten_totten.tutorial import tutorial
from tablee.games.schotten_totten.variant import SchottenTottenVariant
from tablee.games.schotten_totten.view import SchottenTottenView
from tablee.games.schotten_totten.words import describe


class SchottenTotten(KernelGame, MeasuredReasons, SchottenTottenVariant):
    mistake_kinds = KINDS
    lessons = LESSONS

    def parse_move(self, text: str) -> Move:
        return parse_move(text)

    def all_moves(self) -> Sequence[str]:
        """By card (colour, then number), then stone. The pass is last."""
        return [str(move) for move in ALL_MOVES]

    def max_length(self) -> int:
        """Once each side has had a turn for every place, one pass each settles the round."""
        return self.rounds * (len(DECK) + 2)

    def sample_state(self, view: SchottenTottenView, seed: int) -> SchottenTottenState:
        return SchottenTottenState.sampled(self, view, seed)

    def position_notation(self) -> SchottenTottenNotation:
        return SchottenTottenNotation(self)

    def previews(self, view: SchottenTottenView) -> dict[str, Any]:
        return previews(self, view)

    def describe(self, move: str) -> Text:
        return describe(parse_move(move))

    def comparison(self, view: SchottenTottenView, better: str, worse: str) -> StoneComparison:
        return StoneComparison(Outlook(self, view), parse_move(better), parse_move(worse))

    def tutorial(self) -> Tutorial:
        return tutorial()

    def reveals(self, before: SchottenTottenView, after: SchottenTottenView) -> bool:
        """Only a pass shows no card, unless it ends a round and so brings a new deal."""
        return after.moves[-1] != "pass" or before.past_rounds != after.past_rounds

    def rule_of_thumb(self, view: SchottenTottenView, move: str) -> float:
        return rule_of_thumb(view, parse_move(move))

    def brain(self) -> KernelBrain:
        return KernelBrain(self, f"{__package__}.ai", usual_margin=3, review_work=150)

    def _deal(self, shuffler: Shuffler) -> SchottenTottenState:
        return SchottenTottenState(self, shuffler)
