"""The Swiss: a few rounds, in which players with like scores meet."""

import math
from collections import Counter
from collections.abc import Collection
from itertools import combinations

from tablee.community.tournaments.formats.base import Format
from tablee.community.tournaments.model import (
    MAX_ROUNDS,
    PlayerPairs,
    Tournament,
    TournamentState,
    invalid,
)
from tablee.community.tournaments.scoring import POINT
from tablee.community.tournaments.standings import (
    BUCHHOLZ,
    SONNEBORN_BERGER,
    UNADJUSTED,
    Crosstable,
    RankedPlayer,
)
from tablee.core.text import Text, _

UNPLAYED_ROUNDS = _(
    "As in FIDE's rules for chess, a round that you did not play counts as a game against "
    "someone with your own points. After a bye or an absence, that is at most half the "
    "number of rounds. After a forfeit or a void pairing, it is at most your opponent's "
    "points."
)
LEAVERS = _("If an opponent leaves for good, each round that they then miss counts as ½ for them.")
SO_FAR = _(
    "Until the end, your opponent in a game that is going on already counts, and whoever sits out "
    "counts as having left."
)


class Swiss(Format):
    name = "swiss"
    most_entrants = 256
    options = "players", "rounds", "duplicate"
    bye_points = POINT
    has_fixed_schedule = False
    tie_breaks = BUCHHOLZ, SONNEBORN_BERGER

    title = _("Swiss")
    summary = _(
        "A few rounds, in which like scores meet. Up to {limit} players, who may come late.",
        limit=most_entrants,
    )
    pairing_rule = _(
        "In each round, players with like scores meet. Nobody meets again while that can be "
        "avoided."
    )
    bye_rule = _("A player left without an opponent has a bye, worth 1 point.")
    entries_closed = _("The last round has begun, so it is too late to enter.")

    def check_options(self, players: int, rounds: int | None) -> None:
        if rounds is not None and not 1 <= rounds <= MAX_ROUNDS:
            raise invalid(_("A Swiss has 1 to {limit} rounds.", limit=MAX_ROUNDS))

    def usual_rounds(self, players: int) -> int:
        """Enough to leave one player unbeaten, and three if there are that many opponents."""
        return max(math.ceil(math.log2(players)), min(3, players - 1))

    def can_go_on(self, state: TournamentState) -> bool:
        return state.has_enough_players

    def pair(
        self, state: TournamentState, apart: PlayerPairs, blocks: PlayerPairs
    ) -> list[tuple[str, ...]]:
        # Imported late, because NumPy and rustworkx would slow down the site's start.
        from tablee.community.tournaments.formats import swiss_pairing

        tournament = state.tournament
        sizes, is_last = tournament.table_sizes, tournament.round + 1 == tournament.rounds
        tables = swiss_pairing.pair(state.active, state.pairings, sizes, apart, is_last, blocks)
        may_rest = _with_fewest_byes(state)
        return [part for table in tables for part in _split(table, apart, sizes, may_rest)]

    def is_blocked_by_absence(self, state: TournamentState) -> bool:
        return bool(state.absentees) and not state.has_enough_players

    def standings(self, state: TournamentState) -> list[RankedPlayer]:
        scoring_version = state.tournament.scoring_version
        scores = Crosstable(state.field, state.shown_pairings, scoring_version)
        strengths = scores.adjusted_strengths() if scoring_version > 1 else scores.plain_strengths()
        return scores.ranked(scores.buchholz(strengths), scores.sonneborn_berger(strengths))

    def tie_break_notes(self, tournament: Tournament) -> list[Text]:
        adjusted = tournament.scoring_version > 1
        notes = [UNPLAYED_ROUNDS, LEAVERS] if adjusted else [UNADJUSTED]
        return [*notes, SO_FAR] if tournament.status == "playing" else notes


def _with_fewest_byes(state: TournamentState) -> set[str]:
    byes = Counter(each.players[0] for each in state.pairings if each.state == "bye")
    fewest = min((byes[id] for id in state.active), default=0)
    return {id for id in state.active if byes[id] == fewest}


def _split(
    table: tuple[str, ...], apart: PlayerPairs, sizes: Collection[int], may_rest: Collection[str]
) -> list[tuple[str, ...]]:
    """Take a pair that cannot play together off a large table, so that the others' game counts."""
    clash = next((two for two in combinations(table, 2) if frozenset(two) in apart), None)
    if clash is None:
        return [table]
    if len(table) == 3 and 2 in sizes and (resting := [id for id in clash if id in may_rest]):
        return [tuple(id for id in table if id != resting[0]), (resting[0],)]
    others = tuple(id for id in table if id not in clash)
    if len(others) in sizes or (len(others) == 1 and others[0] in may_rest):
        return [*_split(others, apart, sizes, may_rest), clash]
    return [table]
