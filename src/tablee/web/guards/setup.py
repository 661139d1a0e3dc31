"""Putting the guards in front of the application."""

import ipaddress

from fastapi import FastAPI
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from tablee.core.errors import TableeError
from tablee.core.text import Text, excerpt
from tablee.web.guards import probes
from tablee.web.guards.door import Door
from tablee.web.guards.gate import Gate
from tablee.web.guards.metrics import Metrics
from tablee.web.guards.origins import Origins
from tablee.web.settings import Settings
from tablee.web.site import Site

LOOPBACK = ("127.0.0.0/8", "::1")


def install(app: FastAPI, site: Site) -> None:
    """Call this last: its middleware must be the outermost."""
    metrics = Metrics(site)
    app.state.metrics = metrics.registry
    app.state.storage_check = probes.storage_check(site)
    app.include_router(probes.router)
    if site.settings.members_only:
        # Inside the gate, so that strangers' requests count against the rate limits.
        app.add_middleware(Door, settings=site.settings)
    origins = Origins(site.address if site.settings.public_url else None)
    app.add_middleware(
        Gate, origins=origins, limiter=site.limiter, clock=site.clock, metrics=metrics
    )
    if proxies := [each for proxy in _proxies(site.settings) for each in _networks(proxy)]:
        app.add_middleware(ProxyHeadersMiddleware, trusted_hosts=proxies)


def _proxies(settings: Settings) -> tuple[str, ...]:
    """A public address means a proxy or a tunnel in front, which is most often on this machine."""
    return settings.trusted_proxies or (LOOPBACK if settings.public_url else ())


def _networks(proxy: str) -> list[str]:
    """A network in each of its spellings: on `--host ::`, 127.0.0.1 comes as ::ffff:127.0.0.1."""
    try:
        network = ipaddress.ip_network(proxy, strict=False)
    except ValueError:
        message = "--trusted-proxy takes an address or a network such as 10.0.0.0/8, not “{given}”."
        raise TableeError(Text(message, {"given": excerpt(proxy)})) from None
    if isinstance(network, ipaddress.IPv4Network):
        return [str(network), f"::ffff:{network.network_address}/{network.prefixlen + 96}"]
    if mapped := network.network_address.ipv4_mapped:
        return [str(network), f"{mapped}/{network.prefixlen - 96}"]
    return [str(network)]
