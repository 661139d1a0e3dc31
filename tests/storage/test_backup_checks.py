"""A backup that is not whole is refused, and one that is whole is not."""

import asyncio
import gzip
import shutil
import sqlite3
import time
from contextlib import closing

import pytest
from sqlalchemy import func, make_url, select

from tablee.storage import backup, postgres, postgres_connection
from tablee.storage.backup import back_up, restore
from tablee.storage.errors import UnusableDatabase
from tablee.storage.location import SQLITE_FILE, find_database
from tablee.storage.schema.tables import events
from tests.storage.freeze import VERSIONS

FIRST_EVENT = "WHERE version = (SELECT min(version) FROM events)"


def run_sql(file, script):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(script)


def at(file):
    return find_database(file.parent, f"sqlite:///{file}")


async def count_events(db):
    try:
        return await db.read(lambda c: c.scalar(select(func.count()).select_from(events)))
    finally:
        await db.close()


@pytest.fixture
def old(tmp_path):
    """A backup by the first release."""
    file = tmp_path / "old"
    file.write_bytes(gzip.decompress((VERSIONS / "0001.sqlite3.gz").read_bytes()))
    return file


@pytest.fixture
async def new(old, tmp_path):
    await back_up(at(shutil.copy(old, tmp_path / "site")), tmp_path / "new")
    return tmp_path / "new"


@pytest.fixture(params=["old", "new"])
def either(request, old, new):
    return old if request.param == "old" else new


async def refusal_of(file):
    with pytest.raises(UnusableDatabase, match="is not a whole Tablée backup") as refused:
        await restore(file, find_database(file.parent / "target", None))
    assert not (file.parent / "target").exists()
    assert "\n" not in str(refused.value)
    return str(refused.value)


async def assert_is_no_backup(file):
    with pytest.raises(
        UnusableDatabase, match=r"not a backup but a site's own file.*tablee backup"
    ):
        await restore(file, find_database(file.parent / "target", None))
    assert not (file.parent / "target").exists()


async def test_a_backup_that_lacks_its_end_is_refused(either):
    whole = either.read_bytes()
    for lost in 1, 100, 4095, 4096, 4097, len(whole) - 50:
        either.write_bytes(whole[:-lost])
        assert "cut short" in await refusal_of(either)


async def test_a_missing_table_or_a_broken_cell_is_refused(either):
    whole = either.read_bytes()
    for script, cause in [
        ("DROP TABLE events", "lacks the table events"),
        ("DROP TABLE mailbox", "lacks the table mailbox"),
        ("ALTER TABLE players DROP COLUMN password_hash", "column players.password_hash"),
        ("UPDATE tokens SET player_id = CAST(x'736563726574ff0a' AS TEXT)", "tokens.player_id"),
        ("UPDATE players SET name = x'41'", "players.name"),
        ("UPDATE players SET created_at = 'noon'", "players.created_at"),
        ("UPDATE players SET banned = 2", "players.banned"),
        ("UPDATE seats SET score = 1.5", "seats.score"),
        ("UPDATE tables SET options = '{'", "tables.options"),
        ("UPDATE tables SET options = printf('%.*c', 100000, '[')", "tables.options"),
        (f"UPDATE events SET data = substr(data, 1, 9) || char(0, 0) {FIRST_EVENT}", "events"),
        ("DELETE FROM tables", "a row of seats"),
        ("DELETE FROM alembic_version", "holds no site"),
    ]:
        either.write_bytes(whole)
        run_sql(either, script)
        said = await refusal_of(either)
        assert cause in said and "secret" not in said


async def test_a_new_backup_shows_any_change_and_the_loss_of_its_digests(new):
    whole = new.read_bytes()
    for script, cause in [
        ("UPDATE standings SET mu = mu + 1e-9", "standings has changed"),
        (f"DELETE FROM events {FIRST_EVENT}", "events has changed"),
        ("INSERT INTO site_keys VALUES ('a', 'b')", "site_keys has changed"),
        ("PRAGMA application_id = 0; DELETE FROM tokens", "tokens has changed"),
        ("DROP VIEW backup_proof", "checksums have been removed"),
        (
            "DROP VIEW backup_proof; CREATE VIEW backup_proof AS SELECT '[1]'",
            "checksums are damaged",
        ),
    ]:
        new.write_bytes(whole)
        run_sql(new, script)
        assert cause in await refusal_of(new)


async def test_what_is_not_ours_is_left_out_and_named(either, database, tmp_path):
    run_sql(
        either,
        "CREATE TABLE notes (a, b REFERENCES nowhere); INSERT INTO notes VALUES (x'ff', 1);"
        "ALTER TABLE players ADD COLUMN phone; ANALYZE; VACUUM",
    )
    left_out = await restore(either, find_database(tmp_path, database))
    assert left_out == ["notes", "players.phone"]
    assert await count_events(find_database(tmp_path, database)) == await count_events(at(either))


