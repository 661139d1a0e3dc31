"""Origins, headers and sizes."""

import asyncio
import json

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tablee.core.errors import TableeError
from tablee.runtime.refusals import Refusal
from tablee.web.guards import limits
from tablee.web.guards.bodies import check_nesting
from tablee.web.guards.origins import Origins
from tests.support.servers.site import refusal, succeeded

PUBLIC = "https://games.example.org"
NEW_TABLE = {"game": "lost-cities", "seats": ["me", "open"]}


def is_foreign(host, origin, public=None, secure=False, **more):
    named = {"host": host, "origin": origin} | more
    headers = {k.replace("_", "-").encode(): v.encode() for k, v in named.items() if v is not None}
    return Origins(public).is_foreign(headers, secure)


@pytest.mark.parametrize(
    ("host", "origin", "public"),
    [
        ("127.0.0.1:8000", "http://127.0.0.1:8000", None),
        ("[::1]:8000", "http://[::1]:8000", None),
        ("192.168.1.20:8000", "http://192.168.1.20:8000", None),
        ("Salon.Local:80", "http://salon.local", None),
        ("games.example.org", PUBLIC, None),
        ("localhost:8000", PUBLIC, PUBLIC),
        ("localhost:8000", PUBLIC, "https://Games.Example.org:443"),
        ("localhost:8000", "https://xn--table-esa.example", "https://tablée.example"),
        ("localhost:8000", "http://localhost:8000", PUBLIC),
        ("localhost:8000", None, None),
    ],
)
def test_the_sites_own_pages_and_programs_are_let_in(host, origin, public):
    assert not is_foreign(host, origin, public)


@pytest.mark.parametrize(
    "origin",
    [
        "https://other.example",
        "http://localhost:8001",
        "http://localhost",
        "http://games.example.org",
        "https://games.example.org.other.example",
        "https://blog.games.example.org",
        "null",
        "",
    ],
)
def test_any_other_origin_is_foreign(origin):
    assert is_foreign("localhost:8000", origin, PUBLIC)
    assert is_foreign("localhost:8000", origin, PUBLIC, authorization="Basic YTpi")
    assert not is_foreign("localhost:8000", origin, PUBLIC, authorization="Bearer abc")


def test_other_signs_of_another_site():
    assert is_foreign("games.example.org", None, sec_fetch_site="cross-site")
    assert is_foreign("games.example.org", "http://games.example.org", secure=True)
    assert not is_foreign("localhost:8000", PUBLIC, sec_fetch_site="same-origin")


async def test_another_site_cannot_use_the_cookie(sqlite_node):
    ada = await sqlite_node.guest("Ada")
    cookie = {"Cookie": f"tablee={ada.token}"}

    async def create_from(origin):
        headers = cookie | {"Origin": origin}
        return await sqlite_node.nobody.post("/api/tables", NEW_TABLE, headers=headers)

    assert refusal(await create_from("https://other.example")) == (403, "foreign-origin")
    assert succeeded(await ada.get("/api/tables"))["tables"] == []
    table = succeeded(await create_from(sqlite_node.url))

    address = f"{sqlite_node.url.replace('http', 'ws')}/api/tables/{table['id']}/ws"
    async with connect(
        address, additional_headers=cookie, origin=sqlite_node.url, proxy=None
    ) as own:
        assert json.loads(await own.recv())["seat"] == 0
    with pytest.raises(InvalidStatus, match="403"):
        await connect(
            address, additional_headers=cookie, origin="https://other.example", proxy=None
        )


async def test_every_kind_of_answer_has_the_headers(sqlite_node):
    for path in ("/", "/static/css/base.css", "/api/me", "/healthz", "/nowhere"):
        headers = (await sqlite_node.nobody.get(path)).headers
        policy = headers["content-security-policy"]
        assert "default-src 'self'" in policy and "frame-ancestors 'none'" in policy
        assert "unsafe" not in policy
        assert headers["x-content-type-options"] == "nosniff"
        assert headers["referrer-policy"] == "same-origin"
        assert "strict-transport-security" not in headers
    assert (await sqlite_node.nobody.get("/api/me")).headers["cache-control"] == "no-store"


