"""The life of a round: it is planned, its tables are opened, and their results are counted."""

from collections.abc import Collection, Sequence

import msgspec
from sqlalchemy import Connection, bindparam, delete, func, select, update

from tablee.community.people import bot_accounts
from tablee.community.tournaments import seeding, store
from tablee.community.tournaments.duplicate import deals
from tablee.community.tournaments.formats.registry import FORMATS
from tablee.community.tournaments.model import PlayerPairs, Tournament
from tablee.community.tournaments.scoring import HALF, POINT, Pairing, points_for
from tablee.community.tournaments.snapshot import TournamentSnapshot
from tablee.community.tournaments.store import Change
from tablee.storage.schema.tournaments import entrants, pairings
from tablee.tables.live.service import Tables
from tablee.tables.model.seats import Seat
from tablee.tables.model.table import Table

TABLES_AT_ONCE = 4
"""A round's tables are opened in several short writes, because moves wait during each write."""


def begin(change: Change, seen: TournamentSnapshot) -> None:
    gone = entrants.c.player_id.in_([id for id, each in seen.entrants.items() if each.gone])
    change.connection.execute(
        delete(entrants).filter_by(tournament_id=seen.tournament.id).where(gone)
    )
    if "seeded_by" in seen.format.options:
        seeding.write_seeds(change.connection, seen)
    change.set(status="playing", rounds=seen.rounds_to_play, next_round_at=0.0)


def kept_apart(connection: Connection, tournament: Tournament, ids: Collection[str]) -> PlayerPairs:
    """The pairs that may not play each other: in a rated game, an account and its bots."""
    return bot_accounts.same_owner_pairs(connection, ids) if tournament.rated else set()


def plan(seen: TournamentSnapshot, apart: PlayerPairs, blocks: PlayerPairs) -> list[Pairing]:
    """The next round. It reads and stores nothing, and may take a second."""
    round, tables = seen.tournament.round + 1, seen.format.pair(seen, apart, blocks)
    return [
        Pairing(round, number, table)
        if len(table) > 1
        else Pairing(round, number, table, "bye", points=(seen.format.bye_points,))
        for number, table in enumerate(tables, 1)
    ]


def write_plan(change: Change, planned: Sequence[Pairing]) -> None:
    change.add_pairings(planned)
    change.set(round=planned[0].round, next_round_at=None, roll_call_at=0.0)


def open_some(change: Change, tables: Tables) -> bool:
    """Open the next few tables of the round, and return whether there are more.

    A pairing that cannot be played is settled at once, so that nobody waits for it.
    """
    tournament, connection = change.tournament, change.connection
    if tournament.status != "playing":
        return False
    this_round = (pairings.c.tournament_id == tournament.id, pairings.c.round == tournament.round)
    left = store.find_pairings(
        connection, *this_round, pairings.c.state == "planned", limit=TABLES_AT_ONCE + 1
    )
    planned, has_more = left[:TABLES_AT_ONCE], len(left) > TABLES_AT_ONCE
    # Pages show a round only once all its tables are open.
    change.silent = has_more
    paired = [id for pairing in planned for id in pairing.players]
    people = store.find_entrants(connection, tournament.id, paired)
    for pairing in planned:
        present = tuple(id for id in pairing.players if people[id].is_active)
        if kept_apart(connection, tournament, present):
            void(change, pairing)
        elif len(present) not in tournament.table_sizes:
            points = [POINT * (id in present) for id in pairing.players]
            settle(change, pairing, state="forfeit", points=points)
        elif tournament.in_person:
            change.set_pairing(pairing, state="playing", players=present)
            _tell_players(change, pairing)
        else:
            seats = [Seat("human", id) for id in present]
            setup = tournament.terms.setup(seats, None, tournament.public)
            if tournament.duplicate:
                setup = deals.with_the_deal(connection, tournament, setup)
            table = tables.create_within(
                connection,
                msgspec.structs.replace(setup, origin="tournament", tournament=tournament.id),
            )
            change.set_pairing(pairing, state="playing", players=present, table_id=table.id)
    return has_more


def note_table(change: Change, table: Table) -> None:
    """Record a table's result. It runs in the table's own transaction, so it counts only once."""
    for pairing in store.find_pairings(change.connection, pairings.c.table_id == table.id):
        if pairing.state != "playing":
            continue
        if table.aborted == "expired":
            _forfeit_all(change, pairing, table)
            continue
        if table.status == "aborted":
            void(change, pairing)
            continue
        _sit_out_absentee(change, table)
        if places := table.position.places():
            forfeited_by = [pairing.players[seat] for seat in sorted(table.forfeits)]
            state = "forfeit" if len(forfeited_by) == len(places) - 1 else "played"
            is_compared = table.setup.shared_deal and not any(seat.left for seat in table.seats)
            points = None if is_compared else points_for(places)
            settle(change, pairing, state=state, points=points, forfeited_by=forfeited_by or None)
            if table.setup.shared_deal:
                deals.reveal_if_last(change)


