"""What an organiser can do. Repeating an action that is already done is not an error."""

from collections.abc import Callable

from tablee.community.people import bot_accounts
from tablee.community.tournaments import rounds
from tablee.community.tournaments.model import Cancelled, Tournament, check_organiser, conflict
from tablee.community.tournaments.store import Change
from tablee.core.text import _
from tablee.runtime.refusals import Kind, Refusal

COUNTDOWN = 30
"""Seconds from the end of a stall to the next games, for players to take out their phones."""


def as_organiser(player_id: str, act: Callable[[Change], None], change: Change) -> None:
    check_organiser(player_id, change.tournament.organiser_id)
    act(change)


def start(change: Change) -> None:
    change.tournament.check_unfinished()
    if change.tournament.status == "waiting":
        if not (seen := change.snapshot()).has_enough_players:
            raise conflict("too-few-players", _("More players are needed to start."))
        rounds.begin(change, seen)


def pause(change: Change) -> None:
    """Games go on, but no new round begins."""
    _check_playing(change.tournament)
    change.set(paused=True)


def resume(change: Change, uptime: float) -> None:
    """Between two rounds, this also cuts the break short.

    After a stall, it brings back those who were away, and starts a countdown that nothing cuts
    short. At its end, the games that nobody came to are played again.
    """
    tournament = change.tournament
    _check_playing(tournament)
    if tournament.is_stalled:
        for player_id in change.snapshot().excused:
            change.set_entrant(player_id, state="in")
        change.set(paused=False, next_round_at=uptime + COUNTDOWN)
        change.refresh_inbox(tournament.organiser_id)
    elif tournament.is_resuming or tournament.next_round_at is None:
        change.set(paused=False)
    else:
        change.set(paused=False, next_round_at=0.0)


def keep_forfeits(change: Change, uptime: float) -> None:
    """End a stall without those who are away. After the last round, this ends the tournament."""
    tournament = change.tournament
    if tournament.status != "over":
        _check_playing(tournament)
    if tournament.is_stalled:
        wait = COUNTDOWN if tournament.has_rounds_to_pair else 0
        change.set(paused=False, stalled_in=None, next_round_at=uptime + wait)
        change.refresh_inbox(tournament.organiser_id)


def cancel(change: Change, reason: Cancelled, now: float) -> None:
    if change.tournament.status != "cancelled":
        change.tournament.check_unfinished()
        change.set(status="cancelled", cancelled=reason, ended_at=now)
        change.refresh_inbox(change.tournament.organiser_id)


def remove(change: Change, player_id: str) -> None:
    """They forfeit the game that they are playing, and cannot come back."""
    change.tournament.check_unfinished()
    seen = change.snapshot()
    if (entrant := seen.entrants.get(player_id)) is None:
        raise Refusal(Kind.NOT_FOUND, "no-such-player", _("This player has not entered."))
    if player_id == change.tournament.organiser_id:
        raise Refusal(Kind.INVALID, "yourself", _("You cannot do that to yourself."))
    game = seen.in_play_for(player_id)
    if game and {*game.players} & {
        *bot_accounts.with_their_bots(change.connection, seen.organiser.id)
    }:
        raise conflict("own-opponent", _("You are playing them. Finish that game first."))
    hidden = change.tournament.status == "waiting" or entrant.state == "barred"
    change.set_entrant(player_id, state="barred" if hidden else "removed")


def _check_playing(tournament: Tournament) -> None:
    tournament.check_unfinished()
    if tournament.status == "waiting":
        raise conflict("not-started", _("This tournament has not started yet."))