@pytest.mark.parametrize(
    ("settings", "headers", "secure"),
    [
        ({}, {}, False),
        ({}, {"X-Forwarded-Proto": "https"}, False),
        ({"trusted_proxies": ("127.0.0.1",)}, {"X-Forwarded-Proto": "https"}, True),
        ({"public_url": PUBLIC}, {"Host": "games.example.org"}, True),
        ({"public_url": PUBLIC}, {"Origin": PUBLIC}, True),
        ({"public_url": PUBLIC}, {}, False),
    ],
)
async def test_cookies_are_secure_under_https(start_node, settings, headers, secure):
    node = await start_node(**settings)
    response = await node.nobody.post("/api/guests", {"name": "Ada"}, headers=headers)
    assert ("Secure" in response.headers["set-cookie"]) is secure
    assert ("strict-transport-security" in response.headers) is secure


async def test_a_proxy_must_be_an_address(start_node):
    with pytest.raises(TableeError, match=r"--trusted-proxy.*nginx"):
        await start_node(trusted_proxies=("nginx",))


async def test_bodies_are_bounded(sqlite_node):
    ada = await sqlite_node.guest("Ada")
    fitting = json.dumps(NEW_TABLE).encode().ljust(limits.BODY_BYTES)
    succeeded(await ada.post("/api/tables", content=fitting))
    assert refusal(await ada.post("/api/tables", content=fitting + b" ")) == (413, "too-large")

    async def undeclared():
        yield fitting
        yield b" "

    assert refusal(await ada.post("/api/tables", content=undeclared())) == (413, "too-large")
    assert refusal(await ada.post("/api/records", content=fitting + b" ")) == (
        422,
        "invalid-record",
    )
    assert refusal(await ada.post("/api/records", content=b" " * 4_000_001)) == (413, "too-large")
    assert refusal(await ada.post("/api/guests", content=b"[" * 5000)) == (422, "too-deep")


def test_nesting_counts_depth_and_not_brackets():
    check_nesting(b"[" * limits.NESTING + b"]" * limits.NESTING)
    check_nesting(json.dumps([[[]]] * 100).encode())
    check_nesting(json.dumps({"chat": '\\"' + "[{" * 100}).encode())
    check_nesting(b'"' + b'\\"[' * 20_000)
    with pytest.raises(Refusal):
        check_nesting(b'{"]]]]\\\\":' * (limits.NESTING + 1))


async def test_socket_messages_are_bounded(sqlite_node):
    ada = await sqlite_node.guest("Ada")
    async with ada.watch(await ada.create()) as socket:
        await socket.receive()
        await socket.connection.send(" " * (limits.MESSAGE_BYTES + 1))
        with pytest.raises(ConnectionClosed, match="1009"):
            await socket.receive()


async def raw_answer(node, request):
    reader, writer = await asyncio.open_connection("127.0.0.1", node.settings["port"])
    try:
        writer.write(request)
        return await asyncio.wait_for(reader.readline(), 60)
    finally:
        writer.close()


async def test_headers_are_bounded(sqlite_node):
    start = b"GET /livez HTTP/1.1\r\nHost: x\r\n"
    cookie = b"Cookie: " + b"a" * limits.HEAD_BYTES
    assert b" 200 " in await raw_answer(sqlite_node, start + cookie[:-100] + b"\r\n\r\n")
    assert b" 400 " in await raw_answer(sqlite_node, start + cookie + b"\r\n\r\n")
    assert b" 400 " in await raw_answer(sqlite_node, start + cookie)
    trailer = b"POST /api/guests HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n" + cookie
    assert b" 400 " in await raw_answer(sqlite_node, trailer)


async def test_only_a_request_that_never_ends_is_dropped(start_node, monkeypatch):
    monkeypatch.setattr(limits, "IDLE_SECONDS", 2)
    sqlite_node = await start_node()
    ada = await sqlite_node.guest("Ada")
    table = await ada.create(seats=["me", "me"])
    monkeypatch.setattr(limits, "READ_SECONDS", 1)
    half_a_body = b"POST /api/guests HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{"
    async with ada.watch(table) as socket:
        endless = [raw_answer(sqlite_node, start) for start in (b"", b"GET / HT", half_a_body)]
        assert await asyncio.gather(*endless) == [b""] * 3
        await socket.send(ply=0, move=table["legal"][0])
        await socket.until(lambda seen: seen["ply"] == 1)
