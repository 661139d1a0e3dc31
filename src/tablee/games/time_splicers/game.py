"""Time Splicers' `Game`, which joins its options, rules, aids and bots."""

import random
from typing import Any

import msgspec

from tablee.ai.kernel_brain import KernelBrain, KernelGame
from tablee.ai.review.reasons import MeasuredReasons
from tablee.core.shuffles import Shuffler
from tablee.core.text import Text
from tablee.core.tutorial import Tutorial
from tablee.games.time_splicers import words
from tablee.games.time_splicers.board import STARTING_TOKENS
from tablee.games.time_splicers.comparison import KINDS, CrystalComparison
from tablee.games.time_splicers.lessons import LESSONS
from tablee.games.time_splicers.moves import ALL_MOVES, Move, parse_move
from tablee.games.time_splicers.positions import TimeSplicersNotation
from tablee.games.time_splicers.previews import preview, track
from tablee.games.time_splicers.rules import TimeSplicersState, card_spent
from tablee.games.time_splicers.tutorial import TUTORIAL
from tablee.games.time_splicers.variant import TimeSplicersVariant
from tablee.games.time_splicers.view import TimeSplicersView


class TimeSplicers(KernelGame, MeasuredReasons, TimeSplicersVariant):
    mistake_kinds = KINDS
    lessons = LESSONS

    def parse_move(self, text: str) -> Move:
        return parse_move(text)

    def all_moves(self) -> tuple[str, ...]:
        return tuple(ALL_MOVES)

    def max_length(self) -> int:
        jumps = STARTING_TOKENS * self.players + self.max_turns  # One fixed point a turn at most.
        freezes = 2 * self.max_turns + jumps  # One at the start of a turn, then one an arrival.
        return 3 * self.max_turns + jumps + freezes  # A main action, a landing and an end.

    def sample_state(self, view: TimeSplicersView, seed: int) -> TimeSplicersState:
        state = TimeSplicersState(self, Shuffler(seed))
        state._determinize(view, random.Random(seed))
        return state

    def position_notation(self) -> TimeSplicersNotation:
        return TimeSplicersNotation(self)

    def previews(self, view: TimeSplicersView) -> dict[str, Any]:
        moves = {move: preview(self, view, parse_move(move)) for move in view.legal}
        aids = {"moves": moves, "tracker": track(self, view)}
        data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(aids))
        return data

    def describe(self, move: str) -> Text:
        return words.describe(parse_move(move))

    def comparison(self, view: TimeSplicersView, better: str, worse: str) -> CrystalComparison:
        return CrystalComparison(self, view, parse_move(better), parse_move(worse))

    def describe_points(self, amount: float) -> Text:
        return words.crystals(amount)

    def reveals(self, before: TimeSplicersView, after: TimeSplicersView) -> bool:
        """A card was put down from a hand, or taken from the deck."""
        return (
            card_spent(parse_move(after.moves[-1])) is not None
            or after.deck_size != before.deck_size
            or any(e.kind == "reshuffle" and e.ply == len(before.moves) for e in after.events)
        )

    def tutorial(self) -> Tutorial:
        return TUTORIAL

    def brain(self) -> KernelBrain:
        return KernelBrain(self, f"{__package__}.ai", usual_margin=4, review_work=100)

    def _deal(self, shuffler: Shuffler) -> TimeSplicersState:
        state = TimeSplicersState(self, shuffler)
        state._deal()
        return state
