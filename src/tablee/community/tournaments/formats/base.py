"""What a tournament format must provide. mypy names any member that one leaves out."""

from abc import abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import Literal, Protocol

from tablee.community.tournaments.model import PlayerPairs, Tournament, TournamentState
from tablee.community.tournaments.scoring import Pairing
from tablee.community.tournaments.standings import RankedPlayer, TieBreak
from tablee.core.text import Text


class Format(Protocol):
    """The rules and texts of one format. Its methods are pure: they read and store nothing.

    To add a panel under the standings, give it a template of the same `name` in
    `web/community/tournaments/templates/formats/`.
    """

    name: str
    """As the API and the database spell it."""
    most_entrants: int
    options: Collection[Literal["players", "rounds", "games", "seeded_by", "duplicate"]]
    """What the organiser chooses: the size of a table, the number of rounds, the games of a
    match, the seeds, duplicate deals."""
    bye_points: int
    has_fixed_schedule: bool
    """Entries then close at the start, and whoever is absent forfeits a game in each round."""
    eliminates: bool = False
    """Places then go by how far a player got, and not by points."""
    tie_breaks: Sequence[TieBreak]

    title: Text
    summary: Text
    """For the form that makes a tournament."""
    pairing_rule: Text
    bye_rule: Text
    entries_closed: Text

    def takes_entries(self, tournament: Tournament) -> bool:
        takes_latecomers = tournament.has_rounds_to_pair and not self.has_fixed_schedule
        return tournament.status == "waiting" or takes_latecomers

    def round_name(self, tournament: Tournament, round: int) -> Text | None:
        """If its rounds are known by more than their number."""
        return None

    def next_game(self, tournament: Tournament, games: Sequence[Pairing]) -> tuple[str, ...] | None:
        """The seats of a match's next game, if it needs one after these, which have all ended."""
        return None

    def eliminated(self, state: TournamentState) -> Mapping[str, int]:
        """The round in which each player went out, for those who have."""
        return {}

    def beyond_correction(self, state: TournamentState, round: int) -> Text | None:
        """What correcting a result of this round can no longer change, if that needs saying."""
        return None

    @abstractmethod
    def check_options(self, players: int, rounds: int | None) -> None:
        """Raise `model.invalid` for a plan that this format cannot run."""

    @abstractmethod
    def usual_rounds(self, players: int) -> int:
        """For this many entrants, if the organiser has not chosen."""

    @abstractmethod
    def can_go_on(self, state: TournamentState) -> bool:
        """Whether to pair the next round. Otherwise the tournament ends early."""

    @abstractmethod
    def pair(
        self, state: TournamentState, apart: PlayerPairs, blocks: PlayerPairs
    ) -> list[tuple[str, ...]]:
        """The next round's tables, in seat order. A player alone has a bye.

        A table with a pair from `apart` is void. Those in `blocks` play if they are paired.
        A format that eliminates players leaves them out here, since `state.active` keeps them.
        It must also say who goes on after a draw, a void table or a double forfeit.
        """

    @abstractmethod
    def is_blocked_by_absence(self, state: TournamentState) -> bool:
        """Whether the next round needs absent players, so that the organiser should be asked."""

    @abstractmethod
    def standings(self, state: TournamentState) -> list[RankedPlayer]:
        """Best first, each with one figure for each of `tie_breaks`."""

    @abstractmethod
    def tie_break_notes(self, tournament: Tournament) -> list[Text]:
        """How its tie-breaks count the rounds that were not played."""
