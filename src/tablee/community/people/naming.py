"""Giving a player a name that is free. `names` has the rules that need no database."""

from collections.abc import Iterable

from sqlalchemy import Connection, bindparam, insert, select, update

from tablee.community.people import codes, retention
from tablee.community.people.names import (
    clean_name,
    name_key,
    name_skeleton,
    numbered,
    passes_for,
    passes_for_a_bot,
    passes_for_deleted,
)
from tablee.community.people.players import (
    PUBLIC_COLUMNS,
    REGISTERED,
    Player,
    PlayerKind,
    change,
    player_in,
)
from tablee.core.text import Text, _
from tablee.runtime.refusals import Kind, Refusal
from tablee.storage.database import Database
from tablee.storage.schema.community import former_names, players

BACKFILL_BATCH = 1000


def add_player(
    db: Database, connection: Connection, name: str, kind: PlayerKind, now: float, **more: object
) -> Player:
    player = _claim_name(db, connection, Player(codes.new_id(), name, kind), now)
    dates = {"created_at": now, "visited_at": now if kind == "guest" else None}
    connection.execute(insert(players).values(**dates, **_columns(player), **more))
    return player


def rename(db: Database, connection: Connection, wanted: Player, now: float) -> Player:
    """Give a player the name and kind of `wanted`, if the name is theirs to take."""
    player = _claim_name(db, connection, wanted, now)
    change(db, connection, player.id, **_columns(player))
    return player


def free_variant(connection: Connection, name: str, now: float) -> str:
    """The name itself if a guest may take it, or else the name with a number."""
    variant = name
    while _namesakes(connection, variant, REGISTERED) or retention.is_reserved(
        connection, variant, now
    ):
        variant = numbered(name)
    return variant


def backfill(connection: Connection) -> bool:
    """Compute a batch of the skeletons and keys that an upgrade left empty, if there are any."""
    for column, of in (players.c.name_skeleton, name_skeleton), (former_names.c.name_key, name_key):
        table, empty = column.table, column.is_(None)
        some = select(table.c.id, table.c.name).where(empty).limit(BACKFILL_BATCH)
        rows = connection.execute(some.with_for_update(skip_locked=True))
        if found := [{"row": row.id, column.name: of(row.name)} for row in rows]:
            connection.execute(update(table).where(table.c.id == bindparam("row"), empty), found)
            return True
    return False


def name_columns(name: str) -> dict[str, str]:
    return {"name": name, "name_key": name_key(name), "name_skeleton": name_skeleton(name)}


def _columns(player: Player) -> dict[str, str]:
    return {"id": player.id, "kind": player.kind, **name_columns(player.name)}


def _namesakes(connection: Connection, name: str, kinds: Iterable[str]) -> list[Player]:
    """The players of these kinds whose name is this one, or passes for it."""
    alike = (players.c.name_key == name_key(name)) | (
        players.c.name_skeleton == name_skeleton(name)
    )
    rows = connection.execute(select(*PUBLIC_COLUMNS).where(alike, players.c.kind.in_(kinds)))
    return [player_in(row) for row in rows if passes_for(name, row.name)]


def _claim_name(db: Database, connection: Connection, wanted: Player, now: float) -> Player:
    """Guests may share a name with each other, but nobody passes for an account or a bot."""
    player = Player(wanted.id, clean_name(wanted.name), wanted.kind)
    if passes_for_a_bot(player.name):
        raise Refusal(Kind.INVALID, "bad-name", _("That name is kept for the site's own bots."))
    if passes_for_deleted(player.name):
        raise Refusal(Kind.INVALID, "bad-name", _("That name is kept for deleted players."))
    db.lock(connection, f"name {name_key(player.name)}")
    db.lock(connection, f"skeleton {name_skeleton(player.name)}")
    holders = [
        each for each in _namesakes(connection, player.name, REGISTERED) if each.id != player.id
    ]
    if any(name_key(holder.name) == name_key(player.name) for holder in holders):
        raise _taken(_("That name belongs to someone's account."))
    if holders:
        raise _taken(_("That name looks too much like the name of someone's account."))
    if retention.is_reserved(connection, player.name, now):
        raise _taken(_("That name was in use not long ago, and is not free yet."))
    if player.registered:
        _displace_guests(db, connection, player, now)
    return player


def _displace_guests(db: Database, connection: Connection, owner: Player, now: float) -> None:
    for guest in _namesakes(connection, owner.name, ["guest"]):
        if guest.id != owner.id:
            name = free_variant(connection, numbered(guest.name), now)
            change(db, connection, guest.id, **name_columns(name))


def _taken(text: Text) -> Refusal:
    return Refusal(Kind.CONFLICT, "name-taken", text)
