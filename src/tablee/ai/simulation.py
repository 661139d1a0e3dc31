"""Many games on a game's fast path."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import count
from threading import Event
from typing import TYPE_CHECKING

from tablee.ai.bots import brain_of, check_level
from tablee.core.errors import TableeError
from tablee.core.game import AnyGame
from tablee.core.text import Text

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# Games in one piece of work: small enough that threads finish together and Ctrl-C is heard.
_PIECE = {"random": 20_000, "easy": 500, "medium": 50, "expert": 1}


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
    import numpy as np

    _check(game, bots, games, threads)
    brain = brain_of(game)
    scores = np.zeros((games, game.players), np.int32)
    piece = max(1, min(*(_PIECE[level] for level in bots), games // (8 * threads)))
    starts = count(0, piece)
    stop = Event()

    def work() -> int:
        moves = 0
        while (first := next(starts)) < games and not stop.is_set():
            moves += brain.play_out(bots, seed % 2**63, first, scores[first : first + piece])
        return moves

    with ThreadPoolExecutor(threads) as pool:
        try:
            jobs = [pool.submit(work) for _thread in range(threads)]
            return Simulation(scores, sum(job.result() for job in jobs))
        finally:
            stop.set()


def _check(game: AnyGame, bots: Sequence[str], games: int, threads: int) -> None:
    if isinstance(bots, str) or len(bots) != game.players:
        raise TableeError(Text(f"Give a list of {game.players} bot levels, one for each seat."))
    for level in bots:
        check_level(level)
    if games < 0:
        raise TableeError(Text("The number of games cannot be negative."))
    if threads < 1:
        raise TableeError(Text("The number of threads must be 1 or more."))
