"""A tournament's state together with its format, and what follows from the two."""

from dataclasses import dataclass
from functools import cached_property

from tablee.community.tournaments.formats.base import Format
from tablee.community.tournaments.model import TournamentState
from tablee.community.tournaments.standings import RankedPlayer


@dataclass(frozen=True, eq=False)
class TournamentSnapshot(TournamentState):
    format: Format

    @cached_property
    def standings(self) -> list[RankedPlayer]:
        version = self.tournament.scoring_version
        return self.format.standings(self.field, self.shown_pairings, version)

    @property
    def rounds_to_play(self) -> int:
        """If the tournament started now."""
        return self.tournament.rounds or self.format.usual_rounds(len(self.active))

    @property
    def must_stall(self) -> bool:
        """Whether so many are away that forfeits would decide the tournament."""
        seated = sum(len(each.players) for each in self.games)
        was_missed = len(self.absentees) >= max(2, seated / 2)
        if not self.tournament.has_rounds_to_pair:
            return was_missed and bool(self.games_to_replay)
        return was_missed or self.format.is_blocked_by_absence(self)

    @property
    def excused(self) -> list[str]:
        """Those whom Resume brings back. A fixed schedule has games left for all who sit out."""
        among = self.field if self.format.has_fixed_schedule else self.absentees
        return [id for id in among if self.entrants[id].is_away]
