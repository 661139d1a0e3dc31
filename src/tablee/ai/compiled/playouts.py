"""Whole games on a kernel: from a fresh deal, or from determinizations of an information set."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tablee.ai.bots.levels import LEVELS
from tablee.ai.compiled.decisions import BotMemory, decide_of, new_memory
from tablee.ai.compiled.kit import Kit
from tablee.ai.compiled.policy import MODULES
from tablee.ai.rng import Words, below, bits, stream
from tablee.core.game import AnyGame
from tablee.core.view import View

Scores = NDArray[np.int32]

FRESH_DEAL, NO_MOVE = -2, -1
RANDOM, OUTSIDER = LEVELS.index("random"), -1
"""Indices of levels. The moves of an `OUTSIDER` are chosen by the caller, in Python."""


class StartingPoint(NamedTuple):
    """Where games start: an information set and a first move, or the options and `FRESH_DEAL`."""

    seen: Words
    move: int


def starting_point(
    kit: Kit, game: AnyGame, view: View | None, move: int = NO_MOVE
) -> StartingPoint:
    if view is None:
        return StartingPoint(kit.codec.blank_state(game), FRESH_DEAL)
    return StartingPoint(kit.encode(game, view), move)


def play_out(
    kit: Kit,
    start_from: StartingPoint,
    levels: Sequence[str],
    seed: int,
    first: int,
    scores: Scores,
) -> int:
    """Fill in the scores of games `first`, `first + 1`…, and return the moves made."""
    moves = len(scores) * (start_from.move >= 0)
    if set(levels) == {"random"}:
        # This needs neither the network nor its compiling.
        row, legal = new_rows(start_from, 1)[0], np.empty(kit.rules.MAX_MOVES, np.int64)
        return moves + _random_games(kit)(start_from, row, legal, seed, first, scores)
    rows = start_rows(kit, start_from, len(scores), seed, first)
    ranks = np.tile([LEVELS.index(level) for level in levels], (len(rows), 1))
    moves += play_on(kit, rows, ranks)
    _scoring(kit)(rows, scores)
    return moves


def new_rows(start_from: StartingPoint, count: int) -> Words:
    """A row is a state, then the players' generator: the deal is the same whoever plays it."""
    return np.tile(np.append(start_from.seen, 0), (count, 1))


def start_rows(kit: Kit, start_from: StartingPoint, count: int, seed: int, first: int = 0) -> Words:
    rows = new_rows(start_from, count)
    _starting(kit)(start_from, rows, seed, first)
    return rows


def play_on(kit: Kit, rows: Words, levels: Words) -> int:
    """Play each game until it ends or awaits an `OUTSIDER`. `levels` is games × seats."""
    seen, legal = np.empty(kit.rules.SIZE, np.int64), np.empty(kit.rules.MAX_MOVES, np.int64)
    return _playing_on(kit)(rows, levels, new_memory(kit), seen, legal)


@cache
def restart_of(kit: Kit) -> Callable[[StartingPoint, Words], None]:
    rules, codec, size = kit.rules, kit.codec, kit.rules.SIZE

    @kit.inline
    def restart(start_from: StartingPoint, row: Words) -> None:
        if start_from.move == FRESH_DEAL:
            row[0] = bits(row[size:])
            rules.deal(row)
        else:
            codec.determinize(start_from.seen, row, row[size:])
            if start_from.move != NO_MOVE:
                rules.play(row, start_from.move)

    return restart


@cache
def random_move_of(kit: Kit) -> Callable[[Words, Words, Words], int]:
    """A uniform pick, by the game's own shortcut if it has one. `legal` is room for a list."""
    rules, tuned = kit.rules, getattr(kit.optional("playouts"), "random_move", None)

    def listed_move(state: Words, rng: Words, legal: Words) -> int:
        return int(legal[below(rng, rules.legal_moves(state, legal))])

    if tuned is None:
        return kit.inline(listed_move)

    @kit.inline
    def tuned_move(state: Words, rng: Words, _legal: Words) -> int:
        return int(tuned(state, rng))

    return tuned_move


@cache
def random_play_of(kit: Kit) -> Callable[[Words, Words, Words, Words | None], int]:
    """Finish a game, by its own tuned loop if it has one. With a `log`, write each move there."""
    rules, random_move = kit.rules, random_move_of(kit)
    tuned = getattr(kit.optional("playouts"), "play_randomly", None)

    def plain_loop(state: Words, rng: Words, legal: Words, log: Words | None) -> int:
        moves = 0
        while not rules.is_over(state):
            move = random_move(state, rng, legal)
            rules.play(state, move)
            if log is not None:
                log[moves] = move
            moves += 1
        return moves

    if tuned is None:
        return kit.inline(plain_loop)

    @kit.inline
    def tuned_loop(state: Words, rng: Words, _legal: Words, log: Words | None) -> int:
        return int(tuned(state, rng, log))

    return tuned_loop


@cache
def _random_games(kit: Kit) -> Callable[..., int]:
    rules, size = kit.rules, kit.rules.SIZE
    restart, play_randomly = restart_of(kit), random_play_of(kit)

    @kit.kernel("playouts")
    def random_games(
        start_from: StartingPoint, row: Words, legal: Words, seed: int, first: int, scores: Scores
    ) -> int:
        moves = 0
        for number in range(len(scores)):
            row[size] = stream(seed, first + number)
            restart(start_from, row)
            moves += play_randomly(row, row[size:], legal, None)
            for seat in range(scores.shape[1]):
                scores[number, seat] = rules.score_of(row, seat)
        return moves

    return random_games


@cache
def _starting(kit: Kit) -> Callable[..., None]:
    restart, size = restart_of(kit), kit.rules.SIZE

    @kit.kernel()
    def start(start_from: StartingPoint, rows: Words, seed: int, first: int) -> None:
        for number in range(len(rows)):
            rows[number, size] = stream(seed, first + number)
            restart(start_from, rows[number])

    return start


@cache
def _playing_on(kit: Kit) -> Callable[..., int]:
    rules, codec, size = kit.rules, kit.codec, kit.rules.SIZE
    decide, random_move = decide_of(kit), random_move_of(kit)

    @kit.kernel(*MODULES, "playouts")
    def play_on(rows: Words, levels: Words, memory: BotMemory, seen: Words, legal: Words) -> int:
        moves = 0
        for number in range(len(rows)):
            state, rng = rows[number], rows[number, size:]
            while not rules.is_over(state) and levels[number, rules.turn(state)] != OUTSIDER:
                level = levels[number, rules.turn(state)]
                if level == RANDOM or rules.legal_moves(state, legal) == 1:
                    move = random_move(state, rng, legal)
                else:
                    # A policy never gets the state itself, so it cannot cheat.
                    codec.hide(state, rules.turn(state), seen)
                    move = decide(seen, level, memory, rng)
                rules.play(state, move)
                moves += 1
        return moves

    return play_on


@cache
def _scoring(kit: Kit) -> Callable[[Words, Scores], None]:
    rules = kit.rules

    @kit.kernel()
    def write_scores(rows: Words, scores: Scores) -> None:
        for number in range(len(rows)):
            for seat in range(scores.shape[1]):
                scores[number, seat] = rules.score_of(rows[number], seat)

    return write_scores
