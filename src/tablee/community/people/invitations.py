"""Codes that let someone make an account on a site that is by invitation."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from tablee.community.people import codes
from tablee.community.people.invisible import one_line
from tablee.core.text import _
from tablee.runtime.refusals import Kind, Refusal
from tablee.storage.schema.community import invitations
from tablee.tables.model.pace import DAY

CODE_GROUPS = 3
MAX_VALID = 200
MAX_USES, MAX_DAYS, MAX_NOTE = 1000, 365, 100


class InvitationTerms(Struct, forbid_unknown_fields=True):
    """`note` reminds the moderators whom it is for."""

    note: Annotated[str, Meta(max_length=MAX_NOTE)] = ""
    uses: Annotated[int, Meta(ge=1, le=MAX_USES)] = 1
    days: Annotated[int, Meta(ge=1, le=MAX_DAYS)] = 14


class Invitation(Struct):
    id: str
    note: str
    uses_left: int
    expires_at: float


def issue(connection: Connection, terms: InvitationTerms, now: float) -> tuple[Invitation, str]:
    """Also return the code, which cannot be read again."""
    if connection.execute(select(func.count()).where(_valid(now))).scalar_one() >= MAX_VALID:
        text = _("There are already {limit} invitation codes. Revoke one first.", limit=MAX_VALID)
        raise Refusal(Kind.CONFLICT, "too-many-invitations", text)
    code, note = codes.new_code(CODE_GROUPS), one_line(terms.note)
    invitation = Invitation(codes.new_id(), note, terms.uses, now + terms.days * DAY)
    row = msgspec.structs.asdict(invitation)
    connection.execute(insert(invitations).values(hash=codes.code_digest(code), **row))
    return invitation, code


def valid(connection: Connection, now: float) -> list[Invitation]:
    rows = connection.execute(select(invitations).where(_valid(now)).order_by("expires_at"))
    return [msgspec.convert(row, Invitation, from_attributes=True) for row in rows]


def revoke(connection: Connection, id: str) -> str:
    """Delete a code, and return its note."""
    note: str | None = connection.scalar(
        delete(invitations).filter_by(id=id).returning(invitations.c.note)
    )
    if note is None:
        raise Refusal(Kind.NOT_FOUND, "no-such-invitation", _("There is no such invitation code."))
    return note


def is_valid(connection: Connection, code: str, now: float) -> bool:
    found = select(invitations.c.id).filter_by(hash=codes.code_digest(code)).where(_valid(now))
    return connection.scalar(found) is not None


def spend(connection: Connection, code: str, now: float) -> bool:
    """Use the code once, and return whether it was good."""
    using = update(invitations).filter_by(hash=codes.code_digest(code)).where(_valid(now))
    return connection.execute(using.values(uses_left=invitations.c.uses_left - 1)).rowcount > 0


def _valid(now: float) -> ColumnElement[bool]:
    return (invitations.c.uses_left > 0) & (invitations.c.expires_at > now)
