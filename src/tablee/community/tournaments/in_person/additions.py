"""Entering someone who has no phone. They are a guest whom nobody can sign in as."""

from sqlalchemy import Connection, delete, select

from tablee.community.people import naming
from tablee.community.people.names import clean_name, name_key
from tablee.community.tournaments import entries
from tablee.community.tournaments.model import conflict
from tablee.community.tournaments.store import Change, find_entrants
from tablee.core.text import _
from tablee.storage.database import Database
from tablee.storage.schema.community import players
from tablee.storage.schema.tournaments import entrants, tournaments


def add(change: Change, db: Database, name: str, now: float) -> None:
    """Enter them, or bring them back after an absence or a removal.

    A name that this organiser has added before is the same person, so that a series adds them up.
    """
    tournament, connection = change.tournament, change.connection
    tournament.check_in_person()
    tournament.check_unfinished()
    id = _added_before(connection, tournament.organiser_id, clean_name(name))
    id = id or naming.add_player(db, connection, name, "guest", now).id
    # Whoever was removed before the start has no place in the draw, so they enter afresh.
    connection.execute(
        delete(entrants).filter_by(tournament_id=tournament.id, player_id=id, state="barred")
    )
    if (entrant := find_entrants(connection, tournament.id, [id]).get(id)) is None:
        entries.join(change, id, now)
    elif entrant.state == "in":
        text = _("You have already added someone of that name. Add an initial to tell them apart.")
        raise conflict("already-added", text)
    change.set_entrant(id, state="in", added=True)


def _added_before(connection: Connection, organiser_id: str, name: str) -> str | None:
    query = select(players.c.id).where(
        players.c.name_key == name_key(name),
        players.c.kind == "guest",
        ~players.c.banned,
        entrants.c.player_id == players.c.id,
        entrants.c.added,
        entrants.c.tournament_id == tournaments.c.id,
        tournaments.c.organiser_id == organiser_id,
    )
    found: str | None = connection.scalar(query.order_by(entrants.c.joined_at.desc()).limit(1))
    return found
