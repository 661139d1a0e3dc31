"""The directory of accounts, and the search by name under any collation."""

import pytest
from sqlalchemy import event, insert

from tablee.community.people import naming
from tablee.community.social import directory
from tablee.community.social.directory import MATCHES_SHOWN, search_accounts
from tablee.storage.location import find_database
from tablee.storage.schema.community import players as rows
from tests.support.servers.community import (
    accounts,
    operator,
    read,
)
from tests.support.servers.people import choose

NAMES = ["Zoéline", "Zoé", "Zoe", "Zoé B", "Zof", "Zo-é", *(f"Zoea{n}" for n in range(25))]


@pytest.fixture(params=["sqlite", pytest.param("linguistic", marks=pytest.mark.slow)])
def place(request):
    if request.param == "sqlite":
        return None
    flags = "--locale-provider=icu", "--icu-locale=fr", "--template=template0"
    return request.getfixturevalue("cluster").new_database(*flags)


@pytest.fixture
async def db(place, tmp_path):
    opened = find_database(tmp_path, place)
    await opened.open()
    accounts = [
        {"id": str(number), "kind": "account", "created_at": 0, **naming.name_columns(name)}
        for number, name in enumerate(NAMES)
    ]
    await opened.write(lambda connection: connection.execute(insert(rows), accounts))
    yield opened
    await opened.close()


async def test_every_name_that_starts_so_is_found_in_order(db):
    async def found(start):
        return [each.name for each in await db.read(lambda c: search_accounts(c, start))]

    assert await found("Zoé") == ["Zoé", "Zoé B", "Zoéline"]
    assert await found("zo-") == ["Zo-é"]
    assert await found("Zoe") == ["Zoe", *sorted(NAMES[6:])[: MATCHES_SHOWN - 1]]
    assert await found(" ") == []


@pytest.mark.parametrize("place", [None])
async def test_sqlite_reads_one_range_of_an_index(db):
    def plan(connection):
        sent = []
        event.listen(connection, "before_cursor_execute", lambda *call: sent.append(call[2:4]))
        search_accounts(connection, "Zoé")
        query, values = sent[0]
        return connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {query}", values).all()

    (step,) = await db.read(plan)
    assert "(name_key>? AND name_key<?)" in step.detail


async def test_accounts_are_found_by_the_start_of_their_name(node):
    await accounts(node, "Zoé", "zorro", "Ada")
    await node.guest("Zoltan")
    for start, names in ("ZO", ["Zoé", "zorro"]), ("%25", []), ("%01", []):
        found = await read(node.nobody, f"/api/players?name={start}")
        assert [player["name"] for player in found["players"]] == names


async def names(client, query=""):
    return [
        each["player"]["name"]
        for each in (await read(client, f"/api/directory?{query}"))["members"]
    ]


async def test_the_directory_has_pages_and_leaves_out_who_asks(node, monkeypatch):
    monkeypatch.setattr(directory, "ACCOUNTS_A_PAGE", 2)
    _zoe, ben, _ada, _eve, _cy = await accounts(node, "Zoé", "Bente", "ada", "Eve", "Cy")
    await node.guest("Bea")
    await operator(node).ban("Cy")
    assert await choose(ben, unlisted=True) == {
        "unlisted": True,
        "hides_presence": False,
        "friends_only": False,
    }
    assert await names(ben) == ["ada", "Eve"]
    assert (await read(ben, "/api/directory"))["next"] == "Eve"
    assert await names(ben, "after=Eve") == ["Zoé"]
    assert (await names(ben, "name=be"), await names(ben, "name=bente")) == ([], ["Bente"])
    assert (await read(ben, "/api/players?name=be"))["players"] == []
