"""Who may know that a player is online or playing, given their settings and their blocks."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from sqlalchemy import ColumnElement, Connection, Select, exists, select

from tablee.community.results.listings import Listing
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


def blocked_by(player_id: str) -> Select[str]:
    return select(relations.c.other_id).filter_by(player_id=player_id, kind="block")


def block_between(player_id: ColumnElement[str], viewer: str) -> ColumnElement[bool]:
    """Whether either of the two has blocked the other."""
    blockers = select(relations.c.player_id).filter_by(other_id=viewer, kind="block")
    return player_id.in_(blocked_by(viewer)) | player_id.in_(blockers)


def is_blocked_at(live: LiveTable, viewer: str) -> bool:
    """Whether someone at a table blocks the viewer, who then sees less than other spectators."""
    return any(viewer in person.blocks for person in live.people.values())


def kept_apart(connection: Connection, player_ids: Collection[str]) -> dict[str, set[str]]:
    """For each viewer, those of these players whose tables and searches they are not offered.

    A block works both ways, as neither could join the other.
    """
    apart = defaultdict(set)
    ends = relations.c.player_id, relations.c.other_id
    for theirs, viewers in ends, ends[::-1]:
        blocks = select(viewers, theirs).where(theirs.in_(player_ids), relations.c.kind == "block")
        for viewer, player_id in connection.execute(blocks):
            apart[viewer].add(player_id)
    return dict(apart)


def is_offered(table: Listing, viewer: str | None, apart: Mapping[str, set[str]]) -> bool:
    """Whether a list offers the viewer a table, given `kept_apart` of those who sit at it."""
    return viewer in table.player_ids or table.player_ids.isdisjoint(apart.get(viewer or "", ()))
