"""What a site of schema 0005 held about its accounts, once it is upgraded."""

import gzip
import json
import sqlite3
from contextlib import closing

import pytest
from argon2 import PasswordHasher

from tablee.community.people.codes import code_digest
from tablee.storage.backup import back_up
from tablee.storage.location import SQLITE_FILE, find_database
from tests.storage.freeze import VERSIONS
from tests.support.servers.community import PASSWORD, client_for, read, sign_in
from tests.support.servers.site import refusal, succeeded


@pytest.fixture
def old(tmp_path):
    """The old site's database. It leaves what is deleted in its free pages, as SQLite may."""
    file = tmp_path / SQLITE_FILE
    file.write_bytes(gzip.decompress((VERSIONS / "0005.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        connection.execute("PRAGMA secure_delete = OFF")
        connection.execute("PRAGMA synchronous = OFF")
        yield connection


def add(connection, table, **row):
    marks = ", ".join("?" * len(row))
    connection.execute(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({marks})", [*row.values()])


def add_player(connection, id, name, kind="account", **secrets):
    names = {"name": name, "name_key": name.lower(), "name_skeleton": name.lower()}
    add(connection, "players", id=id, kind=kind, banned=False, created_at=1, **names, **secrets)


def add_act(connection, at, moderator_id, action, player_id, detail=""):
    who = {"moderator_id": moderator_id, "player_id": player_id}
    add(connection, "moderation_log", id=f"act{at}", at=at, action=action, detail=detail, **who)


async def test_a_player_deleted_earlier_leaves_nothing_in_a_backup(old, start_node, tmp_path):
    add_player(old, "gone", "?", "deleted")
    upload = "SELECT id, data FROM tables JOIN events ON table_id = id WHERE uploaded"
    table_id, data = old.execute(upload).fetchone()
    opened = json.loads(data)
    opened["setup"]["host"], opened["setup"]["seats"][0]["nickname"] = "gone", "Grandmama"
    old.execute("UPDATE events SET data = ? WHERE table_id = ?", (json.dumps(opened), table_id))
    old.execute("UPDATE tables SET host = 'gone' WHERE id = ?", (table_id,))
    said = {"table_id": table_id, "player_id": "gone", "text": "Erased words " * 20, "said_at": 1}
    for number in range(2000):
        add(old, "chat_lines", number=number, **said)
    old.execute("DELETE FROM chat_lines WHERE player_id = 'gone'")
    old.close()
    assert b"Erased words" in (tmp_path / SQLITE_FILE).read_bytes()

    node = await start_node(data=tmp_path)
    await back_up(find_database(tmp_path, None), tmp_path / "backup")
    copy = (tmp_path / "backup").read_bytes()
    assert (b"Grandmama" in copy, b"Erased words" in copy) == (False, False)
    assert (await node.nobody.see({"id": table_id}))["status"] == "over"


async def test_a_code_that_a_moderator_made_is_void(old, start_node, tmp_path):
    for name in "ben", "cy":
        add_player(old, name, name, recovery_hash=code_digest("AAAA"))
    for at, (maker, name) in enumerate([(None, "ben"), ("mo", "ben"), ("mo", "cy"), (None, "cy")]):
        add_act(old, at, maker, "reset-password", name)
    node = await start_node(data=tmp_path)

    async def recover(name):
        body = {"name": name, "code": "AAAA", "password": PASSWORD}
        return await node.nobody.post("/api/recoveries", body)

    assert refusal(await recover("ben")) == (403, "bad-code")
    succeeded(await recover("cy"))


async def test_old_names_still_sign_in(old, start_node, tmp_path):
    hashed = PasswordHasher(time_cost=1, memory_cost=64).hash(PASSWORD)
    add_player(old, "hidden", "Hollow\u2065", password_hash=hashed)
    add_player(old, "renamed", "Polite", password_hash=hashed)
    add_act(old, 1, None, "rename", "renamed", "Rude → Polite")
    node = await start_node(data=tmp_path)

    assert succeeded(await sign_in(node, "Hollow\u2065"))["id"] == "hidden"
    assert refusal(await node.nobody.post("/api/guests", {"name": "Hollow"})) == (409, "name-taken")
    renamed = client_for(node.nobody, succeeded(await sign_in(node, "Rude")))
    (told,) = (await read(renamed, "/parts/inbox"))["renames"]
    assert (told["before"], told["now"]) == ("Rude", "Polite")
