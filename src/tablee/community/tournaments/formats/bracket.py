"""A knockout's bracket: who meets whom, and who wins each match. Pure functions."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from tablee.community.tournaments.model import TournamentState
from tablee.community.tournaments.scoring import POINT, Pairing


@dataclass(frozen=True)
class Match:
    """`players` are the upper line and the lower. None is a bye in round 1, and later it stands
    for the winner of a match that has not ended.
    """

    round: int
    players: tuple[str | None, str | None]
    games: Sequence[Pairing]
    winner: str | None
    overruled: bool = False
    """Whether the winner went on by a result that has since been corrected."""

    @property
    def is_bye(self) -> bool:
        return self.round == 1 and None in self.players

    @property
    def loser(self) -> str | None:
        return self.winner and next(id for id in self.players if id != self.winner)

    def wins(self, player_id: str) -> int:
        return Counter(_winners(self.games))[player_id]


def rounds_for(players: int) -> int:
    return max(players - 1, 0).bit_length()


def seed_order(rounds: int) -> list[int]:
    """The seeds from the top of the bracket down. If the better seed always wins, then in every
    round the best one left meets the worst, the second best the second worst, and so on.
    """
    order = [1]
    for _round in range(rounds):
        order = [each for seed in order for each in (seed, 2 * len(order) + 1 - seed)]
    return order


@lru_cache(maxsize=16)
def bracket_of(state: TournamentState) -> list[list[Match]]:
    """Every round's matches, to the final. It is empty before the seeds are given."""
    seeded = dict(enumerate(state.seeded, 1))
    rounds = rounds_for(len(seeded))
    lines = [seeded.get(seed) for seed in seed_order(rounds)]
    bracket = []
    for round in range(1, rounds + 1):
        facing = zip(lines[::2], lines[1::2], strict=True)
        bracket.append([_match(state, round, players) for players in facing])
        lines = [match.winner for match in bracket[-1]]
    return bracket


def needs_another_game(games: Sequence[Pairing], best_of: int) -> bool:
    """`games` are those of a match that have ended. If the last could not be played, because
    nobody came or the two may not meet, then neither could another.
    """
    last = games[-1]
    never_opened = last.state == "void" and not last.table_id and not last.points_before
    return not (_outright_winner(games, best_of) or last.is_deserted or never_opened)


def _match(state: TournamentState, round: int, players: tuple[str | None, str | None]) -> Match:
    known = [id for id in players if id]
    if len(known) < 2:
        return Match(round, players, (), known[0] if round == 1 else None)
    games = state.games_of(known[0], round)
    by_results = _winner(state, known, games)
    went_on = next((id for id in known if state.games_of(id, round + 1)), None)
    overruled = went_on is not None and went_on != by_results
    return Match(round, players, games, went_on or by_results, overruled)


def _winner(state: TournamentState, players: Sequence[str], games: Sequence[Pairing]) -> str | None:
    tournament = state.tournament
    if winner := _outright_winner(games, tournament.games):
        return winner
    if not games or games[-1].points is None or tournament.status == "cancelled":
        return None
    if tournament.stalled_in == games[-1].round and games[-1] in state.games_to_replay:
        return None
    # No more games can be played, and the next round needs someone.
    wins, uncorrected = Counter(_winners(games)), Counter(_winners(games, uncorrected=True))
    return max(players, key=lambda id: (wins[id], uncorrected[id], -state.seeds[id]))


def _outright_winner(games: Sequence[Pairing], best_of: int) -> str | None:
    wins = Counter[str]()
    for id in _winners(games):
        wins[id] += 1
        if 2 * wins[id] > best_of:
            return id
    return None


def _winners(games: Sequence[Pairing], uncorrected: bool = False) -> Iterable[str]:
    for game in games:
        points = (uncorrected and game.points_before) or game.points or ()
        if POINT in points:
            yield game.players[points.index(POINT)]
