"""URLs as hosting providers give them, poolers, and servers on which a site cannot run."""

import asyncio
import os
import shutil
import ssl
import subprocess
from datetime import UTC, datetime, timedelta
from pathlib import Path
from urllib.parse import quote

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from sqlalchemy import make_url, text

from tablee.storage import postgres_connection
from tablee.storage.backup import back_up, restore
from tablee.storage.database import NewEvent
from tablee.storage.errors import StorageUnavailable, UnusableDatabase
from tablee.storage.location import database_url, find_database
from tablee.storage.migrations import migrate
from tablee.storage.postgres_connection import check_server, connect
from tests.support.databases.pgbouncer import pgbouncer
from tests.support.databases.postgres import Cluster, postgres_folder
from tests.support.servers.server import free_port
from tests.support.waiting import eventually


@pytest.fixture(autouse=True)
def _no_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))


async def answer(url, query, **settings):
    async with await connect(database_url(Path(), url), **settings) as connection:
        return await first_value(connection, query)


async def first_value(connection, query):
    found = await connection.execute(query)
    return (await found.fetchone())[0] if found.description else None


async def refusal_of(url):
    with pytest.raises(UnusableDatabase) as refused:
        await find_database(Path(), url).open()
    assert "\n" not in str(refused.value)
    return str(refused.value)


async def test_the_parameters_of_providers_open_and_take_effect(postgres_url):
    for query, setting, expected in [
        ("", "application_name", "tablee"),
        ("application_name=games&fallback_application_name=x", "application_name", "games"),
        ("connect_timeout=10&sslmode=prefer&channel_binding=prefer", "work_mem", "4MB"),
        ("connect_timeout=0&gssencmode=disable&sslsni=1&sslcompression=0", "work_mem", "4MB"),
        ("pgbouncer=true&connection_limit=1&target_session_attrs=read-write", "work_mem", "4MB"),
        ("client_encoding=LATIN1&hostaddr=127.0.0.1", "client_encoding", "UTF8"),
        ("options=-c%20work_mem%3D5MB%20--lock-timeout%3D2s", "work_mem", "5MB"),
        ("options=-c%20work_mem%3D5MB%20--lock-timeout%3D2s", "lock_timeout", "2s"),
        ("options=-csearch_path%3Da,%5C%20b", "search_path", "a, b"),
        ("options=-e", "datestyle", "ISO, DMY"),
        ("schema=public", "search_path", '"public"'),
        ("statement_timeout=9s&tcp_keepalives_idle=9", "statement_timeout", "9s"),
        ("my.note=it's%5C", "my.note", "it's\\"),
    ]:
        found = await answer(f"{postgres_url}?{query}", f"SELECT current_setting('{setting}')")
        assert found == expected, query
    assert await answer(f"{postgres_url}?work_mem=5MB", "SHOW work_mem", work_mem="6MB") == "6MB"


async def test_a_parameter_overrides_the_urls_own_part_as_it_does_for_psql(cluster, postgres_url):
    name, port, closed = postgres_url.rpartition("/")[2], cluster.port, free_port()
    where = "SELECT concat_ws(' ', current_user, inet_server_addr(), current_database())"
    for url, host in [
        (f"tablee@127.0.0.1:{port}/{name}?host={cluster.folder}", ""),
        (f"tablee@{quote(str(cluster.folder), safe='')}:{port}/{name}", ""),
        (f"tablee@%2Fnowhere:{port}/{name}?host=127.0.0.1", "127.0.0.1 "),
        (f"tablee@127.0.0.1,127.0.0.1/{name}?host={cluster.folder}&port={port}", ""),
        (f"tablee@127.0.0.1:{closed}/{name}?port={port}", "127.0.0.1 "),
        (f"tablee@127.0.0.1:{port}/postgres?dbname={name}", "127.0.0.1 "),
        (f"nobody@127.0.0.1:{port}/{name}?user=tablee", "127.0.0.1 "),
        (f"tablee@/{name}?host=localhost&hostaddr=127.0.0.1&port={port}", "127.0.0.1 "),
    ]:
        psql = [postgres_folder() / "psql", "-XAtc", where, f"postgresql://{url}"]
        its = (await asyncio.to_thread(subprocess.check_output, psql, text=True)).strip()
        assert await answer(f"postgresql://{url}", where) == its == f"tablee {host}{name}", url


async def test_an_awkward_password_reaches_the_server_as_it_is(cluster, postgres_url):
    password = "a+b &c=%41/é@:"
    await answer(postgres_url, f"CREATE ROLE guarded LOGIN PASSWORD '{password}'")
    rules = cluster.folder / "data/pg_hba.conf"
    rules.write_text(f"host all guarded 127.0.0.1/32 md5\n{rules.read_text()}")
    cluster.stop("fast")
    cluster.start()
    right = postgres_url.replace("tablee@", f"guarded:{quote(password, safe='')}@")
    wrong = postgres_url.replace("tablee@", "guarded:wrong@")
    assert "password authentication failed" in await refusal_of(wrong)
    for url in right, f"{wrong}?password={quote(password, safe='')}":
        assert await answer(url, "SELECT current_user") == "guarded"


