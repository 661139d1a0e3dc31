"""Players' rows and their tokens. Every function here runs inside a transaction."""

from collections.abc import Iterable
from typing import Any, Literal

from msgspec import Struct
from sqlalchemy import Connection, Row, Select, bindparam, delete, exists, insert, select, update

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
from tablee.core.text import Text, _
from tablee.runtime.refusals import Kind, Refusal
from tablee.storage.database import Database
from tablee.storage.schema.community import players, push_subscriptions, tokens
from tablee.tables.live.cache import PLAYERS_CHANNEL

MATCHES_SHOWN = 20
NAMESAKES_SHOWN = 10
SKELETONS_AT_ONCE = 1000

PlayerKind = Literal["guest", "account", "program", "deleted"]
REGISTERED = ("account", "program")
PUBLIC_COLUMNS = (players.c.id, players.c.name, players.c.kind)


class Player(Struct, frozen=True, gc=False):
    id: str
    name: str
    kind: PlayerKind

    @property
    def registered(self) -> bool:
        return self.kind in REGISTERED


def needs_account() -> Refusal:
    return Refusal(Kind.FORBIDDEN, "account-needed", _("You need an account for this."))


def player_in(row: Row[*tuple[Any, ...]]) -> Player:
    return Player(row.id, row.name, row.kind)


def find(connection: Connection, player_id: str) -> Row[Any]:
    row = connection.execute(select(players).where(players.c.id == player_id)).first()
    if row is None or row.kind == "deleted":
        raise Refusal(Kind.NOT_FOUND, "no-such-player", _("There is no such player."))
    return row


def find_other(connection: Connection, player_id: str, other_id: str) -> Player:
    if other_id == player_id:
        raise Refusal(Kind.INVALID, "yourself", _("You cannot do that to yourself."))
    return player_in(find(connection, other_id))


def find_registered(connection: Connection, name: str) -> Row[Any] | None:
    named = players.c.name_key == name_key(name)
    return connection.execute(select(players).where(named, players.c.kind.in_(REGISTERED))).first()


def free_variant(connection: Connection, name: str, now: float) -> str:
    """The name itself if a guest may take it, or else the name with a number."""
    variant = name
    while _namesakes(connection, variant, REGISTERED) or retention.is_resting(
        connection, variant, now
    ):
        variant = numbered(name)
    return variant


def search(connection: Connection, start: str) -> list[Player]:
    return registered(connection, start, "", MATCHES_SHOWN) if name_key(start) else []


def registered(connection: Connection, start: str, after: str, limit: int) -> list[Player]:
    """The accounts and bot accounts whose name starts this way, in order.

    One that is unlisted is found only by its whole name.
    """
    key = name_key(start)
    query = select(*PUBLIC_COLUMNS).where(players.c.kind.in_(REGISTERED), ~players.c.banned)
    # Only in the order of code points do the names that start alike stand together, in one range.
    stored = players.c.name_key.collate("BINARY" if connection.dialect.name == "sqlite" else "C")
    query = query.where(stored >= key, stored > name_key(after), stored < key + "\U0010ffff")
    query = query.where(~players.c.unlisted | (stored == key)).order_by(stored)
    return [player_in(row) for row in connection.execute(query.limit(limit))]


def called(connection: Connection, id_or_name: str) -> list[Player]:
    """The player with this id, or else the newest few with this name, of any kind."""
    key, living = name_key(id_or_name), select(*PUBLIC_COLUMNS).where(players.c.kind != "deleted")
    namesakes = living.filter_by(name_key=key).order_by(players.c.created_at.desc())
    rows = (
        connection.execute(living.filter_by(id=key)).all()
        or connection.execute(namesakes.limit(NAMESAKES_SHOWN)).all()
    )
    return [player_in(row) for row in rows]


def moderators_among(connection: Connection, ids: Iterable[str]) -> set[str]:
    return set(connection.scalars(moderator_ids().where(players.c.id.in_(set(ids)))))


def moderators(connection: Connection) -> list[str]:
    return list(connection.scalars(select(players.c.id).where(players.c.moderator)))


def moderator_ids() -> Select[str]:
    """The ids of the moderators, and of their bots."""
    owners = players.alias()
    is_owned = exists().where(owners.c.id == players.c.owner_id, owners.c.moderator)
    return select(players.c.id).where(players.c.moderator | is_owned)


def is_moderator(connection: Connection, player_id: str) -> bool:
    return bool(connection.scalar(select(players.c.moderator).filter_by(id=player_id)))


def by_id(connection: Connection, ids: Iterable[str]) -> dict[str, Player]:
    rows = connection.execute(select(*PUBLIC_COLUMNS).where(players.c.id.in_(set(ids))))
    return {row.id: player_in(row) for row in rows}


def lock(db: Database, connection: Connection, *player_ids: str) -> None:
    """Keep other writes from these players' rows. One order for all rules out a deadlock."""
    for player_id in sorted(set(player_ids)):
        db.lock(connection, f"player {player_id}")


def locked(db: Database, connection: Connection, player_id: str) -> Row[Any]:
    lock(db, connection, player_id)
    return find(connection, player_id)


def add(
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


def change(db: Database, connection: Connection, player_id: str, /, **values: object) -> None:
    connection.execute(update(players).where(players.c.id == player_id).values(**values))
    db.notify(connection, PLAYERS_CHANNEL, player_id)


def issue_token(connection: Connection, player_id: str, now: float) -> str:
    token = codes.new_token()
    connection.execute(
        insert(tokens).values(hash=codes.digest(token), player_id=player_id, created_at=now)
    )
    return token


def revoke_tokens(
    db: Database, connection: Connection, player_id: str, only: str | None = None
) -> None:
    """Sign a player out everywhere, or `only` where the token with this digest is used."""
    for table, key in (tokens, "hash"), (push_subscriptions, "token_hash"):
        theirs = delete(table).where(table.c.player_id == player_id)
        connection.execute(theirs if only is None else theirs.where(table.c[key] == only))
    db.notify(connection, PLAYERS_CHANNEL, player_id)


def add_missing_skeletons(connection: Connection) -> bool:
    """Work out a batch of the skeletons that an upgrade left out. Return whether there were any."""
    missing = players.c.name_skeleton.is_(None)
    some = select(*PUBLIC_COLUMNS).where(missing).limit(SKELETONS_AT_ONCE)
    rows = connection.execute(some.with_for_update(skip_locked=True))
    found = [{"player": row.id, "name_skeleton": name_skeleton(row.name)} for row in rows]
    if found:
        connection.execute(
            update(players).where(players.c.id == bindparam("player"), missing), found
        )
    return bool(found)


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
    if retention.is_resting(connection, player.name, now):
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
