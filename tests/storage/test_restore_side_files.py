"""Restoring leaves the folder of the file that it reads as it was."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tablee.storage.backup import back_up, restore
from tablee.storage.errors import UnusableDatabase
from tablee.storage.location import find_database


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.is_file()}


@pytest.mark.parametrize("endings", [[""], ["", "-wal"], ["", "-wal", "-shm"]])
async def test_a_refused_copy_of_a_sites_file_is_left_as_it_was(sqlite_node, tmp_path, endings):
    await (await sqlite_node.guest("Ada")).create()
    site, folder = tmp_path / "served", tmp_path / "copies"
    folder.mkdir()
    await back_up(find_database(tmp_path, f"sqlite:///{sqlite_node.site.db.path}"), site)
    with closing(sqlite3.connect(site)) as serving:
        serving.executescript(
            "DROP VIEW backup_proof; PRAGMA application_id = 0; PRAGMA journal_mode = WAL;"
            "UPDATE players SET name = 'Bo'"
        )
        for ending in endings:
            shutil.copy(f"{site}{ending}", folder / f"c.sqlite3{ending}")
    before = contents(folder)
    with pytest.raises(UnusableDatabase, match="not a backup but a site's own file"):
        await restore(folder / "c.sqlite3", find_database(tmp_path / "target", None))
    assert contents(folder) == before


async def test_a_running_site_keeps_its_side_files(sqlite_node, tmp_path):
    ada, file = await sqlite_node.guest("Ada"), sqlite_node.site.db.path
    sides = [file.with_name(file.name + ending) for ending in ("-wal", "-shm")]
    before = [side.stat().st_ino for side in sides]
    with pytest.raises(UnusableDatabase, match="not a backup but a site's own file"):
        await restore(file, find_database(tmp_path / "target", None))
    assert [side.stat().st_ino for side in sides] == before
    assert (await ada.create())["id"]