async def test_a_backup_that_has_been_served_is_a_site_like_any_other(new, start_node, tmp_path):
    served = shutil.copy(new, tmp_path / SQLITE_FILE)
    node = await start_node(data=tmp_path)
    await (await node.guest("Late")).create()
    await back_up(at(served), tmp_path / "again")
    await node.stop()
    run_sql(served, f"VACUUM INTO '{tmp_path / 'compact'}'")
    for file in served, tmp_path / "compact":
        await assert_is_no_backup(file)
    await restore(tmp_path / "again", at(tmp_path / "restored"))
    assert await count_events(at(tmp_path / "restored")) > await count_events(at(new))


async def test_so_is_one_that_the_first_release_has_served(new, tmp_path):
    run_sql(new, "PRAGMA journal_mode = WAL; INSERT INTO site_keys VALUES ('a', 'b')")
    with closing(sqlite3.connect(new)) as site, closing(sqlite3.connect(tmp_path / "its")) as copy:
        site.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")
    await assert_is_no_backup(new)
    assert await restore(tmp_path / "its", at(tmp_path / "restored")) == []


@pytest.mark.parametrize("began_as_a_backup", [False, True])
async def test_a_copy_of_a_running_sites_file_is_refused(
    sqlite_node, start_node, tmp_path, began_as_a_backup
):
    if began_as_a_backup:
        (folder := tmp_path / "other").mkdir()
        await back_up(at(sqlite_node.site.db.path), folder / sqlite_node.site.db.path.name)
        sqlite_node = await start_node(data=folder)
    await (await sqlite_node.guest("Ada")).create()
    # In another process, since closing the file here would drop the site's locks on it.
    copying = await asyncio.create_subprocess_exec(
        "cp", sqlite_node.site.db.path, tmp_path / "copy"
    )
    assert await copying.wait() == 0
    await assert_is_no_backup(tmp_path / "copy")


async def test_a_site_with_a_damaged_log_is_still_backed_up_and_restored(old, tmp_path):
    run_sql(old, f"UPDATE events SET data = '{{' {FIRST_EVENT}")
    await back_up(at(old), tmp_path / "copy")
    for file in old, tmp_path / "copy":
        await restore(file, at(tmp_path / "restored" / file.name))
        assert await count_events(at(tmp_path / "restored" / file.name)) == await count_events(
            at(old)
        )


async def test_a_backup_that_could_not_be_restored_says_so_at_once(old, tmp_path):
    run_sql(old, "UPDATE players SET created_at = 'noon'")
    with pytest.raises(UnusableDatabase, match=r"restore will refuse it.*players\.created_at"):
        await back_up(at(old), tmp_path / "copy")
    assert "players.created_at" in await refusal_of(tmp_path / "copy")


async def test_a_copy_of_sqlite_dates_from_one_instant(old, tmp_path, monkeypatch):
    monkeypatch.setattr(backup, "PAGES_AT_ONCE", 10)
    run_sql(old, "PRAGMA journal_mode = WAL")
    before = await count_events(at(old))
    await back_up(
        at(old), tmp_path / "copy", lambda: run_sql(old, f"DELETE FROM events {FIRST_EVENT}")
    )
    assert await count_events(at(old)) < before == await count_events(at(tmp_path / "copy"))


async def test_a_stop_at_any_stage_leaves_nothing(old, database, tmp_path, monkeypatch):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(scratch))
    monkeypatch.setattr(backup, "STEPS_AT_ONCE", 3_000)

    class Stop(Exception):
        pass

    async def stops(work):
        """Stop later and later, until the work ends first."""
        for allowed in 0, 1, 2, 4, 8, 10**9:
            calls = []

            def checkpoint(calls=calls, allowed=allowed):
                calls.append(None)
                if len(calls) > allowed:
                    raise Stop

            try:
                await work(checkpoint)
                return
            except Stop:
                yield

    def site():
        return find_database(tmp_path, database)

    empty = site()
    await empty.open()
    await empty.close()
    restores = [
        (list(scratch.iterdir()), await count_events(site()))
        async for _stop in stops(lambda checkpoint: restore(old, site(), checkpoint))
    ]
    assert restores == [([], 0)] * 5
    backups = [
        list(scratch.iterdir())
        async for _stop in stops(lambda checkpoint: back_up(site(), scratch / "copy", checkpoint))
    ]
    assert len(backups) >= 2 and not any(backups)
    assert await count_events(at(scratch / "copy")) == await count_events(at(old))


async def test_postgres_waits_while_the_file_is_worked_on(old, postgres_url, tmp_path, monkeypatch):
    db = find_database(tmp_path, postgres_url)
    await db.open()
    await db.close()
    copy_rows = backup._copy_rows

    def slowly(*arguments):
        time.sleep(0.7)
        copy_rows(*arguments)

    def impatient(_url, **_settings):
        url = make_url(postgres_url)
        return postgres_connection.connect(url, idle_in_transaction_session_timeout="500ms")

    monkeypatch.setattr(backup, "_copy_rows", slowly)
    monkeypatch.setattr(postgres, "connect", impatient)
    await restore(old, find_database(tmp_path, postgres_url))
    await back_up(find_database(tmp_path, postgres_url), tmp_path / "copy")
    assert await count_events(at(tmp_path / "copy")) == await count_events(at(old))
