"""No input gives a 500 or a traceback."""

import asyncio
import json
import os
import random
import subprocess
import sys

import pytest

from tests.support.servers.community import register
from tests.support.servers.site import Client, http_client, succeeded

# For a longer hunt: FUZZ_EFFORT="--max-examples 100"
EFFORT = os.environ.get("FUZZ_EFFORT", "--phases fuzzing --max-examples 5")
CHECKS = "not_a_server_error,content_type_conformance,response_schema_conformance"
AWKWARD = [
    *(None, True, -1, 0, 1.5, 2**63, 10**400, float("nan"), float("inf"), [], {}, [[[]]]),
    *("", " ", "\0", "a\0b", "\ud800", "é" * 300, "{0}", "%s", "' OR 1=1 --", "<b>", "play R5"),
]


@pytest.mark.slow
async def test_schemathesis_finds_no_fault(start_server, postgres_url, tmp_path):
    """On PostgreSQL, which is stricter than SQLite about numbers and text."""
    server = start_server(database=postgres_url)
    async with http_client(server.url) as http:
        ada = await register(Client(http), "Ada")
        table = await ada.create(seats=["me", "bot:easy"])
    # Made-up ids would seldom get past a 404.
    (tmp_path / "schemathesis.toml").write_text(
        f'[parameters]\n"path.table_id" = "{table["id"]}"\n"path.player_id" = "{ada.id}"\n'
        '"path.game" = "lost-cities"\n'
    )
    command = [
        *(sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json"),
        *("--header", f"Authorization: Bearer {ada.token}", "--checks", CHECKS),
        *(*EFFORT.split(), "--seed", "1"),
        *("--generation-database", "none", "--suppress-health-check", "all"),
        # These would end the token that the rest need.
        *("--exclude-path-regex", "^/api/(sessions|me/deletion)"),
    ]
    done = await asyncio.to_thread(
        subprocess.run, command, cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Traceback" not in server.output()
    async with http_client(server.url) as http:
        succeeded(await Client(http, ada.token).get("/api/me"))


def spoiled_messages(good):
    """One field wrong, the whole of another kind, or a few bytes changed."""
    for value in AWKWARD:
        yield json.dumps(value)
        yield json.dumps({"ply": value, "move": "?"})
        yield json.dumps({"ply": 0, "move": value})
        yield json.dumps({"ply": 0, "move": "?", "version": value})
    yield from ("", b"", "[" * 4000, '{"a":' * 800, '{"x":' + "[" * 4000, '{"ply":' + "9" * 4000)
    rng = random.Random(1)
    for _message in range(300):
        data = bytearray(json.dumps(good | {"ply": 77777}).encode())
        for _change in range(rng.randint(1, 4)):
            data[rng.randrange(len(data))] = rng.randrange(256)
        yield bytes(data)
        yield data.decode("latin-1")


async def test_each_bad_socket_message_gets_a_refusal_and_play_goes_on(sqlite_node, caplog):
    ada = await sqlite_node.guest("Ada")
    async with ada.watch(await ada.create(seats=["me", "me"])) as socket:
        good = {"ply": 0, "move": (await socket.receive())["legal"][0]}
        for message in spoiled_messages(good):
            await socket.connection.send(message)
            assert set(await socket.receive()) == {"error", "message"}, message
        await socket.send(**good)
        assert (await socket.receive())["ply"] == 1
    assert not [record for record in caplog.records if record.exc_info]


async def test_the_event_stream_survives_any_message(sqlite_node, caplog):
    ada = await sqlite_node.guest("Ada")
    async with ada.socket("/api/events") as socket:
        for message in spoiled_messages({"ply": 0, "move": "end"}):
            await socket.connection.send(message)
        table = await ada.create()
        await socket.until(lambda event: event.get("table") == table["id"])
    assert not [record for record in caplog.records if record.exc_info]
