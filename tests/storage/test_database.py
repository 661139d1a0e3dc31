"""The interface over SQLite and PostgreSQL: migrations, writes, locks and notices."""

import asyncio

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import select, text

from tablee.storage.errors import UnusableDatabase
from tablee.storage.location import find_database
from tablee.storage.schema import metadata
from tablee.storage.schema.nodes import nodes
from tests.support.servers.server import free_port
from tests.support.waiting import eventually


@pytest.fixture
async def db(tmp_path, database):
    opened = find_database(tmp_path, database)
    await opened.open()
    yield opened
    await opened.close()


def stored_ids(connection):
    return connection.scalars(select(nodes.c.id).order_by(nodes.c.id)).all()


@pytest.mark.filterwarnings("ignore:autogenerate skipping")
async def test_migrations_give_the_declared_schema(db):
    """Alembic cannot read an index's collation back, so that index is checked apart."""
    collated = "ix_players_name_key_c"

    def compare(connection):
        if db.shared:
            definition = connection.scalar(text(f"SELECT pg_get_indexdef('{collated}'::regclass)"))
            assert definition.endswith('(name_key COLLATE "C")')
        options = {"include_object": lambda _object, name, *_more: name != collated}
        return compare_metadata(MigrationContext.configure(connection, opts=options), metadata)

    assert await db.read(compare) == []


async def test_a_failed_write_leaves_no_row_and_sends_no_notice(db):
    heard = []
    db.listen("news", heard.append)

    def write(name):
        def work(connection):
            connection.execute(nodes.insert().values([(name, 1.0), (f"{name}'); --", 2.0)]))
            db.notify(connection, "news", f"{name} is here")
            if name == "bad":
                raise KeyError

        return db.write(work)

    with pytest.raises(KeyError):
        await write("bad")
    await write("good")
    assert await eventually(lambda: heard) == ["good is here"]
    assert await db.read(stored_ids) == ["good", "good'); --"]


async def test_a_lock_makes_writes_take_turns(db):
    def add_next(connection):
        db.lock(connection, "counter")
        connection.execute(nodes.insert().values((str(len(stored_ids(connection))), 0.0)))

    await asyncio.gather(*(db.write(add_next) for _ in range(8)))
    assert await db.read(stored_ids) == list("01234567")


async def test_a_command_beside_the_server_is_heard(db, tmp_path, database):
    heard = []
    db.listen("news", heard.append)
    visitor = find_database(tmp_path, database)
    await visitor.open(serving=False)
    await visitor.write(lambda connection: visitor.notify(connection, "news", "hello"))
    await visitor.close()
    assert await eventually(lambda: heard) == ["hello"]


async def test_a_database_from_a_newer_release_is_refused(db, tmp_path, database):
    await db.write(lambda c: c.execute(text("UPDATE alembic_version SET version_num = '9999'")))
    await db.close()
    with pytest.raises(UnusableDatabase, match=r"newer release.*9999"):
        await find_database(tmp_path, database).open()


async def test_sqlite_syncs_every_commit_and_takes_one_server(tmp_path):
    first = find_database(tmp_path, None)
    await first.open()
    assert await first.write(lambda c: c.scalar(text("PRAGMA synchronous"))) == 2
    assert await first.write(lambda c: c.scalar(text("PRAGMA journal_mode"))) == "wal"
    for _attempt in range(2):
        with pytest.raises(UnusableDatabase, match="Another Tablée server"):
            await find_database(tmp_path, None).open()
    await first.close()
    second = find_database(tmp_path, None)
    await second.open()
    await second.close()


async def test_a_sqlite_without_returning_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 34, 1))
    with pytest.raises(UnusableDatabase, match=r"needs SQLite 3\.35"):
        await find_database(tmp_path / "new", None).open()
    assert not (tmp_path / "new").exists()


async def test_a_file_that_is_no_database_is_refused_and_left_alone(tmp_path):
    file = tmp_path / "notes.txt"
    file.write_text("Buy milk. " * 100)
    with pytest.raises(UnusableDatabase, match="not a database"):
        await find_database(tmp_path, f"sqlite:///{file}").open()
    assert file.read_text() == "Buy milk. " * 100


@pytest.mark.parametrize(
    "address", ["mysql://host/name", "tablee.db", "sqlite://", "postgres://h:x"]
)
def test_other_addresses_are_refused(tmp_path, address):
    with pytest.raises(UnusableDatabase, match="postgresql://USER"):
        find_database(tmp_path, address)


async def test_an_unreachable_postgres_is_named_without_its_password(tmp_path):
    with pytest.raises(UnusableDatabase, match=r"Cannot open postgresql://ada:\*\*\*@127") as error:
        await find_database(tmp_path, f"postgres://ada:hunter2@127.0.0.1:{free_port()}/x").open()
    assert "hunter2" not in str(error.value)


async def test_nodes_may_start_together_on_an_empty_database(tmp_path, postgres_url):
    both = [find_database(tmp_path, postgres_url) for _ in range(2)]
    await asyncio.gather(*(db.open() for db in both))
    assert [await db.read(stored_ids) for db in both] == [[], []]
    await asyncio.gather(*(db.close() for db in both))
