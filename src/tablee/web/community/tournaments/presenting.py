"""What a tournament's templates and its spreadsheet need, worked out from a snapshot."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from babel.numbers import format_decimal
from msgspec import Struct

from tablee.community.people.names import name_key
from tablee.community.people.players import Player
from tablee.community.tournaments.duplicate.comparing import margin_of
from tablee.community.tournaments.in_person import results
from tablee.community.tournaments.scoring import POINT, Pairing
from tablee.community.tournaments.snapshot import TournamentSnapshot
from tablee.community.tournaments.standings import RankedPlayer
from tablee.core.game import AnyGame
from tablee.core.languages import translate
from tablee.core.options import Value
from tablee.core.registry import game_names
from tablee.core.text import Text, _

PODIUM = 3
LARGER_TABLES = _("At a larger table, a round counts as the average of your opponents there.")
OUT_BECAUSE = {"away": _("Absent"), "withdrawn": _("Withdrawn"), "removed": _("Removed")}
REMARKS = {"bye": _("Bye"), "void": _("Void")}


class RealTable(Struct):
    """A game with real cards, as a form for its result needs it. The lists are by seat."""

    tournament: str
    title: str
    round: int
    game: int
    players: tuple[str, ...]
    names: list[str]
    options: dict[str, Value]


@dataclass(frozen=True)
class TournamentPresenter:
    seen: TournamentSnapshot
    language: str

    @property
    def tie_break_notes(self) -> list[Text]:
        tournament = self.seen.tournament
        notes = self.seen.format.tie_break_notes(tournament)
        return [*notes, LARGER_TABLES] if tournament.players > 2 else notes

    @property
    def podium(self) -> list[RankedPlayer]:
        first = [each for each in self.seen.standings if each.place <= PODIUM]
        return [each for each in first if each.points or self.seen.format.eliminates]

    @cached_property
    def names(self) -> dict[str, str]:
        people = (self.seen.entrants[id].player for id in self.seen.field)
        return distinct_names(people, self.language)

    def names_of(self, player_ids: Iterable[str]) -> list[str]:
        return [self.names[id] for id in player_ids]

    def has_phone(self, player_ids: Iterable[str]) -> bool:
        """Whether any of them has."""
        return not all(self.seen.entrants[id].added for id in player_ids)

    def senders(self, pairing: Pairing, scores: tuple[int, ...]) -> list[str]:
        return self.names_of(id for id in pairing.players if pairing.sent_by(id) == scores)

    @cached_property
    def game(self) -> AnyGame | None:
        """In the tournament's version, or None if it is not installed."""
        tournament = self.seen.tournament
        is_installed = tournament.game in game_names()
        return tournament.terms.game_for(tournament.players) if is_installed else None

    @cached_property
    def to_settle(self) -> list[Pairing]:
        return results.to_settle(self.seen)

    @property
    def score_pad(self) -> str | None:
        """The address of the game's score pad, set for this tournament, if it has one."""
        id, game = self.seen.tournament.id, self.seen.tournament.game
        has_one = self.game and "score-pad" in self.game.pages
        return f"/games/{game}/score-pad?tournament={id}" if has_one else None

    def score(self, value: int) -> str:
        return str(value).replace("-", "−")

    def figure(self, value: float) -> str:
        return figure(value, self.language)

    def result(self, units: float) -> str:
        return "½" if 2 * units == POINT else self.figure(units / POINT)

    def round(self, number: int) -> list[Pairing]:
        """The games still going come first."""
        pairings = [each for each in self.seen.shown_pairings if each.round == number]
        return sorted(pairings, key=lambda each: (each.state != "playing", each.table_number))

    def round_name(self, number: int) -> Text | None:
        return self.seen.format.round_name(self.seen.tournament, number)

    def reached(self, player_id: str) -> Text | None:
        """In a format that eliminates, how far they got."""
        if player_id in self.seen.eliminated:
            return self.round_name(self.seen.eliminated[player_id])
        return _("Winner") if self.seen.status == "over" else _("Still in")

    def game_number(self, pairing: Pairing) -> int:
        """Within its match, from 1."""
        return self.seen.games_of(pairing.players[0], pairing.round).index(pairing) + 1

    def game_name(self, pairing: Pairing) -> Text | None:
        """For a game that is one of several."""
        if pairing.state == "bye" or not (pairing.follows or self.seen.tournament.games > 1):
            return None
        return _("Game {number}", number=self.game_number(pairing))

    def real_table(self, pairing: Pairing) -> RealTable:
        tournament = self.seen.tournament
        parts = _("Table {number}", number=pairing.table_number), self.game_name(pairing)
        return RealTable(
            tournament.id,
            " · ".join([tournament.name, *(translate(it, self.language) for it in parts if it)]),
            pairing.round,
            self.game_number(pairing),
            pairing.players,
            self.names_of(pairing.players),
            dict(self.game.options) if self.game else {},
        )

    def pairing_of(self, player_id: str, round: int) -> Pairing | None:
        """In a match, their latest game."""
        return self._by_player.get((player_id, round))

    def points_in(self, player_id: str, round: int) -> float | None:
        games = self.seen.games_of(player_id, round)
        points = [it.points[it.players.index(player_id)] for it in games if it.points]
        return sum(points) / POINT if points else None

    def margin_in(self, player_id: str, round: int) -> int | None:
        """If their game was compared with the other tables'."""
        pairing = self.pairing_of(player_id, round)
        if not (pairing and pairing.scores):
            return None
        return margin_of(pairing.scores, pairing.players.index(player_id))

    def why_out(self, player_id: str) -> Text | None:
        entrant = self.seen.entrants[player_id]
        if entrant.is_active or entrant.player.kind == "deleted":
            return None
        if entrant.state == "in":
            return _("Banned")
        has_games_left = not self.seen.tournament.ended_at and player_id not in self.seen.eliminated
        if entrant.state == "away" and has_games_left:
            return _("Banned") if entrant.gone else _("Sitting out")
        return OUT_BECAUSE[entrant.state]

    def remark(self, pairing: Pairing) -> Text | None:
        """A note on a pairing whose points did not come from a game."""
        if pairing.points_before:
            return _("Corrected by the organiser")
        return REMARKS.get(pairing.state)

    def meeting(self, one: str, other: str) -> Pairing | None:
        """Their game, in a format where two players meet only once."""
        return self._by_players.get(frozenset((one, other)))

    @cached_property
    def standings(self) -> dict[str, RankedPlayer]:
        return {each.player: each for each in self.seen.standings}

    @cached_property
    def _by_player(self) -> dict[tuple[str, int], Pairing]:
        return {(id, each.round): each for each in self.seen.shown_pairings for id in each.players}

    @cached_property
    def _by_players(self) -> dict[frozenset[str], Pairing]:
        return {frozenset(each.players): each for each in self.seen.shown_pairings}


def distinct_names(people: Iterable[Player], language: str) -> dict[str, str]:
    """By id. Guests may share a name, so those who came later get a number."""
    names, times = {}, Counter[str]()
    for player in people:
        if player.kind == "deleted":
            names[player.id] = translate(_("Deleted player"), language)
            continue
        times[key := name_key(player.name)] += 1
        names[player.id] = player.name if times[key] == 1 else f"{player.name} ({times[key]})"
    return names


def figure(value: float, language: str) -> str:
    return format_decimal(value, "0.##", language)


@lru_cache(maxsize=16)
def presenter_of(seen: TournamentSnapshot, language: str) -> TournamentPresenter:
    """One for all of a snapshot's readers, so that its indexes are built once."""
    return TournamentPresenter(seen, language)
