"""Muting hides someone's chat. Blocking does so both ways, and keeps the two apart."""

from collections.abc import Collection
from typing import Literal

from sqlalchemy import Connection, delete, func, insert, select

from tablee.community.people import players
from tablee.community.social import friends
from tablee.community.social.streams import LOBBY_CHANGED, Streams
from tablee.core.text import _
from tablee.runtime.refusals import Kind, Refusal
from tablee.storage.database import Database
from tablee.storage.schema.community import relations
from tablee.tables.live.cache import BLOCKS_CHANNEL

MAX_RELATIONS = 1000

Relation = Literal["none", "mute", "block"]


def relate(
    db: Database,
    streams: Streams,
    connection: Connection,
    player_id: str,
    other_id: str,
    kind: Relation,
) -> None:
    # Both are locked, so that a challenge between them comes wholly before a block, or is refused.
    players.lock(db, connection, player_id, other_id)
    players.find_other(connection, player_id, other_id)
    mine = relations.c.player_id == player_id
    removal = delete(relations).where(mine, relations.c.other_id == other_id)
    before = connection.scalar(removal.returning(relations.c.kind))
    # A block changes what the lobby and the blocker's tables show. A mute does not.
    if (before == "block") != (kind == "block"):
        streams.publish(connection, [LOBBY_CHANGED])
        db.notify(connection, BLOCKS_CHANNEL, player_id)
    if kind == "block":
        friends.unfollow(connection, player_id, other_id)
    if kind == "none":
        return
    if connection.execute(select(func.count()).where(mine)).scalar_one() >= MAX_RELATIONS:
        text = _("You can mute or block {limit} players at most.", limit=MAX_RELATIONS)
        raise Refusal(Kind.CONFLICT, "too-many-relations", text)
    connection.execute(insert(relations).values(player_id=player_id, other_id=other_id, kind=kind))


def relations_of(connection: Connection, player_id: str) -> dict[str, Relation]:
    rows = connection.execute(select(relations).where(relations.c.player_id == player_id))
    return {row.other_id: row.kind for row in rows}


def blocks_among(connection: Connection, player_ids: Collection[str]) -> set[frozenset[str]]:
    """The pairs of these players in which either has blocked the other."""
    pairs = select(relations.c.player_id, relations.c.other_id).where(
        relations.c.kind == "block",
        relations.c.player_id.in_(player_ids),
        relations.c.other_id.in_(player_ids),
    )
    return {frozenset(pair) for pair in connection.execute(pairs)}
