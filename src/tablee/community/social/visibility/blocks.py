"""What a block hides from the two players."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from sqlalchemy import Connection, Select, select

from tablee.community.results.listings import Listing
from tablee.storage.schema.community import relations
from tablee.tables.live.live_table import LiveTable


def blocked_by(player_id: str) -> Select[str]:
    return select(relations.c.other_id).filter_by(player_id=player_id, kind="block")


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
