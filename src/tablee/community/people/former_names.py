"""Names that a moderator took away. Their owner is told, and can still sign in with them."""

from functools import cache
from typing import Any

from msgspec import Struct
from sqlalchemy import (
    BindParameter,
    ColumnElement,
    Connection,
    Row,
    Select,
    bindparam,
    insert,
    select,
    union,
    update,
)

from tablee.community.people import codes
from tablee.community.people.names import name_key
from tablee.storage.schema.community import former_names, players

HOLDERS_TRIED = 3
"""Few, since signing in checks the password of each, which is slow."""
RENAMES_SHOWN = 10


class Rename(Struct):
    """A moderator's renaming of the reader, or of one of their bots."""

    id: str
    before: str
    now: str
    bot: bool


def note(connection: Connection, player_id: str, name: str, now: float) -> None:
    row = {"player_id": player_id, "name": name, "name_key": name_key(name), "renamed_at": now}
    connection.execute(insert(former_names).values(id=codes.new_id(), seen=False, **row))


def accounts_once_called(connection: Connection, name: str) -> list[Row[Any]]:
    """The last few accounts to lose this name."""
    lost = select(former_names.c.player_id).filter_by(name_key=name_key(name))
    lost = lost.order_by(former_names.c.renamed_at.desc()).limit(HOLDERS_TRIED)
    query = select(players).where(players.c.id.in_(lost), players.c.kind == "account")
    return list(connection.execute(query))


def unseen_by(connection: Connection, player_id: str) -> list[Rename]:
    return [Rename(*row) for row in connection.execute(_unseen_renames(), {"reader": player_id})]


@cache
def _unseen_renames() -> Select[*tuple[Any, ...]]:
    """Built once: every page asks, and building costs more than running it."""
    reader: BindParameter[str] = bindparam("reader")
    return (
        select(former_names.c.id, former_names.c.name, players.c.name, players.c.id != reader)
        .join_from(former_names, players, players.c.id == former_names.c.player_id)
        .where(_unseen_by(reader))
        .order_by(former_names.c.renamed_at.desc())
        .limit(RENAMES_SHOWN)
    )


def mark_seen(connection: Connection, player_id: str) -> None:
    connection.execute(update(former_names).where(_unseen_by(player_id)).values(seen=True))


def _unseen_by(player_id: str | BindParameter[str]) -> ColumnElement[bool]:
    theirs = players.alias().c
    with_their_bots = union(
        select(theirs.id).where(theirs.id == player_id),
        select(theirs.id).where(theirs.owner_id == player_id),
    )
    return former_names.c.player_id.in_(with_their_bots) & ~former_names.c.seen
