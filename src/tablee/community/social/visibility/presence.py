"""Who may know that a player is online."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, Connection, exists, select

from tablee.storage.schema.community import players, relations
from tablee.tables.live.live_table import LiveTable


def hiding(connection: Connection, player_ids: Collection[str]) -> set[str]:
    """Those of these players whose presence is not for everyone to see."""
    hidden = select(players.c.id).where(players.c.id.in_(player_ids), players.c.hides_presence)
    return set(connection.scalars(hidden))


def hides_from_all(player_id: ColumnElement[str]) -> ColumnElement[bool]:
    """Such a player is not even counted as online, since a small count would reveal them."""
    hider = players.alias()
    return exists().where(hider.c.id == player_id, hider.c.hides_presence)


def hides_from(
    player_id: ColumnElement[str], viewer: ColumnElement[str] | str | None
) -> ColumnElement[bool]:
    """Whether the viewer is kept from knowing that a player is online or playing."""
    viewer = "" if viewer is None else viewer
    blocks = exists().where(
        relations.c.player_id == player_id,
        relations.c.other_id == viewer,
        relations.c.kind == "block",
    )
    return (player_id != viewer) & (hides_from_all(player_id) | blocks.correlate_except(relations))


def shows_connected(live: LiveTable, player_id: str | None, viewer: str | None) -> bool:
    """Whether a table shows a player as connected.

    A hidden player's opponents must know, since they may claim the game from someone who has gone.
    """
    if player_id is None or player_id not in live.present:
        return False
    person, table = live.people.get(player_id), live.table
    sit_together = bool(table.seats_of(viewer) and table.seats_of(player_id))
    hides = person is None or person.hides_presence or viewer in person.blocks
    return sit_together or not hides
