"""Players' rows and their tokens. Every function here runs inside a transaction."""

from collections.abc import Iterable
from typing import Any, Literal

from msgspec import Struct
from sqlalchemy import Connection, Row, delete, insert, select, update

from tablee.community import codes
from tablee.community.names import clean_name, name_key, numbered, passes_for_a_bot
from tablee.core.text import _
from tablee.storage.database import Database
from tablee.storage.schema.community import players, push_subscriptions, tokens
from tablee.tables.cache import PLAYERS_CHANNEL
from tablee.tables.refusals import Kind, Refusal

MATCHES_SHOWN = 20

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


def free_variant(connection: Connection, name: str) -> str:
    """The name itself if no account has it, or else the name with a number."""
    variant = name
    while find_registered(connection, variant):
        variant = numbered(name)
    return variant


def search(connection: Connection, start: str) -> list[Player]:
    """The accounts and bot accounts whose name starts this way, in order."""
    key = name_key(start)
    query = select(*PUBLIC_COLUMNS).where(players.c.kind.in_(REGISTERED), ~players.c.banned)
    # A range rather than LIKE, which cannot use the index under every collation.
    query = query.where(players.c.name_key >= key).order_by(players.c.name_key)
    rows = connection.execute(query.add_columns(players.c.name_key).limit(MATCHES_SHOWN))
    return [player_in(row) for row in rows if key and row.name_key.startswith(key)]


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
    player = _claim_name(db, connection, Player(codes.new_id(), name, kind))
    connection.execute(insert(players).values(created_at=now, **_columns(player), **more))
    return player


def rename(db: Database, connection: Connection, wanted: Player, **more: object) -> Player:
    """Give a player the name and kind of `wanted`, if the name is theirs to take."""
    player = _claim_name(db, connection, wanted)
    change(db, connection, player.id, **_columns(player), **more)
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


def _columns(player: Player) -> dict[str, str]:
    key = name_key(player.name)
    return {"id": player.id, "name": player.name, "name_key": key, "kind": player.kind}


def _claim_name(db: Database, connection: Connection, wanted: Player) -> Player:
    """Guests may share a name with each other, but nobody shares one with an account or a bot."""
    player = Player(wanted.id, clean_name(wanted.name), wanted.kind)
    if passes_for_a_bot(player.name):
        raise Refusal(Kind.INVALID, "bad-name", _("That name is kept for the site's own bots."))
    db.lock(connection, f"name {name_key(player.name)}")
    holder = find_registered(connection, player.name)
    if holder and holder.id != player.id:
        raise Refusal(Kind.CONFLICT, "name-taken", _("That name belongs to someone's account."))
    if player.registered:
        _displace_guests(db, connection, player)
    return player


def _displace_guests(db: Database, connection: Connection, owner: Player) -> None:
    namesakes = select(*PUBLIC_COLUMNS).where(
        players.c.name_key == name_key(owner.name),
        players.c.kind == "guest",
        players.c.id != owner.id,
    )
    for guest in connection.execute(namesakes).all():
        name = free_variant(connection, numbered(guest.name))
        change(db, connection, guest.id, name=name, name_key=name_key(name))
