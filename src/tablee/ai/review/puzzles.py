"""Puzzles: positions from bots' games in which one move is clearly best, and is not obvious."""

import hashlib
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from statistics import fmean

import msgspec

from tablee.ai.bots.brain import EXPERT_SEED, MoveValue, doubted, lead_of
from tablee.ai.bots.loading import bot, brain_of
from tablee.ai.research.simulation import rollouts, win_shares
from tablee.ai.review.confirmation import Gap, play_batch, with_gaps
from tablee.ai.review.evaluation import evaluate
from tablee.ai.review.hints import rival_of
from tablee.core.errors import TableeError
from tablee.core.game import AnyGame, AnyState
from tablee.core.options import Value
from tablee.core.registry import game_class
from tablee.core.view import View

SHIPPED = "puzzles.json"
"""In a game's folder: a list of puzzles for a site that has found none yet."""
GAP, SURE_GAP = 0.06, 0.04
"""By how much the solution beats every other move on fresh deals: on average, and beyond doubt."""
BUDGETS = 0.02, 1.0
"""The searches that must show `SURE_GAP` in turn, before a position is played out."""
RIVALS_FIRST = 2
"""The nearest moves are played out before the rest, since they are what rejects most positions."""
MOST_DEALS = 1000
OTHER_PLAYER, OTHER_DEALS, OTHER_RIVALS = "strong", 400, 6
WHOLE_GAMES = 12
"""One game in this many is searched whole. Of the others only the ending is, which costs less."""
LAST_TURNS, CLOSE_FINISH = 16, 0.1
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
    """The solution, the next best moves, and the one to compare with."""
    confirmed: bool = False
    """Whether these come from fresh deals. Earlier releases stored the evaluation's own."""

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


def find(kind: type[AnyGame], seed: int) -> Puzzle | None:
    """At most one from a game, so that no two are alike. Seeds take the presets in turn."""
    presets = [preset.options for preset in kind.presets] or [{}]
    number, preset = divmod(seed, len(presets))
    game = kind(**presets[preset])
    views = (
        _close_ending(game, seed)
        if number % WHOLE_GAMES
        else _turns(game.new(seed), "medium", seed)
    )
    for view in views:
        if values := solution(game, view):
            position = game.name, game.options, game.rules_version, seed, view.moves
            return Puzzle(*position, values, confirmed=True)
    return None


def _close_ending(game: AnyGame, seed: int) -> Iterable[View]:
    """Beginners leave many cards to play, so in a close finish one move often stands alone."""
    state = game.new(seed)
    views = deque(_turns(state, "beginner", seed), LAST_TURNS)
    margin = max(lead_of(state.scores(), seat) for seat in range(game.players))
    return views if margin * brain_of(game).point_worth <= CLOSE_FINISH else ()


def _turns(state: AnyState, level: str, seed: int) -> Iterator[View]:
    """Bots play the game to its end. Yield the view at the start of each turn."""
    player, last_mover = bot(state.game, level, seed), None
    while state.winners is None:
        view = state.view(state.turn)
        if state.turn != last_mover:
            yield view
        last_mover = state.turn
        state.play(player.choose(view))


def checked(puzzle: Puzzle) -> Puzzle | None:
    """The puzzle with confirmed figures, or None if its solution does not hold."""
    try:
        state = puzzle.position()
        view = state.view(state.turn)
        values = evaluate(state.game, view)
    except TableeError:
        return None  # The game's rules have changed under it.
    kept = values[0].move == puzzle.values[0].move and _confirmed(state.game, view, values)
    return msgspec.structs.replace(puzzle, values=kept, confirmed=True) if kept else None


def solution(game: AnyGame, view: View) -> list[MoveValue] | None:
    """The values to keep, if the position makes a puzzle. The cheapest tests come first."""
    if len(view.legal) < FEWEST_MOVES:
        return None
    for budget in BUDGETS:
        best, *others = values = evaluate(game, view, budget)
        is_clear = best.chance - max(value.chance for value in others) >= SURE_GAP
        if not is_clear or _is_obvious(game, view, best.move):
            return None
    return _confirmed(game, view, values)


def _is_obvious(game: AnyGame, view: View, move: str) -> bool:
    weak = (str(bot(game, "easy", seed).choose(view)) for seed in range(WEAK_BOTS))
    return move in weak or move == brain_of(game).stand_in(view, EXPERT_SEED)


def _confirmed(game: AnyGame, view: View, values: list[MoveValue]) -> list[MoveValue] | None:
    """The values to keep, if the first move beats every other, by the evaluation and played out."""
    best, *others = values
    if not others or best.chance - max(value.chance for value in others) < SURE_GAP:
        return None
    gaps = {value.move: Gap() for value in others}
    for group in others[:RIVALS_FIRST], others[RIVALS_FIRST:]:
        if not _beats_all(game, view, best.move, {value.move: gaps[value.move] for value in group}):
            return None
    if not best.exact:
        # A position that is picked for its large gap is often one that the evaluation misjudges.
        played_out = max((gap.best_chances for gap in gaps.values()), key=len)
        best = replace(best, chance=doubted(fmean(played_out)))
    values = with_gaps([best, *others], gaps)
    if not _holds_for_other_players(game, view, values):
        return None
    kept = *values[:VALUES_KEPT], rival_of(game, view, values)
    return [value for value in values if value in kept]


def _beats_all(game: AnyGame, view: View, best: str, gaps: dict[str, Gap]) -> bool:
    """Each move is played out until it is surely behind, or until one is unlikely to be."""
    while gaps:
        play_batch(brain_of(game), view, best, gaps)
        gaps = {move: gap for move, gap in gaps.items() if gap.least < SURE_GAP or gap.mean < GAP}
        if any(gap.mean + gap.error < GAP or gap.deals >= MOST_DEALS for gap in gaps.values()):
            return False
    return True


def _holds_for_other_players(game: AnyGame, view: View, values: list[MoveValue]) -> bool:
    """A gap may only show how one bot misplays what follows, so another must find it too."""
    if OTHER_PLAYER not in brain_of(game).own_levels:
        return True  # A game with no bots of its own has no other that is quick enough.

    def chance_after(move: str) -> float:
        scores = rollouts(game, view, [OTHER_PLAYER] * game.players, OTHER_DEALS, move=move).scores
        return float(win_shares(scores, view.turn).mean())

    best = chance_after(values[0].move)
    return all(
        best - chance_after(other.move) >= SURE_GAP for other in values[1 : 1 + OTHER_RIVALS]
    )
