"""Reading, locking and updating players' rows. Every function here runs inside a transaction."""

from collections.abc import Iterable
from typing import Any, Literal

from msgspec import Struct
from sqlalchemy import Connection, Row, Select, exists, select, update

from tablee.community.people.names import (
    name_key,
)
from tablee.core.text import _
from tablee.runtime.refusals import Kind, Refusal
from tablee.storage.database import Database
from tablee.storage.schema.community import players
from tablee.tables.live.cache import PLAYERS_CHANNEL

NAMESAKES_SHOWN = 10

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
    """Keep other writes from these players' rows. A fixed order prevents deadlocks."""
    for player_id in sorted(set(player_ids)):
        db.lock(connection, f"player {player_id}")


def locked(db: Database, connection: Connection, player_id: str) -> Row[Any]:
    lock(db, connection, player_id)
    return find(connection, player_id)


def change(db: Database, connection: Connection, player_id: str, /, **values: object) -> None:
    connection.execute(update(players).where(players.c.id == player_id).values(**values))
    db.notify(connection, PLAYERS_CHANNEL, player_id)
