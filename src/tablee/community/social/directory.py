"""Finding accounts by name, and each player's privacy settings."""

import msgspec
from msgspec import UNSET, Struct, UnsetType
from sqlalchemy import Connection, select

from tablee.community.people import players
from tablee.community.people.names import name_key
from tablee.community.people.players import PUBLIC_COLUMNS, REGISTERED, Player, player_in
from tablee.community.social.online import Online
from tablee.storage.database import Database
from tablee.storage.schema import community as schema

ACCOUNTS_A_PAGE = 50
MATCHES_SHOWN = 20


class Privacy(Struct):
    """`unlisted` keeps out of the directory. `friends_only` refuses challenges from others."""

    unlisted: bool
    hides_presence: bool
    friends_only: bool


class PrivacyChange(Struct, forbid_unknown_fields=True):
    """What is left out stays as it is."""

    unlisted: bool | UnsetType = UNSET
    hides_presence: bool | UnsetType = UNSET
    friends_only: bool | UnsetType = UNSET


class Member(Struct):
    player: Player
    online: bool


class Directory(Struct):
    """For the next page, pass `next` as `after`. It is null on the last."""

    members: list[Member]
    next: str | None


def directory(
    connection: Connection, online: Online, viewer_id: str | None, start: str, after: str
) -> Directory:
    """In order of name: those that start this way, and come after that one."""
    found = _accounts_starting(connection, start, after, ACCOUNTS_A_PAGE + 1)
    shown = found[:ACCOUNTS_A_PAGE]
    here = online.among(connection, [player.id for player in shown], viewer_id)
    members = [Member(player, player.id in here) for player in shown]
    return Directory(members, shown[-1].name if len(found) > len(shown) else None)


def privacy_of(connection: Connection, player_id: str) -> Privacy:
    return msgspec.convert(players.find(connection, player_id), Privacy, from_attributes=True)


def set_privacy(
    db: Database, connection: Connection, player_id: str, change: PrivacyChange
) -> Privacy:
    before, wanted = privacy_of(connection, player_id), msgspec.to_builtins(change)
    if changes := {name: on for name, on in wanted.items() if on != getattr(before, name)}:
        players.change(db, connection, player_id, **changes)
    return msgspec.structs.replace(before, **changes)


def search_accounts(connection: Connection, start: str) -> list[Player]:
    return _accounts_starting(connection, start, "", MATCHES_SHOWN) if name_key(start) else []


def _accounts_starting(connection: Connection, start: str, after: str, limit: int) -> list[Player]:
    """The accounts and bot accounts whose name starts this way, in order.

    One that is unlisted is found only by its whole name.
    """
    key, columns = name_key(start), schema.players.c
    query = select(*PUBLIC_COLUMNS).where(columns.kind.in_(REGISTERED), ~columns.banned)
    # Only in the order of code points do the names that start alike stand together, in one range.
    stored = columns.name_key.collate("BINARY" if connection.dialect.name == "sqlite" else "C")
    query = query.where(stored >= key, stored > name_key(after), stored < key + "\U0010ffff")
    query = query.where(~columns.unlisted | (stored == key)).order_by(stored)
    return [player_in(row) for row in connection.execute(query.limit(limit))]