async def test_a_refusal_names_the_place_that_was_tried(tmp_path):
    said = await refusal_of(f"postgresql://ada@localhost/x?host={tmp_path}&password=hunter2")
    assert f"?host={tmp_path}" in said and "hunter2" not in said


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("sslmod=require", "unknown parameter, “sslmod”. Did you mean sslmode?"),
        ("chanel_binding=require", "Did you mean channel_binding?"),
        ("sslmode=always", 'invalid sslmode value: "always"'),
        ("connect_timeout=soon", "connect_timeout"),
        ("sslmode=disable&sslrootcert=system", "may not be used with sslrootcert=system"),
    ],
)
async def test_a_url_that_cannot_be_honoured_is_refused_before_connecting(query, cause):
    said = await refusal_of(f"postgresql://ada:hunter2@127.0.0.1:{free_port()}/x?{query}")
    assert cause in said and "hunter2" not in said


async def test_a_parameter_that_nobody_knows_is_refused(postgres_url):
    assert 'parameter "colour"' in await refusal_of(f"{postgres_url}?colour=blue")


@pytest.fixture(scope="module")
def tls(cluster):
    """A second cluster, with a certificate for `localhost` that it signed itself."""
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=localhost")
    now, day = datetime.now(UTC), timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    with Cluster() as second:
        second.stop("fast")
        for file, content in [
            ("server.crt", certificate.public_bytes(pem)),
            ("server.key", key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)),
            ("postgresql.auto.conf", b"ssl = on\n"),
        ]:
            path = second.folder / "data" / file
            path.write_bytes(content)
            path.chmod(0o600)
            if second.user:
                shutil.chown(path, second.user)
        second.start()
        yield second


@pytest.mark.parametrize("query", ["sslrootcert=system", "sslmode=require&sslrootcert=system"])
async def test_the_systems_authorities_vouch_for_the_name(tls, postgres_url, monkeypatch, query):
    named = f"postgresql://tablee@localhost:{tls.port}/postgres?{query}"
    assert "certificate verify failed" in await refusal_of(named)

    # As if the system trusted this certificate, and no variable said where it keeps them.
    paths = ssl.get_default_verify_paths()._replace(cafile=str(tls.folder / "data/server.crt"))
    monkeypatch.setattr(ssl, "get_default_verify_paths", lambda: paths)
    monkeypatch.setenv("SSL_CERT_FILE", "")
    del os.environ["SSL_CERT_FILE"]
    await check_server(make_url(named))
    assert "does not match" in await refusal_of(named.replace("localhost", "127.0.0.1"))
    assert "does not support SSL" in await refusal_of(f"{postgres_url}?{query}")


async def test_a_url_that_asks_for_tls_never_connects_without(postgres_url):
    query = "sslmode=require&channel_binding=require"
    assert "does not support SSL" in await refusal_of(f"{postgres_url}?{query}")
    for query in "ssl=true", "requiressl=1":
        assert "unknown parameter" in await refusal_of(f"{postgres_url}?{query}")


async def test_channel_binding_needs_no_authority(tls):
    owner = f"postgresql://tablee@127.0.0.1:{tls.port}/postgres"
    await answer(owner, "CREATE ROLE bound LOGIN PASSWORD 'secret'")
    rules = tls.folder / "data/pg_hba.conf"
    rules.write_text(f"hostssl all bound 127.0.0.1/32 scram-sha-256\n{rules.read_text()}")
    tls.stop("fast")
    tls.start()
    query = "sslmode=require&channel_binding=require"
    await check_server(make_url(f"{owner.replace('tablee@', 'bound:secret@')}?{query}"))
    assert "without channel binding" in await refusal_of(f"{owner}?{query}")


async def test_a_standby_is_refused_or_passed_over(tls, cluster):
    tls.stop("fast")
    (tls.folder / "data/standby.signal").touch()
    tls.start()
    try:
        standby = f"postgresql://tablee@127.0.0.1:{tls.port}"
        assert "read-only" in await refusal_of(f"{standby}/postgres")
        both = f"{standby},127.0.0.1:{cluster.port}/postgres?target_session_attrs=read-write"
        assert await answer(both, "SELECT inet_server_port()") == cluster.port
    finally:
        tls.stop("fast")
        (tls.folder / "data/standby.signal").unlink()
        tls.start()


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
async def test_another_encoding_is_refused_and_has_a_way_out(cluster, tmp_path, encoding):
    url = cluster.new_database("--encoding", encoding, "--template", "template0")
    assert f"encoding is {encoding}" in await refusal_of(url)
    used = find_database(tmp_path, url)
    await used.write(migrate)
    await used.write(lambda c: c.execute(text("INSERT INTO site_keys VALUES ('a', 'Zoé')")))
    await back_up(used, tmp_path / "copy")
    await restore(tmp_path / "copy", find_database(tmp_path, None))
    moved = find_database(tmp_path, None)
    assert await moved.read(lambda c: c.scalar(text("SELECT value FROM site_keys"))) == "Zoé"
    await moved.close()


