"""A player's friends are those whom they follow. Following asks nobody, and tells nobody."""

from collections import defaultdict
from collections.abc import Collection

from msgspec import Struct
from sqlalchemy import Connection, delete, exists, func, select

from tablee.community import players
from tablee.community.online import Online
from tablee.community.players import Player
from tablee.core.text import _
from tablee.storage.database import Database
from tablee.storage.schema import community as schema
from tablee.storage.schema.community import follows
from tablee.storage.schema.tables import seats
from tablee.storage.statements import upsert
from tablee.tables import index
from tablee.tables.refusals import Kind, Refusal

MAX_FRIENDS = 500


class Friend(Struct):
    """`playing` is the game of a real-time table. `table` is its id, if the caller may watch."""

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


def friends_of(connection: Connection, online: Online, player_id: str) -> list[Friend]:
    """Those who are online come first."""
    ids = followed_by(connection, player_id)
    here = online.among(connection, ids, player_id)
    games = _games_of(connection, here, player_id)
    banned = select(schema.players.c.id).where(schema.players.c.id.in_(ids)).filter_by(banned=True)
    refusing = _refusing(connection, ids, player_id) | set(connection.scalars(banned))
    friends = [
        Friend(player, id in here, id not in refusing, *games.get(id, ()))
        for id, player in players.by_id(connection, ids).items()
    ]
    return sorted(friends, key=lambda each: (not each.online, each.player.name.casefold()))


def _games_of(
    connection: Connection, player_ids: set[str], viewer_id: str
) -> dict[str, tuple[str, str | None]]:
    """Each one's newest game. An unlisted one is open only to a friend of all its players."""
    found = connection.execute(index.unfinished_tables(player_ids).order_by("created_at"))
    going = [row for row in found if row.status == "playing" and "days" not in (row.pace or {})]
    people = defaultdict(set)
    at_these = select(seats).where(seats.c.table_id.in_([row.id for row in going]))
    for seat in connection.execute(at_these.where(seats.c.player_id.is_not(None))):
        people[seat.table_id].add(seat.player_id)
    everyone = set().union(*people.values())
    fans = select(follows.c.player_id).filter_by(other_id=viewer_id)
    welcoming = {viewer_id, *connection.scalars(fans.where(follows.c.player_id.in_(everyone)))}
    return {
        player_id: (row.game, row.id if row.public or people[row.id] <= welcoming else None)
        for row in going
        for player_id in people[row.id] & player_ids
    }


def refuse_strangers(connection: Connection, sender_id: str, receiver_id: str) -> None:
    if not takes_challenges(connection, receiver_id, sender_id):
        text = _("This player takes challenges from their friends only.")
        raise Refusal(Kind.FORBIDDEN, "friends-only", text)


def takes_challenges(connection: Connection, player_id: str, sender_id: str | None) -> bool:
    return not _refusing(connection, [player_id], sender_id)


def _refusing(connection: Connection, ids: Collection[str], sender_id: str | None) -> set[str]:
    """Those of these players who take challenges only from friends, and don't follow the sender."""
    columns = schema.players.c
    is_friend = exists().where(
        follows.c.player_id == columns.id, follows.c.other_id == (sender_id or "")
    )
    choosy = select(columns.id).where(columns.id.in_(ids), columns.friends_only, ~is_friend)
    return set(connection.scalars(choosy))