def settle(change: Change, pairing: Pairing, **result: object) -> None:
    """Write a game's result. Its match's next game is planned in the same transaction, so that a
    match is over exactly when all its games are.
    """
    change.set_pairing(pairing, reports=None, **result)
    tournament, format = change.tournament, FORMATS.get(change.tournament.format)
    if tournament.in_person and pairing.state == "playing":
        _tell_players(change, pairing)
    is_open = tournament.status == "playing" and pairing.round == tournament.round
    if not (is_open and format and "games" in format.options):
        return
    this_round = (pairings.c.tournament_id == tournament.id, pairings.c.round == pairing.round)
    same_match = func.coalesce(pairings.c.follows, pairings.c.number) == pairing.table_number
    games = store.find_pairings(change.connection, *this_round, same_match)
    ended = [each for each in games if each.points is not None]
    seats, pending = format.next_game(tournament, ended), games[len(ended) :]
    if seats and not pending:
        last = change.connection.execute(select(func.max(pairings.c.number)).where(*this_round))
        number = last.scalar_one() + 1
        change.add_pairings([Pairing(pairing.round, number, seats, follows=pairing.table_number)])
        if tournament.next_round_at is not None:
            # A correction has reopened the round, so the break comes after this game.
            change.set(next_round_at=None)
    elif pending and not seats and not pending[0].table_id:
        change.drop_pairing(pending[0])
        _tell_players(change, pending[0])


def _tell_players(change: Change, pairing: Pairing) -> None:
    """A game with real cards has no table to tell its players that it has begun or ended."""
    settler = [change.tournament.organiser_id] if pairing.reports else []
    for player_id in {*pairing.players, *settler}:
        change.refresh_inbox(player_id)


def void(change: Change, pairing: Pairing) -> None:
    settle(change, pairing, state="void", points=[HALF] * len(pairing.players))


def end_round(change: Change, seen: TournamentSnapshot, uptime: float, now: float) -> None:
    """Wait for the organiser if too many are away. Otherwise begin the break, or finish."""
    tournament = seen.tournament
    if seen.must_stall:
        change.set(paused=True, stalled_in=tournament.round, stalled_at=uptime)
        change.refresh_inbox(tournament.organiser_id)
    elif tournament.has_rounds_to_pair:
        played = (it.state == "played" for it in seen.pairings if it.round == tournament.round)
        change.set(next_round_at=uptime + tournament.pause * bool(seen.games or any(played)))
    else:
        finish(change, seen, now)


def replay(change: Change, seen: TournamentSnapshot) -> None:
    """Plan the games that nobody came to again, so that they get new tables."""
    for pairing in seen.games_to_replay:
        change.set_pairing(pairing, state="planned", table_id=None, points=None, forfeited_by=None)
    change.set(stalled_in=None, next_round_at=None, roll_call_at=0.0)


def finish(change: Change, seen: TournamentSnapshot, now: float) -> None:
    change.set(status="over", ended_at=now, paused=False, next_round_at=None)
    write_places(change, seen)


def write_places(change: Change, seen: TournamentSnapshot) -> None:
    theirs = update(entrants).filter_by(tournament_id=seen.tournament.id, player_id=bindparam("id"))
    rows = [{"id": each.player, "place": each.place} for each in seen.standings]
    change.connection.execute(theirs, rows)


def _forfeit_all(change: Change, pairing: Pairing, table: Table) -> None:
    settle(change, pairing, state="forfeit", points=[0] * len(pairing.players))
    for number, player_id in enumerate(pairing.players):
        if number not in table.movers and table.seats[number].left != "resign":
            sit_out(change, player_id)


def _sit_out_absentee(change: Change, table: Table) -> None:
    """Only at the moment of their forfeit, because they may be back before the game ends."""
    if not table.incidents:
        return
    last = table.incidents[-1]
    if last.kind in ("no-show", "claim") and last.ply == table.ply:
        sit_out(change, table.seats[last.seat].player or "")


def sit_out(change: Change, player_id: str) -> None:
    theirs = select(entrants.c.state).filter_by(
        tournament_id=change.tournament.id, player_id=player_id
    )
    if change.connection.scalar(theirs) == "in":
        change.set_entrant(player_id, state="away")
