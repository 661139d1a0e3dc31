"""A position to find the move in: a puzzle, a lesson's exercise, or a mistake to try again."""

from dataclasses import dataclass
from functools import cached_property

from tablee.ai.bots.brain import MoveValue
from tablee.ai.review.grades import (
    THRESHOLDS,
    Scale,
    grade,
    is_close,
    makes_up_for,
    percent_in_words,
    shown_percent,
)
from tablee.ai.review.reasons import Evidence, explain, sentences
from tablee.ai.review.tries import Contrast
from tablee.core.game import AnyState
from tablee.core.text import Text, _
from tablee.core.view import View

DISTANCES = {
    "inaccuracy": _("Close, but there is a better move."),
    "mistake": _("That is a mistake."),
    "blunder": _("That is far off."),
}


@dataclass(frozen=True)
class Exercise:
    state: AnyState
    values: list[MoveValue]
    """The best move first. A move that is not among them is not a right one."""
    made: str | None = None
    """The move of the game, for a mistake."""
    evidence: Evidence = ()
    """Where `made` and the best move differ, if that is already known."""

    @cached_property
    def view(self) -> View:
        view: View = self.state.view(self.state.turn)
        return view

    def value_of(self, move: str | None) -> MoveValue | None:
        return next((value for value in self.values if value.move == move), None)

    def is_right(self, move: str | None) -> bool:
        """In a puzzle, a good move. For a mistake, one that makes up for it."""
        best, answer, made = self.values[0], self.value_of(move), self.value_of(self.made)
        if answer is None:
            return False
        if made is None:
            return is_close(best, answer)
        if not is_close(best, made):
            return makes_up_for(made, best, answer)
        # An earlier release also kept mistakes that lost only points.
        loss = Scale.of(self.state.game).loss
        return is_close(best, answer) and loss(best, answer) <= loss(best, made) / 2

    def unmeasured(self, better: MoveValue, worse: str | None) -> Contrast:
        """What can be said with no worker to play the two moves out."""
        other = self.value_of(worse) if worse else next(iter(self.values[1:]), None)
        if other is None:
            return Contrast(better, None, None)
        known = self.evidence if (better, other.move) == (self.values[0], self.made) else ()
        found = explain(self.state.game, self.view, better.move, other.move, known)
        return Contrast(better, other, found)


def solution_in_words(contrast: Contrast) -> Text | None:
    return _joined(contrast.explanation and contrast.explanation.text, _chances(contrast))


def distance_of(contrast: Contrast) -> Text:
    """How far off a wrong try is."""
    if contrast.worse is None:
        return _("There is a better move.")
    given = grade(contrast.better, contrast.worse)
    return DISTANCES[given if given in THRESHOLDS else "inaccuracy"]


def clue_in(contrast: Contrast) -> Text | None:
    """Why a try is wrong, with no word of the solution."""
    return _joined(_chances(contrast), contrast.explanation and contrast.explanation.clue)


def _joined(*texts: Text | None) -> Text | None:
    said = [*filter(None, texts)]
    return sentences(*said) if said else None


def _chances(contrast: Contrast) -> Text | None:
    more, less = shown_percent(contrast.better), shown_percent(contrast.worse or contrast.better)
    if more <= less:
        return None
    values = {"more": percent_in_words(more), "less": percent_in_words(less)}
    return _("Your chance of winning falls from {more} to {less}.", **values)
