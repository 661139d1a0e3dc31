"""The list of personal data, held against the schema."""

import re

import pytest
from sqlalchemy import JSON, Boolean, Double, Integer, func, select

from tablee.community.personal_data.export import Export
from tablee.community.personal_data.inventory import HOLDINGS, owners
from tablee.community.personal_data.sweeping import GUEST_DAYS
from tablee.storage.schema import metadata
from tablee.tables.model.pace import DAY
from tests.support.servers.site import succeeded

# No row of these is a player's own. A table that is neither here nor in HOLDINGS fails the test.
IMPERSONAL = {
    "events": "ids, and nicknames that `nicknames` erases",
    "pairings": "the ids of entrants",
    "reviews": "a table's moves",
    "invitations": "codes",
    "resting_names": "digests",
    "puzzles": "positions",
    "daily_deals": "a game and its options",
    "shared_deals": "shuffles",
    "held_results": "the ids of tables",
    "club": "the site's",
    "site_keys": "the site's",
    "uptime": "the site's",
    "nodes": "the site's",
    "mailbox": "notices on their way",
}
OTHER_IDS = {"table_id", "tournament_id", "puzzle_id", "deal_id", "node_id"}


def test_every_table_and_every_column_of_player_ids_is_placed():
    listed = {str(holding.owner) for holding in HOLDINGS}
    assert len(listed) == len(HOLDINGS)
    assert set(metadata.tables) == {name.split(".")[0] for name in listed} | set(IMPERSONAL)
    assert listed == {
        str(column)
        for table in metadata.tables.values()
        for column in table.c
        if re.fullmatch(r".*_id|host", column.name) and column.name not in OTHER_IDS
    }
    assert {each.download for each in HOLDINGS} - {None} <= set(Export.__struct_fields__)


def plant(connection, owner, player_id):
    """A row of this player's, with anything in its other columns."""
    anything = {Integer: 1, Double: 1e12, Boolean: False, JSON: {}}
    row = {
        column.name: anything.get(type(column.type), f"a{owner.name[0]}")
        for column in owner.table.c
        if not column.nullable
    }
    connection.execute(owner.table.insert(), row | {owner.name: player_id})


@pytest.mark.parametrize("way", ["deletion", "sweeping"])
async def test_every_listed_row_goes_with_its_player(node, clock, way):
    guest, db = await node.guest("Ada"), node.site.db
    for owner in owners("erased"):
        await db.write(lambda connection, owner=owner: plant(connection, owner, guest.id))

    def holding(connection):
        counts = {each: select(func.count()).where(each == guest.id) for each in owners("erased")}
        return {str(each) for each, query in counts.items() if connection.scalar(query)}

    assert len(await db.read(holding)) == len(owners("erased"))
    if way == "deletion":
        succeeded(await guest.post("/api/me/deletion", {}))
    else:
        clock.step((GUEST_DAYS + 2) * DAY)
        await node.site.community.sweeper.sweep()
    assert await db.read(holding) == set()
