"""The tokens that players sign in with: issuing, looking up and revoking them."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, delete, insert, select

from tablee.community.people import codes
from tablee.community.people.players import PUBLIC_COLUMNS, Player, PlayerKind, player_in
from tablee.storage.database import Database
from tablee.storage.schema.community import players, push_subscriptions, tokens
from tablee.tables.live.cache import PLAYERS_CHANNEL


class Credentials(Struct):
    """A player, and the token to send as `Authorization: Bearer TOKEN`."""

    id: str
    name: str
    kind: PlayerKind
    token: str


class TokenHolder(NamedTuple):
    """A token, and whose it is."""

    player: Player
    token: str
    banned: bool


def holders(
    connection: Connection, wanted: Iterable[str], *only: ColumnElement[bool]
) -> dict[str, TokenHolder]:
    """By token, those that are valid. `only` has conditions on the player's row."""
    by_digest = {codes.digest(token): token for token in wanted}
    rows = connection.execute(
        select(tokens.c.hash, *PUBLIC_COLUMNS, players.c.banned)
        .join_from(tokens, players, players.c.id == tokens.c.player_id)
        .where(tokens.c.hash.in_(by_digest), *only)
    )
    found = (TokenHolder(player_in(row), by_digest[row.hash], row.banned) for row in rows)
    return {holder.token: holder for holder in found}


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


def new_credentials(connection: Connection, player: Player, now: float) -> Credentials:
    token = issue_token(connection, player.id, now)
    return Credentials(player.id, player.name, player.kind, token)
