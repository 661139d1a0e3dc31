"""A player's friends are those whom they follow. Following needs no consent, and is silent."""

from collections.abc import Collection

from msgspec import Struct
from sqlalchemy import Connection, delete, exists, func, select

from tablee.community.people import players
from tablee.community.people.players import Player
from tablee.community.social.friend_activity import FriendActivity
from tablee.community.social.visibility.presence import blocked_by
from tablee.core.text import _
from tablee.runtime.refusals import Kind, Refusal
from tablee.storage.database import Database
from tablee.storage.schema import community as schema
from tablee.storage.schema.community import follows
from tablee.storage.statements import upsert

MAX_FRIENDS = 500


class Friend(Struct):
    """`playing` is the game of a real-time table that they have open, or whose clock is running.

    `table` is its id, if the caller may watch.
    """

    player: Player
    online: bool
    takes_challenges: bool
    playing: str | None = None
    table: str | None = None


def follow(db: Database, connection: Connection, player_id: str, other_id: str) -> None:
    players.lock(db, connection, player_id, other_id)
    players.find_other(connection, player_id, other_id)
    others = (follows.c.player_id == player_id) & (follows.c.other_id != other_id)
    if connection.execute(select(func.count()).where(others)).scalar_one() >= MAX_FRIENDS:
        text = _("You can follow {limit} players at most.", limit=MAX_FRIENDS)
        raise Refusal(Kind.CONFLICT, "too-many-friends", text)
    adding = upsert(connection, follows).values(player_id=player_id, other_id=other_id)
    connection.execute(adding.on_conflict_do_nothing())


def unfollow(connection: Connection, player_id: str, other_id: str) -> None:
    connection.execute(delete(follows).filter_by(player_id=player_id, other_id=other_id))


def followed_by(connection: Connection, player_id: str | None) -> set[str]:
    return set(connection.scalars(select(follows.c.other_id).filter_by(player_id=player_id or "")))


def friends_of(
    connection: Connection, friend_activity: FriendActivity, player_id: str
) -> list[Friend]:
    """Those who are online come first."""
    ids = followed_by(connection, player_id)
    here = friend_activity.of_friends(connection, player_id)
    willing = challengeable(connection, ids, player_id)
    friends = [
        Friend(player, id in here, id in willing, *here.get(id, ()))
        for id, player in players.by_id(connection, ids).items()
    ]
    return sorted(friends, key=lambda each: (not each.online, each.player.name.casefold()))


def challengeable(connection: Connection, ids: Collection[str], sender_id: str | None) -> set[str]:
    """Those of these players whom a page offers to challenge.

    Someone who blocks the sender is among them, or the missing button would reveal the block.
    """
    columns = schema.players.c
    possible = select(columns.id).where(
        columns.id.in_(ids),
        ~columns.banned,
        columns.id.not_in(blocked_by(sender_id or "")),
    )
    return set(connection.scalars(possible)) - _refusing(connection, ids, sender_id)


def refuse_strangers(connection: Connection, sender_id: str, receiver_id: str) -> None:
    if _refusing(connection, [receiver_id], sender_id):
        text = _("This player takes challenges from their friends only.")
        raise Refusal(Kind.FORBIDDEN, "friends-only", text)


def _refusing(connection: Connection, ids: Collection[str], sender_id: str | None) -> set[str]:
    """Those of these players who take challenges only from friends, and don't follow the sender."""
    columns = schema.players.c
    is_friend = exists().where(
        follows.c.player_id == columns.id, follows.c.other_id == (sender_id or "")
    )
    refusing = select(columns.id).where(columns.id.in_(ids), columns.friends_only, ~is_friend)
    return set(connection.scalars(refusing))
