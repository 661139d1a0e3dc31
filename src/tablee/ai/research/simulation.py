"""Many games on a game's fast path."""

import random
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import count
from threading import Event
from typing import TYPE_CHECKING

from tablee.ai.bots.arguments import check_game, kernel_seed, whole_number
from tablee.ai.bots.brain import check_view
from tablee.ai.bots.levels import LEVELS, check_level
from tablee.ai.bots.loading import bot, brain_of
from tablee.ai.kernel_brain import KernelBrain
from tablee.core.errors import IllegalMove, TableeError
from tablee.core.game import AnyGame
from tablee.core.text import Text
from tablee.core.view import View

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# Games in one piece of work: small enough that threads finish together and Ctrl-C is heard.
_PIECE = dict.fromkeys(LEVELS, 50) | {"random": 20_000, "expert": 1}
MOST_GAMES = 2**31

PlayGames = Callable[[int, "NDArray[np.int32]"], int]
"""Fills in the scores of the games from a number on, and returns the moves made."""


@dataclass(frozen=True, eq=False)
class Simulation:
    scores: "NDArray[np.int32]"
    """Final scores, games × seats."""
    moves: int
    """Moves made in all the games."""


def simulate(
    game: AnyGame, bots: Sequence[str], games: int, seed: int = 0, threads: int = 1
) -> Simulation:
    """Play `games` games with one bot level a seat. The result doesn't depend on `threads`."""
    _check(game, bots, games, threads)
    return _share_out(_player(game, None, None, bots, seed), bots, games, threads)


def rollouts(
    game: AnyGame,
    view: View,
    bots: Sequence[str],
    games: int,
    seed: int = 0,
    threads: int = 1,
    move: object = None,
) -> Simulation:
    """Like `simulate`, from a view. Each game deals the hidden cards afresh, then makes `move`."""
    _check(game, bots, games, threads)
    check_view(game, view)
    if view.winners is not None:
        raise TableeError(Text("The game is over: there is nothing to play out."))
    text = None if move is None else str(game.parse_move(str(move)))
    if text is not None and text not in view.legal:
        raise IllegalMove(Text("“{move}” is not among the view's legal moves.", {"move": text}))
    return _share_out(_player(game, view, text, bots, seed), bots, games, threads)


def win_shares(scores: "NDArray[np.int32]", seat: int) -> "NDArray[np.float64]":
    """A seat's share of each game's win, where those with the best score share it equally."""
    is_first = scores == scores.max(axis=1, keepdims=True)
    shares: NDArray[np.float64] = is_first[:, seat] / is_first.sum(axis=1)
    return shares


def _player(
    game: AnyGame, view: View | None, move: str | None, bots: Sequence[str], seed: int
) -> PlayGames:
    """On the game's kernel if it has one. Without a view, games start from a fresh deal."""
    if not isinstance(brain := brain_of(game), KernelBrain):
        return partial(_roll_out_readably, game, view, move, bots, kernel_seed(seed))

    from tablee.ai.compiled.playouts import NO_MOVE, play_out, starting_point

    kit = brain.kit
    start = starting_point(kit, game, view, kit.codec.move_code(move) if move else NO_MOVE)
    return partial(play_out, kit, start, bots, kernel_seed(seed))


def _roll_out_readably(
    game: AnyGame,
    view: View | None,
    move: str | None,
    levels: Sequence[str],
    seed: int,
    first: int,
    scores: "NDArray[np.int32]",
) -> int:
    moves = 0
    for row in range(len(scores)):
        rng = random.Random(f"{seed}:{first + row}")
        cards = rng.getrandbits(63)
        state = game.sample_state(view, cards) if view else game.new(cards)
        moves -= state.ply
        players = [bot(game, level, rng.getrandbits(63)) for level in levels]
        if move is not None:
            state.play(move)
        while state.winners is None:
            state.play(players[state.turn].choose(state.view(state.turn)))
        scores[row] = state.scores()
        moves += state.ply
    return moves


def _share_out(play: PlayGames, bots: Sequence[str], games: int, threads: int) -> Simulation:
    import numpy as np

    scores, threads = np.zeros((games, len(bots)), np.int32), max(1, min(threads, games))
    even_share = games if threads == 1 else games // (8 * threads)
    piece = max(1, min(*(_PIECE[level] for level in bots), even_share))
    starts = count(0, piece)
    stop = Event()

    def work() -> int:
        moves = 0
        while (first := next(starts)) < games and not stop.is_set():
            moves += play(first, scores[first : first + piece])
        return moves

    if threads == 1:
        return Simulation(scores, work())
    with ThreadPoolExecutor(threads) as pool:
        try:
            jobs = [pool.submit(work) for _thread in range(threads)]
            return Simulation(scores, sum(job.result() for job in jobs))
        finally:
            stop.set()


def _check(game: AnyGame, bots: Sequence[str], games: int, threads: int) -> None:
    check_game(game)
    if isinstance(bots, str) or len(bots) != game.players:
        raise TableeError(Text(f"Give a list of {game.players} bot levels, one for each seat."))
    for level in bots:
        check_level(level)
    if whole_number("number of games", games) < 0:
        raise TableeError(Text("The number of games cannot be negative."))
    if games > MOST_GAMES:
        raise TableeError(Text(f"One call plays {MOST_GAMES:,} games at most."))
    if whole_number("number of threads", threads) < 1:
        raise TableeError(Text("The number of threads must be 1 or more."))
