"""A tournament's state together with its format, and what follows from the two."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from tablee.community.tournaments.formats.base import Format
from tablee.community.tournaments.model import TournamentState
from tablee.community.tournaments.scoring import Pairing
from tablee.community.tournaments.standings import RankedPlayer


@dataclass(frozen=True, eq=False)
class TournamentSnapshot(TournamentState):
    format: Format

    @cached_property
    def standings(self) -> list[RankedPlayer]:
        return self.format.standings(self)

    @cached_property
    def eliminated(self) -> Mapping[str, int]:
        return self.format.eliminated(self)

    @property
    def rounds_to_play(self) -> int:
        """If the tournament started now."""
        return self.tournament.rounds or self.format.usual_rounds(len(self.active))

    @property
    def must_stall(self) -> bool:
        """Whether so many are away that forfeits would decide the tournament. In person, the
        organiser is the one who said that they were away, so there is nothing to ask.
        """
        if self.tournament.in_person:
            return False
        seated = len({id for each in self.games for id in each.players})
        was_missed = len(self.absentees) >= max(2, seated / 2)
        if self.format.eliminates or not self.tournament.has_rounds_to_pair:
            # No later round is open to those who lost, so only a replay could help them.
            return was_missed and bool(self.games_to_replay)
        return was_missed or self.format.is_blocked_by_absence(self)

    @property
    def must_reveal(self) -> bool:
        """Whether the round's deal is still secret, though nobody has it left to play."""
        tournament = self.tournament
        if not tournament.is_secret(tournament.round) or self.in_play:
            return False
        if tournament.status != "playing":
            return True
        may_resume = tournament.stalled_in == tournament.round or (
            tournament.next_round_at is None and self.must_stall
        )
        return not (self.planned or (may_resume and self.games_to_replay))

    def is_needless(self, game: Pairing) -> bool:
        """Whether a correction has decided its match without it."""
        *earlier, _this = self.games_of(game.players[0], game.round)
        return bool(earlier) and not self.format.next_game(self.tournament, earlier)

    @property
    def excused(self) -> list[str]:
        """Those whom Resume brings back. A fixed schedule has games left for all who sit out."""
        among = self.field if self.format.has_fixed_schedule else sorted(self.absentees)
        return [id for id in among if self.entrants[id].is_away]
