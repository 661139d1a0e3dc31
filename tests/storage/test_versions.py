"""A site from each schema version must always open whole. `freeze.py` makes them."""

import gzip
import json

import pytest

from tablee.storage.backup import restore
from tablee.storage.location import SQLITE_FILE, find_database
from tablee.storage.migrations import known_revisions
from tests.storage.freeze import ADDRESS, VERSIONS
from tests.support.servers.community import read, sign_in
from tests.support.servers.site import Client, succeeded


def cut_to(old, new):
    """`new` without the fields that `old` lacks: a later release may add some."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: cut_to(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(cut_to, old, new))
    return new


@pytest.mark.parametrize("revision", known_revisions())
async def test_an_old_site_opens_whole(revision, database, start_node, tmp_path):
    file = tmp_path / SQLITE_FILE
    file.write_bytes(gzip.decompress((VERSIONS / f"{revision}.sqlite3.gz").read_bytes()))
    expected = json.loads((VERSIONS / f"{revision}.json").read_text())
    if database:
        await restore(file, find_database(tmp_path, database))
    node = await start_node(data=tmp_path, database=database, public_url=ADDRESS)
    await assert_whole(node, expected)


async def assert_whole(node, expected):
    ada = Client(node.http, expected["token"])
    for path, answer in expected["answers"].items():
        assert cut_to(answer, await read(ada, path)) == answer, path
    succeeded(await sign_in(node, "zoé"))
    awaiting = [table for table in (await read(ada, "/api/tables"))["tables"] if table["legal"]]
    assert len(awaiting) == 2
    for table in awaiting:
        assert (await ada.move(table))["ply"] == table["ply"] + 1
