"""Matches on duplicate deals: each deal is played once for each rotation of the seats."""

import multiprocessing
import random
import signal
import statistics
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import redirect_stdout
from dataclasses import dataclass
from typing import Any

from tablee.ai.bots.command_bot import MOVE_SECONDS, BotFailed, end_bots_on_signals
from tablee.ai.bots.levels import LEVELS
from tablee.ai.bots.loading import Bot, load_bot
from tablee.ai.research.intervals import Estimate, estimate_mean, estimate_rate
from tablee.core.errors import IllegalMove, TableeError
from tablee.core.game import AnyGame, AnyState
from tablee.core.text import Text, excerpt


@dataclass(frozen=True)
class ArenaGame:
    """One game. `entrants[seat]` is that seat's place in the list of bots."""

    entrants: list[int]
    record: dict[str, Any]
    forfeits: dict[int, str]


@dataclass(frozen=True)
class BotResult:
    bot: str
    win_rate: Estimate
    margin: Estimate
    """Its score less the mean of the others'."""
    forfeits: dict[str, int]
    """How many games it forfeited, by reason."""


@dataclass(frozen=True)
class Match:
    game: AnyGame
    bots: Sequence[str]
    seed: int = 0
    budget: float = 1.0
    move_seconds: float = MOVE_SECONDS

    def play(self, deals: int, jobs: int) -> Iterator[list[ArenaGame]]:
        """Each deal's games, in order. The results don't depend on `jobs`."""
        if jobs == 1:
            yield from map(self.play_deal, range(deals))
            return
        # Forking would copy the compiler's threads and locks.
        pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker)
        others = multiprocessing.active_children()
        try:
            yield from pool.map(self.play_deal, range(deals))
        except BrokenExecutor:
            raise TableeError(Text("A bot killed its process, which ends the match.")) from None
        except BaseException:
            # Otherwise Ctrl-C would wait for the deals in progress, and for any bot that hangs.
            for worker in {*multiprocessing.active_children()} - {*others}:
                worker.terminate()
            raise
        finally:
            pool.shutdown(cancel_futures=True)

    def play_deal(self, deal: int) -> list[ArenaGame]:
        rng = random.Random(f"{self.seed}:{deal}")
        cards = rng.getrandbits(63)
        count = len(self.bots)
        # Standard output belongs to the results, whatever a bot prints.
        with redirect_stdout(sys.stderr):
            return [
                self._play_game([(seat + shift) % count for seat in range(count)], cards, rng)
                for shift in range(count)
            ]

    def _play_game(self, entrants: list[int], cards: int, rng: random.Random) -> ArenaGame:
        state = self.game.new(cards)
        seeds = [rng.getrandbits(63) for _seat in entrants]
        seated: dict[int, Bot] = {}
        forfeits: dict[int, str] = {}
        while state.winners is None:
            seat = state.turn
            entrant = entrants[seat]
            try:
                if seat not in seated:
                    seated[seat] = load_bot(
                        self.bots[entrant], self.game, seeds[seat], self.budget, self.move_seconds
                    )
                _move(state, seated[seat])
            except (Exception, SystemExit) as error:
                if entrant in forfeits or self.bots[entrant] in LEVELS:
                    raise
                forfeits[entrant] = _reason(error)
                state.leave(seat)
                seated[seat] = load_bot("easy", self.game, seeds[seat])
        return ArenaGame(entrants, state.record(), forfeits)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    end_bots_on_signals()


class _IllegalChoice(Exception):
    pass


def _move(state: AnyState, bot: Bot) -> None:
    move = bot.choose(state.view(state.turn))
    try:
        state.play(move)
    except IllegalMove as refusal:
        raise _IllegalChoice(f"illegal move “{excerpt(move)}”: {refusal}") from refusal


def _reason(error: BaseException) -> str:
    if isinstance(error, _IllegalChoice | BotFailed):
        return str(error)
    return excerpt(f"raised {type(error).__name__}: {error}", 200)


def standings(bots: Sequence[str], deals: Iterable[Sequence[ArenaGame]]) -> list[BotResult]:
    """A shared win is split. Intervals treat a deal, not a game, as one sample."""
    wins: list[list[float]] = [[] for _bot in bots]
    margins: list[list[float]] = [[] for _bot in bots]
    forfeits: list[Counter[str]] = [Counter() for _bot in bots]
    for games in deals:
        for entrant in range(len(bots)):
            wins[entrant].append(statistics.fmean(_share(game, entrant) for game in games))
            margins[entrant].append(statistics.fmean(_margin(game, entrant) for game in games))
            forfeits[entrant].update(
                game.forfeits[entrant] for game in games if entrant in game.forfeits
            )
    return [
        BotResult(name, estimate_rate(won, len(bots)), estimate_mean(ahead), dict(reasons))
        for name, won, ahead, reasons in zip(bots, wins, margins, forfeits, strict=True)
    ]


def _share(game: ArenaGame, entrant: int) -> float:
    winners: list[int] = game.record["winners"]
    return (game.entrants.index(entrant) in winners) / len(winners)


def _margin(game: ArenaGame, entrant: int) -> float:
    scores: list[int] = game.record["scores"]
    own = scores[game.entrants.index(entrant)]
    return own - (sum(scores) - own) / (len(scores) - 1)
