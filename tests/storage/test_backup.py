"""Backing up a running site, and restoring it into either kind of database."""

import asyncio
import json
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import select
from sqlalchemy.util import await_

import tablee
from tablee.storage import backup
from tablee.storage.backup import NOT_COPIED, back_up, restore
from tablee.storage.errors import UnusableDatabase
from tablee.storage.location import find_database
from tablee.storage.schema import metadata
from tablee.storage.schema.tables import events
from tests.support.commands import assert_refused, tablee_command
from tests.support.games.records import reference_record
from tests.support.servers.site import succeeded


def database_of(node):
    return find_database(node.settings["data"], node.settings.get("database"))


def all_rows(connection):
    return {
        table.name: connection.execute(select(table).order_by(*table.primary_key)).all()
        for table in metadata.sorted_tables
        if table.name not in {*NOT_COPIED, "uptime"}
    }


async def command(*arguments):
    return await asyncio.to_thread(tablee_command, *arguments)


@pytest.mark.parametrize("into", ["sqlite", pytest.param("postgres", marks=pytest.mark.slow)])
async def test_a_running_site_is_copied_to_either_kind(node, start_node, request, tmp_path, into):
    zoe = await node.guest("Zoé 李")
    table = await zoe.create(seats=["me", "me"])
    await zoe.create(pace={"days": 3}, options={"take_back": True})
    before = await zoe.move(table)
    rows = await node.site.db.read(all_rows)
    await back_up(database_of(node), tmp_path / "copy")
    await zoe.move(table)

    url = request.getfixturevalue("cluster").new_database() if into == "postgres" else None
    await restore(tmp_path / "copy", find_database(tmp_path / "new", url))
    restored = await start_node(data=tmp_path / "new", database=url)
    assert await restored.site.db.read(all_rows) == rows
    assert (await zoe.at(restored).see(table))["view"] == before["view"]
    assert (await zoe.at(restored).move(table))["ply"] == 2


def test_no_copied_table_has_a_sequence():
    """If one gets one, `restore` must set it on PostgreSQL."""
    numbered = {t.name for t in metadata.sorted_tables if t.autoincrement_column is not None}
    assert numbered <= NOT_COPIED


async def test_a_copy_of_postgres_dates_from_one_instant(
    start_node, postgres_url, tmp_path, monkeypatch
):
    node = await start_node(database=postgres_url)
    ada = await node.guest("Ada")
    await ada.create()
    copy_rows = backup._copy_rows

    def copy_after_a_write(source, *rest):
        await_(ada.create())
        copy_rows(source, *rest)

    monkeypatch.setattr(backup, "_copy_rows", copy_after_a_write)
    await back_up(database_of(node), tmp_path / "copy")
    assert len(succeeded(await ada.get("/api/tables"))["tables"]) == 2
    with closing(sqlite3.connect(tmp_path / "copy")) as copy:
        assert copy.execute("SELECT count(*) FROM tables").fetchone() == (1,)


async def test_nothing_is_overwritten(sqlite_node, tmp_path):
    await sqlite_node.guest("Ada")
    file = tmp_path / "copy"
    await back_up(database_of(sqlite_node), file)
    assert file.stat().st_mode & 0o077 == 0
    with pytest.raises(UnusableDatabase, match="already exists"):
        await back_up(database_of(sqlite_node), file)
    with pytest.raises(UnusableDatabase, match="already using"):
        await restore(file, database_of(sqlite_node))
    await sqlite_node.stop()
    with pytest.raises(UnusableDatabase, match="not empty"):
        await restore(file, database_of(sqlite_node))


async def test_what_is_not_a_whole_backup_is_refused(sqlite_node, tmp_path):
    file = tmp_path / "copy"
    await back_up(database_of(sqlite_node), file)
    whole = file.read_bytes()
    with closing(sqlite3.connect(file)) as copy, copy:
        copy.execute("UPDATE alembic_version SET version_num = '9999'")
    for content, cause in [
        (file.read_bytes(), "newer release"),
        (whole[: len(whole) // 2], "not a whole Tablée backup"),
        (b"", "holds no site"),
        (b"Dear diary, " * 100, "not a database"),
    ]:
        file.write_bytes(content)
        with pytest.raises(UnusableDatabase, match=cause):
            await restore(file, find_database(tmp_path / "new", None))
    assert not (tmp_path / "new").exists()


@pytest.mark.slow
async def test_the_commands(sqlite_node, start_node, tmp_path):
    ada = await sqlite_node.guest("Ada")
    folder = tmp_path / "my backups?"
    folder.mkdir()
    assert_refused(await command("backup", folder, "--data", tmp_path / "typo"), "no database")
    assert (await command("backup", folder, "--data", tmp_path / "data")).returncode == 0
    (file,) = folder.iterdir()
    assert (await command("restore", file, "--data", tmp_path / "new")).returncode == 0
    restored = await start_node(data=tmp_path / "new")
    assert succeeded(await ada.at(restored).get("/api/me"))["name"] == "Ada"


async def test_export_gives_finished_games_without_names(node):
    ada, bo = await node.guest("Adalovelace"), await node.guest("Bo")
    finished = []
    for _game in range(2):
        table = await ada.create()
        await bo.do(table, "join")
        await ada.move(table)
        await bo.move(table)
        finished.append(await ada.do(table, "resign"))
    good, damaged = finished
    await ada.move(await ada.create(seats=["me", "me"]))
    succeeded(await ada.post("/api/records", reference_record("lost-cities-default")))
    spoil = events.update().where(events.c.table_id == damaged["id"]).values(data="{")
    await node.site.db.write(lambda connection: connection.execute(spoil))

    url = node.settings["database"]
    done = await command(
        "export", *(["--database", url] if url else ["--data", node.settings["data"]])
    )
    (record,) = map(json.loads, done.stdout.splitlines())
    assert tablee.replay(record).scores() == good["scores"]
    assert (record["winners"], record["seats"]) == ([1], ["human", "human"])
    assert not any(word in done.stdout for word in (ada.name, ada.id, bo.id, good["id"]))
    assert f"skipped table {damaged['id']}" in done.stderr
