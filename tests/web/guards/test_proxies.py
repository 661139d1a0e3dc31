"""The site behind a proxy or a tunnel."""

import asyncio

import httpx
import pytest
from structlog.testing import capture_logs

from tablee.web.serving.http_protocol import BoundedHttp
from tests.support.servers.community import PASSWORD
from tests.support.servers.site import succeeded
from tests.support.waiting import eventually


@pytest.mark.parametrize(
    ("proxy", "trusted", "others"),
    [
        ("127.0.0.1", ["127.0.0.1", "::ffff:127.0.0.1"], ["::1", "::ffff:127.0.0.2", "::7f00:1"]),
        ("10.1.2.3/8", ["10.9.9.9", "::ffff:10.9.9.9"], ["::ffff:11.0.0.1"]),
        ("::ffff:127.0.0.1", ["127.0.0.1", "::ffff:127.0.0.1"], ["127.0.0.2"]),
        ("::1", ["::1"], ["0.0.0.1", "::ffff:0.0.0.1"]),
    ],
)
async def test_a_proxy_is_known_in_either_spelling(start_node, proxy, trusted, others):
    """On `--host ::`, a proxy that speaks IPv4 arrives under an IPv6 address."""
    node = await start_node(trusted_proxies=(proxy,))
    for peer in trusted + others:
        in_process = httpx.ASGITransport(node.app, client=(peer, 1))
        async with httpx.AsyncClient(transport=in_process, base_url=node.url) as http:
            response = await http.get("/livez", headers={"X-Forwarded-Proto": "https"})
        assert ("strict-transport-security" in response.headers) == (peer in trusted), peer


async def test_a_strangers_guesses_through_the_proxy_do_not_lock_the_owner_out(start_node):
    node = await start_node(rate_limits=True, public_url="https://games.example.org")
    account = {"name": "Ada", "password": PASSWORD}
    succeeded(await node.nobody.post("/api/accounts", account))

    async def sign_in(address, **changes):
        forwarded = {"X-Forwarded-For": address}
        answer = await node.nobody.post("/api/sessions", account | changes, headers=forwarded)
        return answer.status_code

    guesses = [await sign_in("203.0.113.9", password="a wrong one") for _guess in range(11)]
    assert guesses == [401] * 10 + [429]
    assert await sign_in("198.51.100.7") == 200


@pytest.mark.parametrize(("proxies", "warnings"), [((), 1), (("127.0.0.1",), 0)])
async def test_the_log_names_a_proxy_that_is_not_trusted_once(start_node, proxies, warnings):
    node = await start_node(trusted_proxies=proxies)
    with capture_logs() as logged:
        for visitor in "203.0.113.9", "198.51.100.7":
            await node.nobody.get("/livez", headers={"X-Forwarded-For": visitor})
    assert [line["proxy"] for line in logged if "proxy" in line] == ["127.0.0.1"] * warnings


async def test_an_idle_connection_outlasts_the_two_minutes_for_which_caddy_keeps_it(
    start_node, monkeypatch
):
    """Both one that has carried a request, and one that the proxy opened ahead of time."""
    connections, made = [], BoundedHttp.connection_made
    monkeypatch.setattr(
        BoundedHttp, "connection_made", lambda *given: connections.append(given[0]) or made(*given)
    )
    node = await start_node()
    await node.nobody.get("/livez")
    _reader, writer = await asyncio.open_connection("127.0.0.1", node.settings["port"])
    await eventually(lambda: len(connections) == 2)
    now = asyncio.get_running_loop().time()
    for each in connections:
        timers = filter(None, (each.timeout_keep_alive_task, each._deadline))
        assert min(timer.when() for timer in timers if not timer.cancelled()) - now > 120
    writer.close()
