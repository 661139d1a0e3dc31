"""A position to find the move in: a puzzle, or a mistake to try again."""

from dataclasses import dataclass

from tablee.ai.bots.brain import MoveValue
from tablee.ai.review.grades import Scale, is_close, makes_up_for, percent_in_words, shown_percent
from tablee.ai.review.hints import rival_of, why_best, why_better
from tablee.core.game import AnyState
from tablee.core.text import Text, _


@dataclass(frozen=True)
class Exercise:
    state: AnyState
    values: list[MoveValue]
    """The best move first. A move that is not among them is not a right one."""
    made: str | None = None
    """The move of the game, for a mistake."""

    def check_legal(self, move: str) -> str:
        """The move in its usual spelling. An illegal one raises, with the rule that forbids it."""
        trial = self.state.copy()
        trial.play(move)
        return str(trial.view(None).moves[-1])

    def is_right(self, move: str | None) -> bool:
        """In a puzzle, a good move. For a mistake, one that makes up for it."""
        best, known = self.values[0], {value.move: value for value in self.values}
        if move not in known:
            return False
        if not self.made:
            return is_close(best, known[move])
        answer, made = known[move], known[self.made]
        if not is_close(best, made):
            return makes_up_for(made, best, answer)
        # An earlier release also kept mistakes that lost only points.
        loss = Scale.of(self.state.game).loss
        return is_close(best, answer) and loss(best, answer) <= loss(best, made) / 2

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
