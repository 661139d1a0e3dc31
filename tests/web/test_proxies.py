"""On `--host ::`, a proxy that speaks IPv4 arrives under an IPv6 address."""

import httpx
import pytest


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
    node = await start_node(trusted_proxies=(proxy,))
    for peer in trusted + others:
        in_process = httpx.ASGITransport(node.app, client=(peer, 1))
        async with httpx.AsyncClient(transport=in_process, base_url=node.url) as http:
            response = await http.get("/livez", headers={"X-Forwarded-Proto": "https"})
        assert ("strict-transport-security" in response.headers) == (peer in trusted), peer
