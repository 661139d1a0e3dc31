"""Puzzles: positions from bots' games in which one move is clearly best, and is not obvious."""

import hashlib
from collections.abc import Iterator

import msgspec

from tablee.ai.bots.brain import EXPERT_SEED, MoveValue
from tablee.ai.bots.loading import bot, brain_of
from tablee.ai.review.evaluation import evaluate
from tablee.ai.review.hints import rival_of
from tablee.core.game import AnyGame, AnyState
from tablee.core.options import Value
from tablee.core.registry import game_class
from tablee.core.view import View

SHIPPED = "puzzles.json"
"""In a game's folder: a list of puzzles for a site that has found none yet."""
GAP = 0.05
"""The least chance of winning by which the solution beats every other move."""
BUDGETS = {0.02: 0.7 * GAP, 1.0: GAP, 10.0: GAP}
"""The searches that a position must pass in turn, with the gap that each asks for."""
FEWEST_MOVES = 4
WEAK_BOTS = 3
VALUES_KEPT = 4


class Puzzle(msgspec.Struct, frozen=True):
    game: str
    options: dict[str, Value]
    rules_version: int
    seed: int
    moves: tuple[str, ...]
    values: list[MoveValue]
    """From `evaluate`: the solution, the next best moves, and the one to compare with."""

    @property
    def id(self) -> str:
        position = self.game, self.options, self.rules_version, self.seed, self.moves
        return hashlib.blake2b(msgspec.json.encode(position), digest_size=8).hexdigest()

    def position(self) -> AnyState:
        state = game_class(self.game).from_options(self.options, self.rules_version).new(self.seed)
        for move in self.moves:
            state.play(move)
        return state


def shipped(game: type[AnyGame]) -> list[Puzzle]:
    path = game.folder() / SHIPPED
    found = msgspec.json.decode(path.read_bytes(), type=list[Puzzle]) if path.exists() else []
    return [puzzle for puzzle in found if puzzle.game == game.name]


def search(game: AnyGame, seeds: range) -> Iterator[Puzzle]:
    """At most one from each game, so that no two are alike, and only as a turn begins."""
    for seed in seeds:
        state, player, last_mover = game.new(seed), bot(game, "medium", seed), None
        while state.winners is None:
            view = state.view(state.turn)
            if state.turn != last_mover and (values := solution(game, view)):
                yield Puzzle(game.name, game.options, game.rules_version, seed, view.moves, values)
                break
            last_mover = state.turn
            state.play(player.choose(view))


def solution(game: AnyGame, view: View) -> list[MoveValue] | None:
    """The values to keep, if the position makes a puzzle."""
    if len(view.legal) < FEWEST_MOVES:
        return None
    weak = [brain_of(game).stand_in(view, EXPERT_SEED)]
    weak += [str(bot(game, "easy", seed).choose(view)) for seed in range(WEAK_BOTS)]
    found = {}
    for budget, gap in BUDGETS.items():
        best, *others = found[budget] = evaluate(game, view, budget)
        is_clear = best.chance - max(value.chance for value in others) >= gap
        if not is_clear or best.move in weak or len({each[0].move for each in found.values()}) > 1:
            return None
    values = found[1.0]
    kept = *values[:VALUES_KEPT], rival_of(game, view, values)
    return [value for value in values if value in kept]
