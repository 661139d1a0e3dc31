"""The knockout: whoever loses a match is out."""

from collections import Counter
from collections.abc import Sequence

from tablee.community.tournaments.formats.base import Format
from tablee.community.tournaments.formats.bracket import (
    Match,
    bracket_of,
    needs_another_game,
    rounds_for,
)
from tablee.community.tournaments.model import PlayerPairs, Tournament, TournamentState, invalid
from tablee.community.tournaments.scoring import POINT, Pairing
from tablee.community.tournaments.standings import RankedPlayer
from tablee.core.text import Text, _

LAST_ROUNDS = _("Final"), _("Semi-finals"), _("Quarter-finals")


class Knockout(Format):
    name = "knockout"
    most_entrants = 256
    options = "games", "seeded_by"
    bye_points = POINT
    has_fixed_schedule = True
    eliminates = True
    tie_breaks = ()

    title = _("Knockout")
    summary = _(
        "A cup: whoever loses a match is out. Up to {limit} players, at tables of two.",
        limit=most_entrants,
    )
    pairing_rule = _(
        "Whoever loses a match is out, and those who go out in the same round share a place. The "
        "best seeds meet last. Entries close at the start."
    )
    bye_rule = _(
        "The first seeds get any byes, in round 1. If a match cannot be played out, whoever leads "
        "it goes on, or else the better seed."
    )
    entries_closed = _("A knockout takes no entries once it has started.")

    def check_options(self, players: int, rounds: int | None) -> None:
        if players != 2:
            raise invalid(_("A knockout is played at tables of two."))

    def usual_rounds(self, players: int) -> int:
        return rounds_for(players)

    def round_name(self, tournament: Tournament, round: int) -> Text:
        rounds_after = (tournament.rounds or 0) - round
        if rounds_after < len(LAST_ROUNDS):
            return LAST_ROUNDS[rounds_after]
        return _("Round of {count}", count=2 ** (rounds_after + 1))

    def can_go_on(self, state: TournamentState) -> bool:
        """Whoever has left still has their line in the bracket, and forfeits."""
        return True

    def bracket(self, state: TournamentState) -> list[list[Match]]:
        return bracket_of(state)

    def pair(
        self, state: TournamentState, apart: PlayerPairs, blocks: PlayerPairs
    ) -> list[tuple[str, ...]]:
        """The better seed moves first. Byes come last, so that they take no table's number."""
        matches = bracket_of(state)[state.tournament.round]
        tables = [sorted(filter(None, it.players), key=state.seeds.__getitem__) for it in matches]
        return sorted(map(tuple, tables), key=len, reverse=True)

    def next_game(self, tournament: Tournament, games: Sequence[Pairing]) -> tuple[str, ...] | None:
        return games[-1].players[::-1] if needs_another_game(games, tournament.games) else None

    def eliminated(self, state: TournamentState) -> dict[str, int]:
        return {it.loser: it.round for round in bracket_of(state) for it in round if it.loser}

    def is_blocked_by_absence(self, state: TournamentState) -> bool:
        return False

    def beyond_correction(self, state: TournamentState, round: int) -> Text | None:
        if round < state.tournament.round:
            return _(
                "The next round has been paired, so a correction can no longer change who went on "
                "from this match, or anyone's place."
            )
        if state.tournament.status == "over":
            return _(
                "The tournament is over, so a correction can no longer add a game to the final. "
                "Whoever then leads it wins. If it is level, the winner stays."
            )
        return None

    def standings(self, state: TournamentState) -> list[RankedPlayer]:
        """Those who are still in share the first place. Points decide nothing."""
        out, rounds = self.eliminated(state), len(bracket_of(state))
        points = Counter[str]()
        for game in state.shown_pairings:
            points.update(dict(zip(game.players, game.points or (), strict=False)))
        table = [
            RankedPlayer(
                id, 2 ** (rounds - out[id]) + 1 if id in out else 1, points[id] / POINT, ()
            )
            for id in state.seeded or state.field
        ]
        return sorted(table, key=lambda line: line.place)

    def tie_break_notes(self, tournament: Tournament) -> list[Text]:
        return []
