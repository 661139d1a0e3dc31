"""A tournament as the API gives it."""

from typing import Any, Literal

from msgspec import Struct

from tablee.community.people.players import Player
from tablee.community.tournaments import model
from tablee.community.tournaments.lists import ListedTournament
from tablee.community.tournaments.planning import FormatName
from tablee.community.tournaments.scoring import POINT, Pairing, PairingState
from tablee.community.tournaments.snapshot import TournamentSnapshot
from tablee.tables.model.pace import Pace

EntrantStatus = Literal["in", "away", "withdrawn", "removed", "gone"]


class TournamentStanding(Struct):
    """Whoever is `away` sits out after a no-show. `gone` is banned or deleted."""

    id: str
    name: str
    points: float
    place: int
    tie_breaks: tuple[float, ...]
    state: EntrantStatus
    seed: int | None


class TournamentPairing(Struct):
    """`points` is null until the game ends. `points_before` is set if they were corrected.

    The games of a match have the same `number`, which in person is that of their table. There,
    `reports` are the scores that each seat has sent, until a result counts.

    With duplicate deals, a game that is played out gets `points` and `scores` when its round ends.
    """

    round: int
    table: str | None
    players: tuple[str, ...]
    state: PairingState
    points: list[float] | None
    points_before: list[float] | None
    number: int
    scores: tuple[int, ...] | None
    reports: tuple[tuple[int, ...] | None, ...] | None


class TournamentSummary(Struct):
    id: str
    url: str
    name: str
    status: model.TournamentStatus
    round: int
    rounds: int | None
    entrants: int
    game: str
    preset: str | None
    pace: Pace | None
    format: FormatName
    players: int
    rated: bool
    public: bool
    pause: int
    starts_at: float | None
    ended_at: float | None
    games: int
    in_person: bool
    duplicate: bool
    series: str | None


class TournamentDetails(TournamentSummary):
    """`next_round_in` is in milliseconds, and null unless a break is running.

    In the answer to a correction, `notice` says what it came too late to change. `seeded_by` is
    null for a caller who may not know of that tournament.
    """

    description: str
    organiser: Player
    paused: bool
    next_round_in: int | None
    standings: list[TournamentStanding]
    pairings: list[TournamentPairing]
    notice: str | None = None
    seeded_by: str | None = None


class TournamentList(Struct):
    tournaments: list[TournamentSummary]


def summary(line: ListedTournament, address: str) -> TournamentSummary:
    return TournamentSummary(**_facts(line.tournament, address, entrants=line.entrants))


def details_of(seen: TournamentSnapshot) -> TournamentDetails:
    """The same for every caller. Each answer then sets the fields that are its own."""
    facts = _facts(
        seen.tournament, "", status=seen.status, round=seen.round, entrants=len(seen.field)
    )
    return TournamentDetails(
        **facts,
        description=seen.description,
        organiser=seen.organiser,
        paused=seen.tournament.paused,
        next_round_in=None,
        standings=[
            TournamentStanding(
                each.player,
                seen.entrants[each.player].player.name,
                each.points,
                each.place,
                each.tie_breaks,
                state_of(seen.entrants[each.player]),
                seen.seeds.get(each.player),
            )
            for each in seen.standings
        ],
        pairings=[_pairing(each) for each in seen.shown_pairings],
    )


def seconds_to_next_round(seen: TournamentSnapshot, uptime: float) -> float | None:
    tournament = seen.tournament
    if seen.status != "playing" or tournament.paused or tournament.next_round_at is None:
        return None
    return max(0.0, tournament.next_round_at - uptime)


def state_of(entrant: model.Entrant) -> EntrantStatus:
    if entrant.gone:
        return "gone"
    return "removed" if entrant.state == "barred" else entrant.state


def url_of(tournament: model.Tournament, address: str) -> str:
    return f"{address}/tournaments/{tournament.id}"


def _facts(tournament: model.Tournament, address: str, **more: object) -> dict[str, Any]:
    fields = set(TournamentSummary.__struct_fields__) & set(tournament.__struct_fields__)
    stored = {name: getattr(tournament, name) for name in fields}
    return stored | {"url": url_of(tournament, address), **more}


def _pairing(pairing: Pairing) -> TournamentPairing:
    points, before = (
        [each / POINT for each in units] if units else None
        for units in (pairing.points, pairing.points_before)
    )
    return TournamentPairing(
        pairing.round,
        pairing.table_id,
        pairing.players,
        pairing.state,
        points,
        before,
        pairing.table_number,
        pairing.scores,
        pairing.reports,
    )
