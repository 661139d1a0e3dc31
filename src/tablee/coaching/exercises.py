"""A position to find the move in: a puzzle, or a mistake to try again."""

from dataclasses import dataclass

from tablee.ai.advice import why_best, why_better
from tablee.ai.brain import MoveValue
from tablee.ai.grades import Scale
from tablee.core.game import AnyState
from tablee.core.text import Text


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
            return why_best(game, view, self.values)
        right = known[move] if move and self.is_right(move) else self.values[0]
        return why_better(game, view, right, known[self.made])
