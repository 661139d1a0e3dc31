"""Entering a tournament, and leaving it."""

import secrets

from sqlalchemy import delete, func, insert, select

from tablee.community.people import players
from tablee.community.tournaments.formats.registry import format_of
from tablee.community.tournaments.model import conflict
from tablee.community.tournaments.store import Change, count_unfinished, find_entrants
from tablee.core.text import _
from tablee.runtime.refusals import Kind, Refusal
from tablee.storage.schema.tournaments import entrants, tournaments

MAX_ENTERED = 50
"""Unfinished tournaments of one player."""


def join(change: Change, player_id: str, now: float) -> None:
    """Enter, or come back after sitting out or withdrawing."""
    tournament, connection = change.tournament, change.connection
    tournament.check_unfinished()
    if entrant := find_entrants(connection, tournament.id, [player_id]).get(player_id):
        if entrant.state in ("removed", "barred"):
            text = _("The organiser has removed you from this tournament.")
            raise Refusal(Kind.FORBIDDEN, "removed", text)
        if entrant.state != "in":
            change.set_entrant(player_id, state="in")
        return
    format = format_of(tournament)
    if not format.takes_entries(tournament):
        raise conflict("entries-closed", format.entries_closed)
    if tournament.rated and players.find(connection, player_id).kind not in players.REGISTERED:
        text = _("A rated tournament is for players who have an account.")
        raise Refusal(Kind.FORBIDDEN, "account-needed", text)
    most = format.most_entrants
    entries = select(func.count()).where(entrants.c.tournament_id == tournament.id)
    # The cheap count includes barred and banned players, so a snapshot confirms it.
    if connection.execute(entries).scalar_one() >= most and len(change.snapshot().field) >= most:
        text = _("This tournament is full: it takes {limit} players.", limit=most)
        raise conflict("tournament-full", text)
    theirs = select(entrants.c.tournament_id).filter_by(player_id=player_id, state="in")
    if count_unfinished(connection, tournaments.c.id.in_(theirs)) >= MAX_ENTERED:
        text = _("You can be in {limit} tournaments at once. Leave one first.", limit=MAX_ENTERED)
        raise conflict("too-many-tournaments", text)
    entry = {"state": "in", "lot": secrets.randbits(30), "joined_at": now}
    connection.execute(
        insert(entrants).values(tournament_id=tournament.id, player_id=player_id, **entry)
    )
    change.set()


def leave(change: Change, player_id: str) -> None:
    """After the start, whoever withdraws keeps their points and their line in the standings."""
    change.tournament.check_unfinished()
    theirs = (
        (entrants.c.tournament_id == change.tournament.id)
        & (entrants.c.player_id == player_id)
        & entrants.c.state.in_(("in", "away"))
    )
    if change.connection.scalar(select(entrants.c.state).where(theirs)) is None:
        return
    if change.tournament.status == "waiting":
        change.connection.execute(delete(entrants).where(theirs))
        change.set()
    else:
        change.set_entrant(player_id, state="withdrawn")
