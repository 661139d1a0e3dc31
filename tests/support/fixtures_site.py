"""Fixtures for the clock, databases, sites inside the test's process, and server processes."""

import shutil
from contextlib import ExitStack

import pytest

from tests.support.clock import FakeClock
from tests.support.databases.postgres import Cluster, postgres_folder
from tests.support.servers.programs import missing
from tests.support.servers.server import seeded_server


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture(scope="session")
def cluster():
    if postgres_folder() is None:
        missing("PostgreSQL", "apt-get install postgresql")
    with Cluster() as running:
        yield running


@pytest.fixture(scope="session")
def reused_database(cluster):
    return cluster.new_database()


@pytest.fixture
def postgres_url(cluster, reused_database):
    """An empty database."""
    cluster.empty(reused_database)
    return reused_database


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.slow)])
def database(request):
    """What `--database` would be given. A test that uses this runs once on each kind."""
    return request.getfixturevalue("postgres_url") if request.param == "postgres" else None


@pytest.fixture
async def start_node(tmp_path, clock):
    """Start sites in this process, on the fake clock. Keywords are fields of `Settings`."""
    from tests.support.servers.shortcuts import shortcuts
    from tests.support.servers.site import Node

    nodes = []

    async def start(**settings):
        nodes.append(Node(clock, **{"data": tmp_path / "data"} | settings))
        return await nodes[-1].start()

    with shortcuts():
        yield start
        for node in reversed(nodes):
            await node.stop()


@pytest.fixture
async def migrated(tmp_path, tmp_path_factory):
    """Put an empty database in the data folder: migrating one costs more than most tests do."""
    from tablee.storage.location import find_database

    blank = tmp_path_factory.getbasetemp() / "blank"
    if not blank.exists():
        db = find_database(blank, None)
        await db.open()
        await db.close()
    shutil.copytree(blank, tmp_path / "data", dirs_exist_ok=True)


@pytest.fixture
async def node(start_node, database, migrated):
    """A site on each kind of database."""
    return await start_node(database=database)


@pytest.fixture
async def sqlite_node(start_node, migrated):
    return await start_node()


@pytest.fixture
async def two_nodes(start_node, postgres_url):
    return await start_node(database=postgres_url), await start_node(database=postgres_url)


@pytest.fixture
def start_server(tmp_path_factory):
    """Start seeded `tablee serve` processes. Keywords are `TABLEE_*` settings, in lower case."""
    with ExitStack() as stack:
        yield lambda **settings: stack.enter_context(
            seeded_server(tmp_path_factory.mktemp("server"), **settings)
        )