async def test_pgbouncer_opens_in_session_mode_only(cluster, postgres_url):
    with pgbouncer(cluster, postgres_url) as urls:
        for mode in "transaction", "statement":
            assert "or session mode" in await refusal_of(f"{urls[mode]}?pgbouncer=true")
        db = find_database(Path(), f"{urls['session']}?options=-c%20work_mem%3D5MB")
        await db.open()
        heard = []
        db.listen("news", heard.append)
        await db.write(lambda connection: db.notify(connection, "news", "hello"))
        assert await eventually(lambda: heard) == ["hello"]
        assert await db.read(lambda c: c.scalar(text("SHOW work_mem"))) == "5MB"
        timeout = text("SHOW idle_in_transaction_session_timeout")
        assert await db.read(lambda c: c.scalar(timeout)) != "0"
        await db.close()


async def test_a_pooler_with_many_sessions_is_found_out_too(cluster, postgres_url, monkeypatch):
    monkeypatch.setattr(postgres_connection, "NOTICE_SECONDS", 0.2)
    with pgbouncer(cluster, postgres_url, round_robin=True) as urls:
        others = [await connect(make_url(urls["transaction"])) for _ in range(3)]
        await asyncio.gather(*(other.execute("SELECT pg_sleep(0.2)") for other in others))
        assert "or session mode" in await refusal_of(urls["transaction"])
        await asyncio.gather(*(other.close() for other in others))


async def test_a_pooler_with_too_little_room_is_refused(cluster, postgres_url, monkeypatch):
    monkeypatch.setattr("tablee.storage.postgres_connection.NOTICE_SECONDS", 2)
    with pgbouncer(cluster, postgres_url, size=11) as urls:
        assert "Raise its pool size to 12" in await refusal_of(urls["session"])


async def test_work_that_gets_no_answer_fails_unless_it_disables_timeouts(
    postgres_url, monkeypatch
):
    db = find_database(Path(), postgres_url)
    await db.open()

    def slow(connection):
        return connection.scalar(text("SELECT 1 FROM pg_sleep(1)"))

    def patient(connection):
        db.disable_timeouts(connection)
        return slow(connection)

    monkeypatch.setattr("tablee.storage.postgres.ANSWER_SECONDS", 0.5)
    for run in db.read, db.write:
        with pytest.raises(StorageUnavailable, match="did not answer in time"):
            await run(slow)
    monkeypatch.undo()
    await db.check()
    monkeypatch.setattr("tablee.storage.postgres.ANSWER_SECONDS", 0.9)
    assert await db.write(patient) == 1
    await db.close()


async def test_a_role_that_may_not_create_tables_is_refused(cluster):
    url = cluster.new_database()
    await answer(url, "REVOKE CREATE ON SCHEMA public FROM PUBLIC; CREATE ROLE weak LOGIN")
    assert "the database's owner" in await refusal_of(url.replace("tablee@", "weak@"))


@pytest.mark.parametrize("first", ["move", "read"])
async def test_a_connection_that_was_dropped_while_idle_is_replaced(postgres_url, first):
    db = find_database(Path(), postgres_url)
    await db.open()
    await answer(postgres_url, "INSERT INTO events (table_id, version, data) VALUES ('a', 1, 'x')")
    assert not await db.append([NewEvent("a", 2, "y", "x", False, None)])
    await answer(
        postgres_url,
        "SELECT count(pg_terminate_backend(pid, 5000)) FROM pg_stat_activity "
        "WHERE datname = current_database() AND pid <> pg_backend_pid()",
    )
    try:
        if first == "move":
            assert not await db.append([NewEvent("a", 3, "z", "y", False, None)])
        else:
            assert await db.read(lambda connection: connection.scalar(text("SELECT 1"))) == 1
    finally:
        await db.close()


async def test_a_timeout_hangs_up_instead_of_waiting_for_the_server_to_cancel(postgres_url):
    async with await connect(make_url(postgres_url)) as connection:
        with pytest.raises(TimeoutError):
            async with asyncio.timeout(0.05):
                await connection.execute("SELECT pg_sleep(1)")
        assert connection.closed


def test_windows_is_told_how_to_use_postgresql(monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(UnusableDatabase, match="WSL or Docker"):
        patch.setattr("sys.platform", "win32")
        find_database(Path(), "postgresql:///tablee")
