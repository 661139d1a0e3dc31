"""A tournament, its entrants and its pairings at one moment, whatever its format."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from msgspec import Struct

from tablee.community.matchmaking.terms import Terms
from tablee.community.people.players import Player
from tablee.community.tournaments import standings
from tablee.community.tournaments.scoring import Pairing
from tablee.core.registry import game_class
from tablee.core.text import Text, _
from tablee.runtime.refusals import Kind, Refusal
from tablee.tables.model.pace import Pace

MAX_ROUNDS = 20
LARGEST_TABLE = 6

TournamentStatus = Literal["waiting", "playing", "over", "cancelled"]
UNFINISHED = ("waiting", "playing")
Cancelled = Literal["organiser", "moderator", "too-few", "abandoned"]
EntrantState = Literal["in", "away", "withdrawn", "removed", "barred"]
"""`away` sits out after a no-show. `barred` was removed before the start, and is not shown."""
PlayerPairs = Collection[frozenset[str]]


class Tournament(Struct, frozen=True):
    """`round` is the last round that was paired. `next_round_at` and `stalled_at` are in uptime.

    A tournament stalls, which means that it pauses by itself, when too many players miss a round.
    `stalled_in` is that round, and stays set during the countdown that follows Resume.
    With `duplicate` deals, the rounds after `revealed_round` are secret, and not yet compared.

    A match is the best of `games`. `seeded_by` is the id of the tournament whose places give the
    seeds, and `series` that of the series that this one counts for. In person, there is no `pace`.
    """

    id: str
    organiser_id: str
    name: str
    game: str
    preset: str | None
    pace: Pace | None
    format: str
    players: int
    rounds: int | None
    rated: bool
    public: bool
    pause: int
    starts_at: float | None
    created_at: float
    ended_at: float | None = None
    status: TournamentStatus = "waiting"
    cancelled: Cancelled | None = None
    round: int = 0
    paused: bool = False
    version: int = 0
    next_round_at: float | None = None
    revealed_round: int = 0
    stalled_in: int | None = None
    stalled_at: float | None = None
    scoring_version: int = standings.VERSION
    games: int = 1
    seeded_by: str | None = None
    duplicate: bool = False
    in_person: bool = False
    series: str | None = None
    description: str = ""
    planned_rounds: int | None = None

    @property
    def terms(self) -> Terms:
        return Terms(game=self.game, preset=self.preset, pace=self.pace, rated=self.rated)

    @property
    def table_sizes(self) -> list[int]:
        return [size for size in game_class(self.game).player_counts if 2 <= size <= self.players]

    @property
    def has_rounds_to_pair(self) -> bool:
        return self.status == "playing" and self.round < (self.rounds or 0)

    @property
    def is_stalled(self) -> bool:
        """Whether it has paused by itself, and the organiser has yet to answer."""
        awaits_organiser = self.status == "playing" and self.paused and self.next_round_at is None
        return awaits_organiser and self.stalled_in == self.round

    @property
    def is_resuming(self) -> bool:
        """Whether it is in the countdown that Resume starts after a stall."""
        return self.next_round_at is not None and self.stalled_in == self.round

    def is_secret(self, round: int) -> bool:
        return self.duplicate and round > self.revealed_round

    def check_unfinished(self) -> None:
        if self.status == "cancelled":
            raise conflict("tournament-over", _("This tournament was cancelled."))
        if self.status == "over":
            raise conflict("tournament-over", _("This tournament is over."))

    def check_in_person(self) -> None:
        if not self.in_person:
            raise conflict("not-in-person", _("This tournament is played online, not in person."))


class Entrant(Struct, frozen=True):
    """`lot` is a random number that orders the draw. `gone` means banned or deleted.

    Whoever was `added` has no phone: the organiser entered them.
    """

    player: Player
    state: EntrantState
    lot: int
    gone: bool
    seed: int | None = None
    added: bool = False

    @property
    def is_active(self) -> bool:
        return self.state == "in" and not self.gone

    @property
    def is_away(self) -> bool:
        return self.state == "away" and not self.gone


@dataclass(frozen=True, eq=False)
class TournamentState:
    """`entrants` are by id, in order of entry."""

    tournament: Tournament
    organiser: Player
    organiser_gone: bool
    entrants: dict[str, Entrant]
    pairings: list[Pairing]

    @cached_property
    def round(self) -> int:
        """The round that players see: one begins only once all its tables are open."""
        return self.tournament.round - any(not each.follows for each in self.planned)

    @cached_property
    def planned(self) -> list[Pairing]:
        """The pairings whose tables have yet to be opened."""
        return [each for each in self.pairings if each.state == "planned"]

    @property
    def status(self) -> TournamentStatus:
        """The status that players see: it is waiting until the first round has begun."""
        status = self.tournament.status
        return "waiting" if status == "playing" and not self.round else status

    @property
    def description(self) -> str:
        """A banned organiser's words are hidden, as their chat is."""
        return "" if self.organiser_gone else self.tournament.description

    @cached_property
    def shown_pairings(self) -> list[Pairing]:
        return [it for it in self.pairings if it.round <= self.round and it.state != "planned"]

    @cached_property
    def in_play(self) -> list[Pairing]:
        return [each for each in self.pairings if each.state == "playing"]

    @cached_property
    def field(self) -> list[str]:
        """Everyone who belongs in the standings."""
        started = self.tournament.status != "waiting"
        return [
            id
            for id, each in self.entrants.items()
            if each.state != "barred" and (started or not each.gone)
        ]

    @cached_property
    def active(self) -> list[str]:
        """The players to pair, in the order of the draw."""
        return self.drawn([id for id, each in self.entrants.items() if each.is_active])

    @cached_property
    def seeds(self) -> dict[str, int]:
        return {id: each.seed for id, each in self.entrants.items() if each.seed}

    @cached_property
    def seeded(self) -> list[str]:
        """From the first seed down. There are none before the start, or in a format without."""
        return sorted(self.seeds, key=self.seeds.__getitem__)

    @property
    def has_enough_players(self) -> bool:
        return len(self.active) >= min(self.tournament.table_sizes)

    @cached_property
    def games(self) -> list[Pairing]:
        """The pairings of this round that had a table."""
        return [each for each in self.pairings if each.round == self.round and each.table_id]

    @cached_property
    def absentees(self) -> set[str]:
        """The players who missed their game of this round, and are sitting out. If nobody came to
        a game, its players count even once they are back, because it has no winner.
        """
        return {
            id
            for game in self.games
            for id in game.players
            if self.entrants[id].is_away or (self.entrants[id].is_active and game.is_deserted)
        }

    @cached_property
    def games_to_replay(self) -> list[Pairing]:
        """This round's games that nobody came to, unless corrected or a player has since left.

        Other forfeits are not played again: they have a winner, and may have been rated. Nor is
        a deal that has been revealed.
        """
        if self.round <= self.tournament.revealed_round:
            return []
        return [
            each
            for each in self.games
            if each.is_deserted and not each.points_before and self.all_remain(each.players)
        ]

    def all_remain(self, player_ids: tuple[str, ...]) -> bool:
        """Whether none of them has left the tournament for good."""
        return all(self.entrants[id].is_active or self.entrants[id].is_away for id in player_ids)

    def drawn(self, player_ids: list[str]) -> list[str]:
        return sorted(player_ids, key=lambda id: (self.entrants[id].lot, id))

    def games_of(self, player_id: str, round: int) -> list[Pairing]:
        """Their pairings in a round that has begun, in order: several if it is a match."""
        return self._by_player_and_round.get((player_id, round), []) if round <= self.round else []

    def find_game(self, player_id: str, round: int, game: int | None) -> Pairing | None:
        """One of their games in a round, counted from 1, or else the latest. A bye is no game."""
        games = [it for it in self.games_of(player_id, round) if it.state not in ("planned", "bye")]
        return dict(enumerate(games, 1)).get(len(games) if game is None else game)

    @cached_property
    def _by_player_and_round(self) -> dict[tuple[str, int], list[Pairing]]:
        found: dict[tuple[str, int], list[Pairing]] = {}
        for pairing in self.pairings:
            for id in pairing.players:
                found.setdefault((id, pairing.round), []).append(pairing)
        return found

    def in_play_for(self, player_id: str | None) -> Pairing | None:
        return self._in_play_by_player.get(player_id or "")

    @cached_property
    def _in_play_by_player(self) -> dict[str, Pairing]:
        return {id: each for each in self.in_play for id in each.players}


def check_organiser(player_id: str, organiser_id: str) -> None:
    if player_id != organiser_id:
        raise Refusal(Kind.FORBIDDEN, "not-organiser", _("Only the organiser can do this."))


def invalid(text: Text) -> Refusal:
    return Refusal(Kind.INVALID, "bad-tournament", text)


def conflict(code: str, text: Text) -> Refusal:
    return Refusal(Kind.CONFLICT, code, text)
