"""A position to find the move in: a puzzle, or a mistake to try again."""

from dataclasses import dataclass

from tablee.ai.bots.brain import MoveValue
from tablee.ai.review.grades import Scale, whole_percent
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
        scale, known = Scale.of(self.state.game), {value.move: value for value in self.values}
        if move not in known or not scale.is_close(best := self.values[0], known[move]):
            return False
        return (
            not self.made or scale.loss(best, known[move]) <= scale.loss(best, known[self.made]) / 2
        )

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
        more, less = whole_percent(right.chance), whole_percent((other or right).chance)
        if more <= less:
            return reason
        return _(
            "{reason} Chance of winning: {more}% instead of {less}%.",
            reason=reason,
            more=more,
            less=less,
        )
