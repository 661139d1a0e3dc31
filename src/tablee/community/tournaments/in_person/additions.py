"""Entering someone who has no phone: as their account, or as a guest whom nobody can sign in as."""

from sqlalchemy import Connection, Select, delete, select

from tablee.community.people import naming, players
from tablee.community.people.names import clean_name, name_key
from tablee.community.social import friends, relations
from tablee.community.tournaments import entries
from tablee.community.tournaments.model import conflict
from tablee.community.tournaments.store import Change, find_entrants
from tablee.core.text import _
from tablee.runtime.refusals import Refusal
from tablee.storage.database import Database
from tablee.storage.schema import community as schema
from tablee.storage.schema.tournaments import entrants, tournaments


def add(change: Change, db: Database, name: str, now: float) -> None:
    """Enter them, or bring them back after an absence or a removal.

    A name that this organiser has added before is the same person, so that a series adds them up.
    """
    tournament, connection = change.tournament, change.connection
    tournament.check_in_person()
    tournament.check_unfinished()
    organiser_id, clean = tournament.organiser_id, clean_name(name)
    id = (
        _account_called(connection, organiser_id, clean)
        or _added_before(connection, organiser_id, clean)
        or naming.add_player(db, connection, name, "guest", now).id
    )
    # Whoever was removed before the start has no place in the draw, so they enter afresh.
    connection.execute(
        delete(entrants).filter_by(tournament_id=tournament.id, player_id=id, state="barred")
    )
    if (entrant := find_entrants(connection, tournament.id, [id]).get(id)) is None:
        seen = change.snapshot()
        if name_key(clean) in {name_key(seen.entrants[it].player.name) for it in seen.field}:
            raise _entered_already()
        entries.join(change, id, now)
        change.set_entrant(id, added=id != organiser_id)
    elif entrant.state == "in":
        raise _entered_already()
    elif entrant.state == "withdrawn":
        raise conflict("withdrawn", _("They chose to withdraw, so only they can come back."))
    else:
        change.set_entrant(id, state="in")


def _entered_already() -> Refusal:
    text = _("Someone of that name has already entered. Add an initial to tell them apart.")
    return conflict("already-added", text)


def _account_called(connection: Connection, organiser_id: str, name: str) -> str | None:
    """Results go on an account's profile, so a stranger may not enter it.

    The refusal is the same whatever its cause, or it would reveal a block.
    """
    account = players.find_registered(connection, name)
    if account is None or account.kind != "account":
        return None
    id: str = account.id
    came_before = _last_entrant(organiser_id).where(entrants.c.player_id == id, ~entrants.c.added)
    is_known = players.is_moderator(connection, organiser_id) or connection.scalar(came_before)
    is_willing = friends.challengeable(connection, [id], organiser_id)
    if id == organiser_id or (
        is_known and is_willing and not relations.blocks_among(connection, [id, organiser_id])
    ):
        return id
    text = _(
        "That name belongs to an account that you cannot enter. Its owner can enter from any "
        "device, or you can add an initial to enter them as a guest."
    )
    raise conflict("name-taken", text)


def _added_before(connection: Connection, organiser_id: str, name: str) -> str | None:
    person = schema.players.c
    query = _last_entrant(organiser_id).where(entrants.c.added, entrants.c.player_id == person.id)
    query = query.where(person.name_key == name_key(name), person.kind == "guest", ~person.banned)
    found: str | None = connection.scalar(query)
    return found


def _last_entrant(organiser_id: str) -> Select[str]:
    """The player of the latest entry in one of the organiser's tournaments."""
    query = select(entrants.c.player_id).where(
        entrants.c.tournament_id == tournaments.c.id, tournaments.c.organiser_id == organiser_id
    )
    return query.order_by(entrants.c.joined_at.desc()).limit(1)
