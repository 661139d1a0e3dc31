"""What the release of schema 0005 stored, and which commands may change it.

That release wrote the files in `released`: a site on each kind of database, caught while it ran,
each with the answers that it gave and the file that its `tablee backup` wrote.
"""

import asyncio
import gzip
import json
import os
import stat

import pytest
from sqlalchemy import select

from tablee.storage import postgres
from tablee.storage.backup import restore, without_upgrading
from tablee.storage.errors import UnusableDatabase
from tablee.storage.location import SQLITE_FILE, find_database
from tablee.storage.migrations import current_revision
from tablee.storage.schema.nodes import nodes
from tests.storage.freeze import ADDRESS, VERSIONS
from tests.storage.test_backup import command
from tests.storage.test_versions import assert_whole
from tests.support.commands import assert_refused

RELEASED = VERSIONS.with_name("released")


def unpacked(name, folder):
    (folder / name).write_bytes(gzip.decompress((RELEASED / f"{name}.gz").read_bytes()))
    return folder / name


def answers_of(kind):
    return json.loads((RELEASED / f"{kind}.json").read_text())


async def revision_of(folder, database):
    async with without_upgrading(db := find_database(folder, database)):
        return await db.read(current_revision)


@pytest.fixture
def old_site(database, tmp_path, request, monkeypatch):
    """Put that release's site in the database. Give the answers that it gave."""
    if database:
        monkeypatch.setattr(postgres, "HEARTBEAT_SECONDS", 0.05)
        dump = unpacked("postgres.sql", tmp_path).read_text("utf-8")
        request.getfixturevalue("cluster").load(database, dump)
    else:
        unpacked(SQLITE_FILE, tmp_path)
        unpacked(f"{SQLITE_FILE}-wal", tmp_path)
    return answers_of("postgres" if database else "sqlite")


async def test_its_database_opens_whole(old_site, database, start_node, tmp_path):
    node = await start_node(data=tmp_path, database=database, public_url=ADDRESS)
    await assert_whole(node, old_site)


@pytest.mark.parametrize("source", ["sqlite", "postgres"])
async def test_so_does_its_backup_of_either_kind(source, database, start_node, tmp_path):
    await restore(unpacked(f"{source}.backup", tmp_path), find_database(tmp_path, database))
    node = await start_node(data=tmp_path, database=database, public_url=ADDRESS)
    await assert_whole(node, answers_of(source))


@pytest.mark.slow
async def test_no_other_command_migrates_it(old_site, database, tmp_path):
    place = ["--database", database] if database else ["--data", tmp_path]
    assert_refused(await command("admin", "log", *place), "belongs to an earlier release")
    assert (await command("backup", tmp_path / "copy", *place)).returncode == 0
    exported = await command("export", *place)
    assert (exported.returncode, len(exported.stdout.splitlines())) == (0, 3)
    with pytest.raises(UnusableDatabase, match="not empty"):
        await restore(tmp_path / "copy", find_database(tmp_path, database))
    assert await revision_of(tmp_path, database) == "0005"


@pytest.mark.slow
async def test_a_schema_too_old_to_export_is_named_and_its_file_left_alone(tmp_path):
    first = gzip.decompress((VERSIONS / "0001.sqlite3.gz").read_bytes())
    (tmp_path / SQLITE_FILE).write_bytes(first)
    assert_refused(await command("export", "--data", tmp_path), "its schema is 0001")
    assert (tmp_path / SQLITE_FILE).read_bytes() == first


async def test_a_visitor_makes_no_site_in_an_empty_database(postgres_url, tmp_path):
    for _attempt in range(2):
        with pytest.raises(UnusableDatabase, match="No Tablée site"):
            await find_database(tmp_path, postgres_url).open(serving=False)


@pytest.mark.parametrize("database", [None])
async def test_a_file_is_backed_up_before_it_is_migrated(old_site, start_node, tmp_path):
    node = await start_node(data=tmp_path)
    copy = tmp_path / "tablee-schema-0005.sqlite3"
    assert node.site.db.copy_before_upgrade == copy
    assert await revision_of(tmp_path, f"sqlite:///{copy}") == "0005"
    await node.stop()
    assert (await node.start()).site.db.copy_before_upgrade is None

    await restore(copy, find_database(tmp_path / "new", None))
    await assert_whole(await start_node(data=tmp_path / "new", public_url=ADDRESS), old_site)


@pytest.mark.parametrize("database", [None])
async def test_and_is_not_migrated_if_that_fails(old_site, tmp_path):
    (tmp_path / "tablee-schema-0005.sqlite3").mkdir()
    with pytest.raises(UnusableDatabase, match=r"Cannot write .*tablee-schema-0005"):
        await find_database(tmp_path, None).open()
    assert await revision_of(tmp_path, None) == "0005"


@pytest.mark.slow
@pytest.mark.parametrize("database", ["postgres"], indirect=True)
async def test_nor_is_a_database_on_which_that_release_still_runs(old_site, database, monkeypatch):
    old_node, sleep = find_database(VERSIONS, database), asyncio.sleep
    assert await old_node.read(lambda connection: connection.scalar(select(nodes.c.id)))

    async def beat_meanwhile(seconds):
        beat = nodes.update().values(alive_at=nodes.c.alive_at + 1)
        await old_node.write(lambda connection: connection.execute(beat))
        await sleep(seconds)

    with monkeypatch.context() as patch, pytest.raises(UnusableDatabase, match="still serving"):
        patch.setattr(asyncio, "sleep", beat_meanwhile)
        await find_database(VERSIONS, database).open()
    await old_node.close()
    assert await revision_of(VERSIONS, database) == "0005"


@pytest.mark.parametrize("existing", [False, True])
async def test_only_their_owner_can_read_the_files(existing, start_node, tmp_path, request):
    umask = os.umask(0o022)
    request.addfinalizer(lambda: os.umask(umask))
    (folder := tmp_path / "shared").mkdir()
    if existing:
        unpacked(SQLITE_FILE, folder)
        unpacked(f"{SQLITE_FILE}-wal", folder)
    await (await start_node(data=folder)).guest("Late")
    files = [path for path in folder.iterdir() if path.suffix != ".lock"]
    assert [stat.S_IMODE(path.stat().st_mode) for path in files] == [0o600] * (3 + existing)
