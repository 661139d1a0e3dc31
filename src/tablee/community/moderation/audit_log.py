"""The audit log of moderation. Each line is written in the transaction of its action."""

from typing import Literal

from msgspec import Struct
from sqlalchemy import Connection, insert, select

from tablee.community.people import codes, players
from tablee.community.people.players import Player
from tablee.community.personal_data.erasure import NO_NAME
from tablee.community.results.listings import Listing, listings
from tablee.community.social.visibility.games import table_shown_to_moderator
from tablee.runtime.clock import Clock
from tablee.storage.schema.community import moderation_log
from tablee.storage.schema.tables import tables

LINES_A_PAGE = 50

AuditAction = Literal[
    "dismiss",
    "ban",
    "unban",
    "rename",
    "reset-password",
    "recover",
    "transfer",
    "close-table",
    "cancel-tournament",
    "rename-tournament",
    "rename-series",
    "invite",
    "revoke-invitation",
    "edit-front-page",
    "promote",
    "demote",
]


class AuditEntry(Struct):
    """`moderator` is None for `tablee admin`, and for `recover` it is the player.

    `table` is the one that was closed, unless it has been removed since. If the reader may not
    see it, it is left out, and so is its id in `detail`.
    """

    at: float
    moderator: Player | None
    action: AuditAction
    player: Player | None
    detail: str
    table: Listing | None


def write(
    clock: Clock,
    moderator_id: str | None,
    connection: Connection,
    action: AuditAction,
    player_id: str | None = None,
    detail: str = "",
) -> None:
    line = insert(moderation_log).values(id=codes.new_id(), action=action, detail=detail)
    connection.execute(line.values(at=clock.now(), moderator_id=moderator_id, player_id=player_id))


def read(
    connection: Connection, viewer: str | None, page: int = 1, about: str | None = None
) -> list[AuditEntry]:
    """The newest first. The viewer is a moderator, or None for the operator."""
    query = select(moderation_log).order_by(moderation_log.c.at.desc(), moderation_log.c.id)
    query = query.filter_by(player_id=about) if about else query
    rows = connection.execute(query.offset((page - 1) * LINES_A_PAGE).limit(LINES_A_PAGE)).all()
    people = players.by_id(
        connection, (id for r in rows for id in (r.moderator_id, r.player_id) if id)
    )
    closings = [row for row in rows if row.action == "close-table"]
    closed = select(tables).where(tables.c.id.in_([row.detail for row in closings]))
    withheld: set[str] = set()
    if viewer:
        # The moderator who closed a table already had its address, so it is not hidden from them.
        by_others = tables.c.id.in_([row.detail for row in closings if row.moderator_id != viewer])
        unseen = select(tables.c.id).where(by_others, ~table_shown_to_moderator(viewer))
        withheld.update(connection.scalars(unseen))
    found = {each.id: each for each in listings(connection, closed) if each.id not in withheld}

    def person(id: str | None) -> Player | None:
        # The row of a guest who never played may have been swept away since.
        return people.get(id, Player(id, NO_NAME, "deleted")) if id else None

    return [
        AuditEntry(
            at=row.at,
            moderator=person(row.moderator_id),
            action=row.action,
            player=person(row.player_id),
            detail="" if row.detail in withheld else row.detail,
            table=found.get(row.detail) if row.action == "close-table" else None,
        )
        for row in rows
    ]
