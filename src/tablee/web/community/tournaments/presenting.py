"""What a tournament's templates and its spreadsheet need, worked out from a snapshot."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from babel.numbers import format_decimal

from tablee.community.people.names import name_key
from tablee.community.tournaments.model import TournamentSnapshot
from tablee.community.tournaments.scoring import POINT, Format, Pairing
from tablee.community.tournaments.standings import RankedPlayer
from tablee.core.languages import translate
from tablee.core.text import Text, _

PODIUM = 3


class TieBreak(NamedTuple):
    name: Text
    short: Text
    meaning: Text


BUCHHOLZ = TieBreak(
    _("Buchholz"),
    _("Bh"),
    _("the sum of your opponents' points."),
)
DIRECT = TieBreak(
    _("Head-to-head"), _("H2H"), _("the points that you took from those who are level with you.")
)
BERGER = TieBreak(
    _("Sonneborn-Berger"),
    _("SB"),
    _("the sum of your opponents' points, each multiplied by what you scored against them."),
)
TIE_BREAKS: dict[Format, tuple[TieBreak, TieBreak]] = {
    "swiss": (BUCHHOLZ, BERGER),
    "round-robin": (DIRECT, BERGER),
}

UNADJUSTED = _("A forfeit counts as a game, and a bye as nothing.")
LARGER_TABLES = _("At a larger table, a round counts as the average of your opponents there.")
SO_FAR = _(
    "Until the end, your opponent in a game that is going on already counts, and whoever sits out "
    "counts as having left."
)
TIE_BREAK_NOTES: dict[Format, list[Text]] = {
    "swiss": [
        _(
            "As in FIDE's rules for chess, a round that you did not play counts as a game against "
            "someone with your own points. After a bye or an absence, that is at most half the "
            "number of rounds. After a forfeit or a void pairing, it is at most your opponent's "
            "points."
        ),
        _("If an opponent leaves for good, each round that they then miss counts as ½ for them."),
    ],
    "round-robin": [
        _("Head-to-head is applied again among those whom it leaves level."),
        UNADJUSTED,
    ],
}

OUT_BECAUSE = {"away": _("Absent"), "withdrawn": _("Withdrawn"), "removed": _("Removed")}
REMARKS = {"bye": _("Bye"), "void": _("Void")}


@dataclass(frozen=True)
class Sheet:
    seen: TournamentSnapshot
    language: str

    @property
    def tie_breaks(self) -> tuple[TieBreak, TieBreak]:
        return TIE_BREAKS[self.seen.tournament.format]

    @property
    def tie_break_notes(self) -> list[Text]:
        tournament = self.seen.tournament
        is_old = tournament.scoring_version == 1
        notes = [UNADJUSTED] if is_old else TIE_BREAK_NOTES[tournament.format]
        if tournament.format == "swiss" and tournament.status == "playing":
            notes = [*notes, SO_FAR]
        return [*notes, LARGER_TABLES] if tournament.players > 2 else notes

    @property
    def podium(self) -> list[RankedPlayer]:
        return [each for each in self.seen.standings if each.place <= PODIUM and each.points]

    @cached_property
    def names(self) -> dict[str, str]:
        """By id. Guests may share a name, so those who came later get a number."""
        names, times = {}, Counter[str]()
        for id in self.seen.field:
            player = self.seen.entrants[id].player
            if player.kind == "deleted":
                names[id] = translate(_("Deleted player"), self.language)
                continue
            times[key := name_key(player.name)] += 1
            names[id] = player.name if times[key] == 1 else f"{player.name} ({times[key]})"
        return names

    def figure(self, value: float) -> str:
        return format_decimal(value, "0.##", self.language)

    def result(self, units: int) -> str:
        return "½" if 2 * units == POINT else self.figure(units / POINT)

    def round(self, number: int) -> list[Pairing]:
        """The games still going come first."""
        pairings = [each for each in self.seen.shown_pairings if each.round == number]
        return sorted(pairings, key=lambda each: each.state != "playing")

    def pairing_of(self, player_id: str, round: int) -> Pairing | None:
        return self._by_player.get((player_id, round))

    def points_in(self, player_id: str, round: int) -> float | None:
        pairing = self.pairing_of(player_id, round)
        if pairing is None or pairing.points is None:
            return None
        return pairing.points[pairing.players.index(player_id)] / POINT

    def why_out(self, player_id: str) -> Text | None:
        entrant = self.seen.entrants[player_id]
        if entrant.is_active or entrant.player.kind == "deleted":
            return None
        if entrant.state == "in":
            return _("Banned")
        if entrant.state == "away" and not self.seen.tournament.ended_at:
            return _("Banned") if entrant.gone else _("Sitting out")
        return OUT_BECAUSE[entrant.state]

    def remark(self, pairing: Pairing) -> Text | None:
        """Why its points are not those of a game."""
        if pairing.points_before:
            return _("Corrected by the organiser")
        return REMARKS.get(pairing.state)

    def forfeited(self, pairing: Pairing, player_id: str) -> bool:
        if pairing.points_before:
            return False
        if pairing.state != "forfeit":
            return player_id in (pairing.forfeited_by or ())
        return self.points_in(player_id, pairing.round) != 1

    def meeting(self, one: str, other: str) -> Pairing | None:
        """In a round robin."""
        return self._by_players.get(frozenset((one, other)))

    def standing_of(self, player_id: str) -> RankedPlayer | None:
        return self._standings.get(player_id)

    @cached_property
    def _standings(self) -> dict[str, RankedPlayer]:
        return {each.player: each for each in self.seen.standings}

    @cached_property
    def _by_player(self) -> dict[tuple[str, int], Pairing]:
        return {(id, each.round): each for each in self.seen.shown_pairings for id in each.players}

    @cached_property
    def _by_players(self) -> dict[frozenset[str], Pairing]:
        return {frozenset(each.players): each for each in self.seen.shown_pairings}


@lru_cache(maxsize=16)
def sheet_of(seen: TournamentSnapshot, language: str) -> Sheet:
    """One for all of a snapshot's readers, so that its indexes are built once."""
    return Sheet(seen, language)
