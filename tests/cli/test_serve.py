"""`tablee serve`: starting, stopping, surviving a kill, and the address for invitations."""

import subprocess
import sys
from pathlib import Path
from socket import AF_INET
from types import SimpleNamespace

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from tablee.core.errors import TableeError
from tablee.web import address
from tablee.web.settings import Settings
from tests.support.servers.site import Client, http_client
from tests.support.servers.tables import seen_when


def refused_start(*flags):
    done = subprocess.run(
        [sys.executable, "-m", "tablee", "serve", *map(str, flags)],
        capture_output=True,
        text=True,
        timeout=90,
    )
    assert done.returncode != 0
    (line,) = done.stderr.splitlines()
    return line


def pretend_interfaces(monkeypatch, **hosts):
    entries = {name: [SimpleNamespace(family=AF_INET, address=hosts[name])] for name in hosts}
    stats = {name: SimpleNamespace(isup=name != "unplugged") for name in hosts}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)


async def test_every_table_goes_on_after_kill_9(start_server, database):
    server = start_server(database=database, bot_pause=2)
    async with http_client(server.url) as http:
        ada = await Client(http).guest("Ada")
        room = await ada.create()
        game = await ada.create(seats=["me", "bot:random"])
        acknowledged = await ada.move(game)
        server.kill()
        server.settings["bot_pause"] = 0
        server.start()

        resumed = await seen_when(ada, game, lambda seen: seen["ply"] == 2)
        assert resumed["view"]["moves"][:1] == acknowledged["view"]["moves"]
        assert resumed["view"]["hand"] == acknowledged["view"]["hand"]
        ben = await Client(http).guest("Ben")
        assert (await ben.do(room, "join"))["status"] == "playing"
    assert "Traceback" not in server.output()


async def test_a_server_says_where_it_is_keeps_its_place_and_drains(start_server, tmp_path):
    server = start_server()
    assert f"ready at {server.url}" in server.output()
    assert "--host 0.0.0.0" in server.output()
    assert "Another Tablée server" in refused_start("--port", 0, "--data", server.settings["data"])
    assert "is in use" in refused_start("--port", server.port, "--data", tmp_path)

    async with http_client(server.url) as http:
        ada = await Client(http).guest("Ada")
        async with ada.watch(await ada.create()) as socket:
            await socket.receive()
            assert server.stop() == 0
            with pytest.raises(ConnectionClosed) as closed:
                await socket.receive()
    assert closed.value.rcvd.code == 1012
    assert "Traceback" not in server.output()
    assert not list(server.settings["data"].glob("*-wal"))


@pytest.mark.parametrize(
    ("settings", "expected", "local"),
    [
        ({}, "http://127.0.0.1:8000", True),
        ({"host": "::1"}, "http://[::1]:8000", True),
        ({"host": "0.0.0.0"}, "http://192.168.1.20:8000", False),
        ({"host": "0.0.0.0", "public_url": " https://example.org/ "}, "https://example.org", False),
        ({"public_url": "http://localhost:9000"}, "http://localhost:9000", True),
    ],
)
def test_the_address_for_invitations(monkeypatch, settings, expected, local):
    pretend_interfaces(monkeypatch, lo="127.0.0.1", docker0="172.17.0.1", wlan0="192.168.1.20")
    assert address.invitation_address(Settings(Path(), **settings)) == expected
    assert address.is_local(expected) == local


@pytest.mark.parametrize(
    "given", ["example.org", "https://example.org/games", "http://x:y", "http://["]
)
def test_a_public_url_that_cannot_work_is_refused(given):
    with pytest.raises(TableeError, match="--public-url must look like"):
        address.invitation_address(Settings(Path(), public_url=given))


@pytest.mark.parametrize(
    ("hosts", "expected"),
    [
        ({"vboxnet0": "192.168.56.1", "en0": "10.0.0.7"}, "10.0.0.7"),
        ({"unplugged": "192.168.1.2", "eth0": "169.254.3.4", "wg0": "10.8.0.2"}, "10.8.0.2"),
        ({"lo": "127.0.0.1"}, "127.0.0.1"),
    ],
)
def test_a_real_network_comes_before_a_virtual_one(monkeypatch, hosts, expected):
    pretend_interfaces(monkeypatch, **hosts)
    assert address.invitation_address(Settings(Path(), "0.0.0.0")) == f"http://{expected}:8000"
