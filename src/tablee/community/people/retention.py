"""What is kept for a while after a deletion: reports, and reserved names."""

from sqlalchemy import Connection, delete, select, update

from tablee.community.people import codes
from tablee.community.people.names import name_key, name_skeleton
from tablee.storage.schema.community import invitations, reports, resting_names, transfer_codes
from tablee.storage.statements import upsert
from tablee.tables.model.pace import DAY

RETENTION_DAYS = 180


def keep_reports(connection: Connection, player_id: str, now: float) -> bool:
    """Set the expiry of the reports about a deleted player. Return whether there are any."""
    theirs = update(reports).where(reports.c.player_id == player_id)
    return connection.execute(theirs.values(expires_at=_expiry(now))).rowcount > 0


def reserve_name(connection: Connection, name: str, now: float) -> None:
    """Stop anyone from taking this name or a look-alike. Only digests of it are stored."""
    expiry = {"expires_at": _expiry(now)}
    for digest in _digests(name):
        resting = upsert(connection, resting_names).values(digest=digest, **expiry)
        connection.execute(resting.on_conflict_do_update(index_elements=["digest"], set_=expiry))


def release_name(connection: Connection, name: str) -> None:
    connection.execute(delete(resting_names).where(resting_names.c.digest.in_(_digests(name))))


def is_reserved(connection: Connection, name: str, now: float) -> bool:
    columns = resting_names.c
    found = select(columns.digest).where(columns.digest.in_(_digests(name)))
    return connection.execute(found.where(columns.expires_at > now)).first() is not None


def erase_expired(connection: Connection, now: float) -> None:
    for key in reports.c.id, resting_names.c.digest, transfer_codes.c.player_id, invitations.c.id:
        expired = select(key).where(key.table.c.expires_at <= now).with_for_update(skip_locked=True)
        connection.execute(delete(key.table).where(key.in_(expired)))


def _expiry(now: float) -> float:
    return now + RETENTION_DAYS * DAY


def _digests(name: str) -> list[str]:
    return [codes.digest(f"key {name_key(name)}"), codes.digest(f"skeleton {name_skeleton(name)}")]
