"""A position to find the move in: a puzzle, or a mistake to try again."""

from dataclasses import dataclass

from tablee.ai.bots.brain import MoveValue
from tablee.ai.review.grades import Scale, is_close, percent_in_words, shown_loss, shown_percent
from tablee.ai.review.hints import rival_of, why_best, why_better
from tablee.core.game import AnyState
from tablee.core.text import Text, _


@dataclass(frozen=True)
class Exercise:
    state: AnyState
    values: list[MoveValue]
    """The best move first. A move that is not among them is not a good one."""
    made: str | None = None
    """The move of the game, for a mistake."""

    def check_legal(self, move: str) -> str:
        """The move in its usual spelling. An illegal one raises, with the rule that forbids it."""
        trial = self.state.copy()
        trial.play(move)
        return str(trial.view(None).moves[-1])

    def is_right(self, move: str | None) -> bool:
        """A good move, which for a mistake must also win back half of what that lost."""
        best, known = self.values[0], {value.move: value for value in self.values}
        if move not in known or not is_close(best, known[move]):
            return False
        if not self.made:
            return True
        # An earlier release also kept mistakes that lost only points.
        in_points = is_close(best, known[self.made])
        loss = Scale.of(self.state.game).loss if in_points else shown_loss
        return loss(best, known[move]) <= loss(best, known[self.made]) / 2

    def reason(self, move: str | None) -> Text:
        """Why this right move, or else the best one, beats the move of the game or the obvious."""
        game, view = self.state.game, self.state.view(self.state.turn)
        known = {value.move: value for value in self.values}
        if self.made is None:
            right, other = self.values[0], rival_of(game, view, self.values)
            reason = why_best(game, view, self.values)
        else:
            right, other = (
                known[move] if move and self.is_right(move) else self.values[0],
                known[self.made],
            )
            reason = why_better(game, view, right, other)
        more, less = shown_percent(right), shown_percent(other or right)
        if more <= less:
            return reason
        return _(
            "{reason} Chance of winning: {more} instead of {less}.",
            reason=reason,
            more=percent_in_words(more),
            less=percent_in_words(less),
        )
