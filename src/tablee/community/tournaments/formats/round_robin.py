"""The round robin: everyone meets everyone once, by the circle method."""

from collections.abc import Sequence

from tablee.community.tournaments.formats.base import Format
from tablee.community.tournaments.model import PlayerPairs, Tournament, TournamentState, invalid
from tablee.community.tournaments.standings import (
    HEAD_TO_HEAD,
    SONNEBORN_BERGER,
    UNADJUSTED,
    Crosstable,
    RankedPlayer,
)
from tablee.core.text import Text, _


class RoundRobin(Format):
    name = "round-robin"
    most_entrants = 32
    options = frozenset({"duplicate"})
    bye_points = 0
    has_fixed_schedule = True
    tie_breaks = HEAD_TO_HEAD, SONNEBORN_BERGER

    title = _("Round robin")
    summary = _(
        "Everyone meets everyone, at tables of two. Up to {limit} players. With days for a turn, "
        "it is a league.",
        limit=most_entrants,
    )
    pairing_rule = _("Everyone meets everyone once. Entries close at the start.")
    bye_rule = _("With an odd number of players, each has one bye, worth no points.")
    entries_closed = _("A round robin takes no entries once it has started.")

    def check_options(self, players: int, rounds: int | None) -> None:
        if players != 2:
            raise invalid(_("A round robin is played at tables of two."))

    def usual_rounds(self, players: int) -> int:
        return rounds_for(players)

    def can_go_on(self, state: TournamentState) -> bool:
        """It runs its whole schedule however few are left, so that all get the same forfeits."""
        return True

    def pair(
        self, state: TournamentState, apart: PlayerPairs, blocks: PlayerPairs
    ) -> list[tuple[str, ...]]:
        return schedule(state.drawn(state.field), state.tournament.round + 1)

    def is_blocked_by_absence(self, state: TournamentState) -> bool:
        # The organiser is asked only once for a run of empty rounds.
        already_asked = not state.games and _is_emptied_by_absence(state, state.round)
        return _is_emptied_by_absence(state, state.round + 1) and not already_asked

    def standings(self, state: TournamentState) -> list[RankedPlayer]:
        scoring_version = state.tournament.scoring_version
        scores = Crosstable(state.field, state.shown_pairings, scoring_version)
        # A forfeit counts as a game, and a bye as nothing (FIDE's article 15.2).
        berger = scores.sonneborn_berger(scores.plain_strengths())
        return scores.ranked(scores.head_to_head(repeated=scoring_version > 1), berger)

    def tie_break_notes(self, tournament: Tournament) -> list[Text]:
        repeated = _("Head-to-head is applied again among those whom it leaves level.")
        return [*([repeated] if tournament.scoring_version > 1 else []), UNADJUSTED]


def rounds_for(players: int) -> int:
    return players - 1 + players % 2


def schedule(players: Sequence[str], round: int) -> list[tuple[str, ...]]:
    """The tables of a round, from 1, in seat order. With an odd number, one player is alone.

    Over all the rounds, each player has the first seat in half their games, to within one.
    """
    size, turn = rounds_for(len(players)), round - 1
    tables: list[tuple[str, ...]] = []
    for step in range(1, size // 2 + 1):
        facing = players[(turn + step) % size], players[(turn - step) % size]
        tables.append(facing if step % 2 else facing[::-1])
    at_the_hub = (players[turn], *players[size:])
    return [*tables, at_the_hub[::-1] if turn % 2 else at_the_hub]


def _is_emptied_by_absence(state: TournamentState, round: int) -> bool:
    """Whether the round has games, but each needs someone who is sitting out."""
    tables = schedule(state.drawn(state.field), round)
    due = [pair for pair in tables if len(pair) > 1 and state.all_remain(pair)]
    return bool(due) and all(any(state.entrants[id].is_away for id in pair) for pair in due)
