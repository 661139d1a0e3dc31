"""Issuing and revoking the tokens that players sign in with."""

from msgspec import Struct
from sqlalchemy import Connection, delete, insert

from tablee.community.people import codes
from tablee.community.people.players import Player, PlayerKind
from tablee.storage.database import Database
from tablee.storage.schema.community import push_subscriptions, tokens
from tablee.tables.live.cache import PLAYERS_CHANNEL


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


class Credentials(Struct):
    """A player, and the token to send as `Authorization: Bearer TOKEN`."""

    id: str
    name: str
    kind: PlayerKind
    token: str


def new_credentials(connection: Connection, player: Player, now: float) -> Credentials:
    token = issue_token(connection, player.id, now)
    return Credentials(player.id, player.name, player.kind, token)
